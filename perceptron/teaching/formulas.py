"""The rule as a formula, and each step as that formula with its numbers put in."""

from collections.abc import Sequence

from perceptron.learning.numbers import MINUS, SHOWN_DIGITS, Number, show_number
from perceptron.learning.settings import Settings
from perceptron.learning.trace import RowResult
from perceptron.learning.training import Run

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# A longer list of terms is cut to this many, an ellipsis and the last.
SHOWN_INPUTS = 10
WRITTEN_PARTS = 4  # of a batch update

ALIASES = {
    "perceptron": "Rosenblatt’s rule. Some courses call it Widrow-Hoff, or even backpropagation.",
    "mistake": "The perceptron algorithm of most machine-learning courses.",
    "lms": "Least mean squares: Adaline’s rule, the delta rule, or Widrow-Hoff.",
    "hebb": "Hebb’s rule: it learns from every row, right or wrong.",
    "logistic": "Logistic regression: the step made smooth by σ(a) = 1/(1 + e⁻ᵃ).",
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
    """The update, and when it applies if the formula does not show that."""
    update, target_off = _update_formula(settings), settings.learning_rule.target_off
    if settings.joint:
        return f"{update} on a mistake: t = +1 for the true class, −1 for the one that fired"
    if target_off == -1:
        return f"{update} on a mistake, with t = ±1"
    return update if target_off is None else f"{update}, with t = 1 or 0"


def _update_formula(settings: Settings) -> str:
    return f"Δw = η·{'Σ ' if settings.update == 'batch' else ''}{difference_formula(settings)}·x"


def difference_formula(settings: Settings) -> str:
    return settings.learning_rule.formula.format(t="t", y="y", a="a")


def conventions_in_words(settings: Settings) -> list[str]:
    """Sentences that, with the formula, leave nothing about the rule to guess."""
    firing = ["The output fires when the sum is above 0.", f"{TIES[settings.tie].capitalize()}."]
    if settings.joint:
        firing = ["The output with the largest sum fires, the first among equals."]
        if settings.tie == "wrong":
            firing.append("In training, a rival that equals the true class wins.")
    if settings.margin:
        margin = show_number(settings.margin)
        firing.append(
            f"In training, a margin of {margin} is first taken off, towards the wrong side."
        )
    return [
        "Targets and outputs are 0 or 1."
        if settings.coding == "0/1"
        else "Targets and outputs are −1 or +1.",
        " ".join(firing),
        "The weights change after each row."
        if settings.update == "online"
        else "The weights change once an epoch, by the total over the rows.",
        "The bias learns like a weight whose input is always 1."
        if settings.learn_bias
        else "The bias is fixed.",
    ]


def rule_in_words(run: Run, *, threshold: bool = False) -> list[str]:
    words = conventions_in_words(run.settings)
    if not run.has_classes:
        words[:2] = ["The targets are real values, and the sum itself is the output."]
    if threshold:
        words.append("With the bias written as a threshold, θ = −b, read w·x − θ for the sum.")
    return [*words, ALIASES[run.settings.rule]]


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


def sum_terms(weights: Sequence[str], inputs: Sequence[str]) -> str:
    """From shown weights, which end with the bias, and shown inputs."""
    terms = [
        weight if weight == "…" else f"{bracketed(weight)}·{bracketed(value)}"
        for weight, value in zip(weights[:-1], inputs, strict=False)
    ]
    return " + ".join([*terms, bracketed(weights[-1])])


def output_reason(result: RowResult, settings: Settings) -> str:
    """Why the step function gives what it gives."""
    y = show_coded(result.output, settings)
    bar: Number = 0
    if settings.margin:
        margin = float(settings.margin) if isinstance(result.sum, float) else settings.margin
        bar = margin if result.target else -margin
    against = f"the margin, {show_number(bar)}" if bar else "0"
    if result.sum != bar:
        side = "above" if result.output else "below"
        return f"{show_number(result.sum)} is {side} {against}, so y = {y}"
    if settings.tie == "wrong":
        return f"a tie at {against} counts as wrong, so y = {y}"
    return f"a tie at {against} gives y = {y}"


def multiplier_terms(result: RowResult, settings: Settings, *, has_classes: bool = True) -> str:
    """What multiplies x in the update: the rule's formula with this row's numbers put in."""
    rule = settings.learning_rule
    off = settings.off if rule.target_off is None else rule.target_off
    t = (1 if result.target else off) if has_classes else result.target
    numbers = {"t": t, "y": settings.coded(result.output), "a": result.sum}
    shown = {name: bracketed(show_number(value)) for name, value in numbers.items()}
    difference = rule.formula.replace("({a})", show_number(result.sum).join("()")).format(**shown)
    return f"{bracketed(show_number(settings.rate))}·{difference}"


def row_update(result: RowResult, inputs: Sequence[str], change: Sequence[str], run: Run) -> str:
    multiplier = multiplier_terms(result, run.settings, has_classes=run.has_classes)
    return f"Δw = {multiplier}·{vector(inputs)} = {vector(change)}"


def batch_update(
    parts: Sequence[tuple[Number, Sequence[str]]], change: Sequence[str], settings: Settings
) -> str:
    """From each row's t − y and shown inputs. With many rows only the total is worth reading."""
    if not 0 < len(parts) <= WRITTEN_PARTS:
        return f"{_update_formula(settings)} = {vector(change)}"
    terms = " ".join(
        f"{MINUS if factor < 0 else '+'} {_times(max(factor, -factor))}{vector(inputs)}"
        for factor, inputs in parts
    )
    terms = terms.removeprefix("+ ") if terms[0] == "+" else MINUS + terms[2:]
    return f"Δw = {bracketed(show_number(settings.rate))}·[{terms}] = {vector(change)}"


def _times(size: Number) -> str:
    return "" if size == 1 else f"{show_number(size)}·"
