"""A step in three beats: guess, check, nudge. Each is one whole sentence or two."""

from collections.abc import Sequence

from perceptron.learning.numbers import Number, show_number
from perceptron.learning.settings import Settings
from perceptron.learning.trace import RowResult
from perceptron.teaching.formulas import listed

NO_CHANGE = "The weights stay as they are."
LISTED_MISTAKES = 4


def guess(result: RowResult, bar: str, answers: Sequence[str], settings: Settings) -> str:
    """`bar` is what the sum must pass, and `answers` names the outputs 0 and 1."""
    answer, on_its_side = (
        answers[result.output],
        result.sum >= 0 if result.target else result.sum <= 0,
    )
    if settings.margin and on_its_side and result.output != result.target:
        margin = show_number(settings.margin)
        return f"The sum does not clear {bar} by the margin of {margin}, so it counts as {answer}."
    if result.sum > 0:
        return f"The sum is above {bar}, so it says {answer}."
    if result.sum < 0:
        return f"The sum is below {bar}, so it says {answer}."
    if settings.tie == "wrong":
        return f"The sum is exactly {bar}, and a tie always counts as a mistake."
    return f"The sum is exactly {bar}, and on a tie it says {answer}."


def check(target: str, *, right: bool) -> str:
    return f"The answer is {target}. Right." if right else f"The answer is {target}. Wrong."


def nudge(factor: Number) -> str:
    """`factor` is η·(t − y), or what the rule has in its place."""
    times = show_number(max(factor, -factor))
    if not factor:
        return NO_CHANGE
    if factor == 1:
        return "Add the inputs to the weights, to raise this sum."
    if factor == -1:
        return "Take the inputs from the weights, to lower this sum."
    if factor > 0:
        return f"Add {times} times the inputs to the weights, to raise this sum."
    return f"Take {times} times the inputs from the weights, to lower this sum."


def nudge_when_right(factor: Number) -> str:
    return f"This rule learns from right answers too. {nudge(factor)}" if factor else NO_CHANGE


def contest(results: Sequence[RowResult], names: Sequence[str], settings: Settings) -> list[str]:
    """All three beats, where the outputs compete."""
    winner = next(j for j, result in enumerate(results) if result.output)
    true = next(j for j, result in enumerate(results) if result.target)
    said, target, rate = names[winner], names[true], show_number(settings.rate)
    sums = [result.sum for result in results]
    if sums[winner] < max(sums):
        margin = show_number(settings.margin)
        guessed = f"{target} does not lead by the margin of {margin}, so it counts as {said}."
    elif sums.count(sums[winner]) > 1:
        guessed = f"The largest sums are equal, and the tie goes to {said}."
    else:
        guessed = f"The largest sum wins, so it says {said}."
    if winner == true:
        moved = NO_CHANGE
    elif settings.rate == 1:
        moved = f"Add the inputs to {target}, and take them from {said}."
    else:
        moved = f"Add {rate} times the inputs to {target}, and take as much from {said}."
    return [guessed, check(target, right=winner == true), moved]


def estimate(result: RowResult, factor: Number) -> list[str]:
    """All three beats, where the target is a real value."""
    value = show_number(result.target)
    return ["The sum itself is its guess.", f"The true value is {value}.", nudge(factor)]


def epoch(count: int, mistakes: int | None, wrong_rows: Sequence[int], *, moves: bool) -> list[str]:
    """All three beats of a batch step. Real values have no `mistakes`. Rows count from 0."""
    if mistakes is None:
        checked = "Each sum is held against its true value."
    elif not mistakes:
        checked = "Every row is right."
    elif len(wrong_rows) == mistakes == 1:
        checked = f"Row {wrong_rows[0] + 1} is wrong."
    elif len(wrong_rows) == mistakes <= LISTED_MISTAKES:
        checked = f"Rows {listed([row + 1 for row in sorted(wrong_rows)])} are wrong."
    else:
        checked = f"Wrong rows: {mistakes:,} of {count:,}."
    moved = "Add up the changes that the rows ask for, and make them at once."
    return ["The same weights judge every row.", checked, moved if moves else NO_CHANGE]
