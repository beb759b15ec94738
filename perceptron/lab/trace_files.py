"""The whole trace as a table, for a spreadsheet or for LaTeX."""

import csv
import io
from collections.abc import Iterator

from perceptron.lab.scenery import Scenery
from perceptron.learning.numbers import Number, to_float, write_number
from perceptron.learning.trace import steps
from perceptron.limits import Limits

Cell = str | Number | None  # a string is a name that a user may have typed

USUAL_LENGTH = 10  # of a number, with what stands between it and the next

_LATEX = str.maketrans(
    {
        **{letter: f"\\{letter}" for letter in "&%$#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"},
        **{"·": r"$\cdot$", "−": "$-$"},
        **{letter: f"$_{digit}$" for digit, letter in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    }
)


def trace_lines(scenery: Scenery) -> int:
    return len(scenery.run.epochs) * scenery.run.targets.size


def _table(scenery: Scenery, limits: Limits) -> Iterator[list[Cell]]:
    """A line for each row met by each output. A batch's change stands on its last row."""
    run, names = scenery.run, scenery.dataset.input_names
    longest = max(len(write_number(weight)) for weights in run.weights for weight in weights)
    line_length = (3 * len(names) + 9) * max(longest, USUAL_LENGTH)
    limits.check("export_length", trace_lines(scenery) * line_length, "export")
    yield [
        *("step", "epoch", "row", "unit", *names, "sum", "output", "target"),
        *(f"{kind} {name}" for kind in ("change", "weight") for name in [*names, "bias"]),
    ]
    inputs, blank = run.inputs.tolist(), [None] * (len(names) + 1)
    for step in steps(run):
        for unit, change in zip(scenery.dataset.output_names, step.changes, strict=True):
            added = (
                [0.0] * len(blank) if change.added is None else run.numbers.weights(change.added)
            )
            outcome: list[Cell] = [*added, *run.numbers.weights(change.after)]
            for met in change.meetings:
                place: list[Cell] = [step.number, step.epoch, scenery.order[met.row] + 1, unit]
                result = [met.sum, *map(run.settings.coded, (met.output, met.target))]
                last = met is change.meetings[-1]
                yield [*place, *inputs[met.row], *result, *(outcome if last else blank * 2)]


def trace_csv(scenery: Scenery, limits: Limits) -> str:
    def written(cell: Cell) -> str:
        if isinstance(cell, str):  # a spreadsheet would run a name that starts like a formula
            return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
        if cell is None:
            return ""
        exact = write_number(cell)  # but a spreadsheet would take 1/3 for a date
        return write_number(to_float(cell)) if "/" in exact else exact

    text = io.StringIO()
    text.write("\ufeff")  # without the mark, Excel misreads x₁
    rows = (map(written, line) for line in _table(scenery, limits))
    # Quoted, so that a spreadsheet that splits on semicolons cannot start a cell inside a name.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()


def trace_latex(scenery: Scenery, limits: Limits) -> str:
    def written(cell: Cell) -> str:
        if isinstance(cell, str):
            return " ".join(cell.split()).translate(_LATEX)
        return "" if cell is None else f"${write_number(cell)}$"

    table = list(_table(scenery, limits))
    head, *body = (" & ".join(map(written, line)) + r" \\" for line in table)
    opening = [r"% Needs \usepackage{longtable}.", rf"\begin{{longtable}}{{{'r' * len(table[0])}}}"]
    return "\n".join([*opening, head, r"\hline\endhead", *body, r"\end{longtable}", ""])
