"""The trace as a LaTeX table that fits the page and compiles under plain pdflatex."""

import re
import unicodedata
from collections.abc import Iterable

from perceptron.lab.trace_files import trace_lines
from perceptron.lab.view import View
from perceptron.learning.numbers import Number, show_number
from perceptron.learning.progress import Progress
from perceptron.limits import Limits

_SIGNS = {
    **{letter: f"\\{letter}" for letter in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"},
    **{"·": r"$\cdot$", "−": "$-$", "×": r"$\times$", "µ": r"$\mu$"},
    **{letter: f"$_{digit}$" for digit, letter in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{letter: f"$^{digit}$" for digit, letter in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{
        letter: f"$\\{name(unicodedata.name(letter).split()[-1].replace('LAMDA', 'LAMBDA'))}$"
        for letters, name in (("αβγδεζηθικλμνξπρστυφχψω", str.lower), ("ΓΔΘΛΞΠΣΥΦΨΩ", str.title))
        for letter in letters
    },
}
# The letters beyond ASCII that LaTeX can set without a package.
_LATIN = frozenset(
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿćčěğłńňőřśşšťůűźżž–—‘’“”°"
)
LONGEST_RUN = 30  # of letters in a name, before a line may break

# Each column's head and share of the line. Lists of numbers wrap within theirs.
_COLUMNS = {
    "step": 0.07,
    "epoch": 0.07,
    "row": 0.07,
    "unit": 0.06,
    "$x$": 0.14,
    "sum": 0.14,
    "$y$": 0.05,
    "$t$": 0.05,
    r"$\Delta w$; $\Delta b$": 0.17,
    "$w$; $b$": 0.17,
}


def _text(name: str) -> str:
    """Any other character would stop pdflatex, so its number stands in for it."""
    letters = [
        _SIGNS.get(letter)
        or (
            letter
            if " " <= letter <= "~" or letter in _LATIN
            else f"{{[}}U+{ord(letter):04X}]\\allowbreak{{}}"
        )
        for letter in " ".join(unicodedata.normalize("NFC", name).split())
    ]
    runs = ("".join(letters[at : at + LONGEST_RUN]) for at in range(0, len(letters), LONGEST_RUN))
    return r"\allowbreak{}".join(runs)


def _number(value: Number) -> str:
    shown = show_number(value, 5).replace("−", "-").replace("…", r"\ldots")
    shown = re.sub(r"e(-?\d+)", r"\\times\\allowbreak 10^{\1}", shown)
    return "$" + shown.replace("/", r"/\allowbreak ") + "$"


def _numbers(values: Iterable[Number]) -> str:
    return ", ".join(map(_number, values))


def _weights(values: list[Number] | None) -> str:
    return "" if values is None else f"{_numbers(values[:-1])}; {_number(values[-1])}"


def trace_latex(view: View, limits: Limits, progress: Progress) -> str:
    dataset, has_classes = view.dataset, view.run.has_classes
    columns = dict(_COLUMNS)
    if not has_classes:  # the sum is the output, and the target needs its room
        columns["$t$"] += columns.pop("$y$") + 0.03
        columns["$w$; $b$"] -= 0.03
    widths = "".join(
        rf"p{{\dimexpr {share:.2f}\linewidth-2\tabcolsep}}" for share in columns.values()
    )
    body = [
        [
            *map(str, (line.step, line.epoch, line.row + 1, line.unit + 1)),
            _numbers(line.inputs),
            _number(line.sum),
            *([_number(line.output)] if has_classes else []),
            _number(line.target),
            _weights(line.change),
            _weights(line.weights),
        ]
        for line in trace_lines(view, limits, progress)
    ]
    last = r"\theta$" if view.notation.threshold else "b$"
    heads = [head.replace("b$", last) for head in columns]
    head, *rows = (
        " & ".join(rf"\raggedleft {cell}" for cell in cells) + r" \tabularnewline"
        for cells in [heads, *body]
    )
    units = (f"{number} is {_text(name)}" for number, name in enumerate(dataset.output_names, 1))
    return "\n".join(
        [
            r"% Needs \usepackage{longtable}.",
            r"{\scriptsize\raggedright\setlength{\tabcolsep}{2pt}",
            f"Inputs: {', '.join(map(_text, dataset.input_names))}. Unit {', '.join(units)}.",
            rf"\begin{{longtable}}{{{widths}}}",
            head,
            r"\hline\endhead",
            *rows,
            r"\end{longtable}}",
            "",
        ]
    )
