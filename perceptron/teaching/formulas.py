"""The rule as a formula, and each step as that formula with its numbers put in."""

from collections.abc import Sequence

from perceptron.learning.numbers import MINUS, SHOWN_DIGITS, Number, show_number
from perceptron.learning.settings import Settings
from perceptron.learning.trace import Meeting

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# A longer list of terms is cut to this many, an ellipsis and the last.
SHOWN_INPUTS = 10

ALIASES = {
    "perceptron": "Rosenblatt’s rule. Some courses call it Widrow-Hoff, or even backpropagation.",
    "mistake": "The perceptron algorithm of most machine-learning courses.",
    "lms": "Least mean squares: Adaline’s rule, the delta rule, or Widrow-Hoff.",
}
TIES = {
    "off": "a sum of exactly 0 does not fire",
    "on": "a sum of exactly 0 fires",
    "wrong": "a sum of exactly 0 always counts as a mistake",
}


def numbered(letter: str, number: int) -> str:
    return letter + str(number).translate(_SUBSCRIPTS)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object], most: int = 6) -> str:
    """`1, 2 and 3`, or `1, 2 and 40 more`."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def row_names(rows: Sequence[int]) -> str:
    """`row 3` or `rows 1 and 4`, from 0-based rows."""
    return f"row{'' if len(rows) == 1 else 's'} {listed([row + 1 for row in rows], 8)}"


def rule_formula(settings: Settings) -> str:
    factor = {"perceptron": "(t − y)", "mistake": "t", "lms": "(t − a)"}[settings.rule]
    formula = f"Δw = η·{'Σ ' if settings.update == 'batch' else ''}{factor}·x"
    return formula + (" on a mistake, with t = ±1" if settings.rule == "mistake" else "")


def conventions_in_words(settings: Settings) -> list[str]:
    """Sentences that, with the formula, leave nothing about the rule to guess."""
    return [
        f"Targets and outputs are {'0 or 1' if settings.coding == '0/1' else '−1 or +1'}.",
        f"The output fires when the sum is above 0. {TIES[settings.tie].capitalize()}.",
        "The weights change after each row."
        if settings.update == "online"
        else "The weights change once an epoch, by the total over the rows.",
        "The bias learns like a weight whose input is always 1."
        if settings.learn_bias
        else "The bias is fixed.",
    ]


def show_coded(fires: int, settings: Settings) -> str:
    return ("0", "1")[fires] if settings.coding == "0/1" else ("−1", "+1")[fires]


def bracketed(text: str) -> str:
    return f"({text})" if text.startswith(MINUS) or "/" in text else text


def show_all(values: Sequence[Number], digits: int = SHOWN_DIGITS) -> list[str]:
    """Each number for reading, with the middle of a long list left out."""
    if len(values) > SHOWN_INPUTS + 2:
        return [*show_all(values[:SHOWN_INPUTS], digits), "…", show_number(values[-1], digits)]
    return [show_number(value, digits) for value in values]


def vector(shown: Sequence[str]) -> str:
    return f"({', '.join(shown)})"


def sum_formula(weights: Sequence[str], inputs: Sequence[str], total: Number) -> str:
    """From shown weights and inputs, which both end with the bias's."""
    terms = [
        weight if weight == "…" else f"{bracketed(weight)}·{bracketed(value)}"
        for weight, value in zip(weights[:-1], inputs, strict=False)
    ]
    return f"a = {' + '.join(terms)} + {bracketed(weights[-1])} = {show_number(total)}"


def decision(meeting: Meeting, settings: Settings) -> str:
    side = "a > 0" if meeting.sum > 0 else "a < 0" if meeting.sum < 0 else "A tie at 0"
    fired, target = (show_coded(value, settings) for value in (meeting.output, meeting.target))
    outcome = "right" if meeting.output == meeting.target else "a mistake"
    return f"{side}, so y = {fired}. The target is {target}: {outcome}."


def row_update(
    meeting: Meeting, inputs: Sequence[str], change: Sequence[str], settings: Settings
) -> str:
    if not meeting.difference:
        return "The weights stay as they are."
    target = show_coded(meeting.target, settings)
    if settings.rule == "mistake":
        factor = f"({'+1' if meeting.target else '−1'})"
    elif settings.rule == "lms":
        factor = f"({target} − {bracketed(show_number(meeting.sum))})"
    else:
        factor = f"({target} − {bracketed(show_coded(meeting.output, settings).lstrip('+'))})"
    return (
        f"Δw = {bracketed(show_number(settings.rate))}·{factor}·{vector(inputs)} = {vector(change)}"
    )


def batch_update(
    parts: Sequence[tuple[Number, Sequence[str]]], change: Sequence[str], settings: Settings
) -> str:
    """From each row's t − y and shown inputs. With many rows only the total is worth reading."""
    if not 0 < len(parts) <= 4:
        return f"{rule_formula(settings).partition(' on ')[0]} = {vector(change)}"
    terms = " ".join(
        f"{MINUS if factor < 0 else '+'} {_times(max(factor, -factor))}{vector(inputs)}"
        for factor, inputs in parts
    )
    terms = terms.removeprefix("+ ") if terms[0] == "+" else MINUS + terms[2:]
    return f"Δw = {bracketed(show_number(settings.rate))}·[{terms}] = {vector(change)}"


def _times(size: Number) -> str:
    return "" if size == 1 else f"{show_number(size)}·"


def threshold_reading(bias: Number, settings: Settings) -> str:
    """The bias read as a threshold."""
    return f"fires when Σ w·x {'≥' if settings.tie == 'on' else '>'} θ = {show_number(-bias)}"
