"""The pocket algorithm: of all the weights that a run met, the first with the fewest rows wrong."""

from collections.abc import Sequence

from perceptron.learning.epochs import Epoch
from perceptron.learning.problem import CALL_WORK, Problem
from perceptron.learning.progress import Progress
from perceptron.learning.rows import Array, Rows
from perceptron.learning.rule import Conventions, Formula, Working, learn

ROWS_AT_A_TIME = 64


def pocket_work(problem: Problem, epochs: Sequence[Epoch]) -> int:
    """The most multiplications that it can take to try every update on every row."""
    if problem.settings.update == "batch":
        return len(_distinct(epochs)) * problem.cost
    return sum(
        len(epoch.updated_rows(problem, outputs)) * part.cost
        for epoch in _distinct(epochs)
        for outputs, part in problem.groups
    )


def _distinct(epochs: Sequence[Epoch]) -> list[Epoch]:
    """A run at rest repeats one epoch, which holds no new weights."""
    return list({id(epoch): epoch for epoch in epochs}.values())


def pocket_weights(problem: Problem, epochs: Sequence[Epoch], progress: Progress) -> Array:
    pocket, epochs = problem.start.copy(), _distinct(epochs)
    for number, (outputs, part) in enumerate(problem.groups):
        fewest = _wrong_rows(part, part.start)
        for done, epoch in enumerate(epochs):
            share = (number + done / len(epochs)) / len(problem.groups)
            progress("Filling the pocket", share)
            if epoch.added is not None:
                if (wrong := _wrong_rows(part, epoch.after[outputs])) < fewest:
                    pocket[outputs], fewest = epoch.after[outputs], wrong
                continue
            weights, updated = epoch.before[outputs].copy(), epoch.updated_rows(problem, outputs)
            size = max(1, 4 * CALL_WORK // part.cost)
            for first in range(0, len(updated), size):
                progress("Filling the pocket", share)
                fewest = part.run(
                    try_updates,
                    weights,
                    part.rows,
                    part.targets,
                    part.conventions,
                    part.judging,
                    part.blank_working(ROWS_AT_A_TIME),
                    updated[first : first + size],
                    pocket[outputs],
                    fewest,
                )
    return pocket


def _wrong_rows(problem: Problem, weights: Array) -> int:
    return int(problem.wrong(problem.judge(weights).fired).sum())


def try_updates(
    difference: Formula,
    error: Formula,
    weights: Array,
    rows: Rows,
    targets: Array,
    conventions: Conventions,
    judging: Conventions,
    working: Working,
    updated_rows: Array,
    pocket: Array,
    fewest: int,
) -> int:
    """Make the updates again, and after each count the wrong rows until they are too many."""
    for row in updated_rows:
        one_row, target = rows.between(row, row + 1), targets[row : row + 1]
        learn(difference, error, weights, one_row, target, conventions, working, weights)
        wrong, first = 0, 0
        while wrong < fewest and first < len(targets):
            last = min(len(targets), first + ROWS_AT_A_TIME)
            some, wanted = rows.between(first, last), targets[first:last]
            learn(difference, error, weights, some, wanted, judging, working, weights)
            for at in range(last - first):
                is_wrong = False
                for j in range(len(weights)):
                    is_wrong |= working.fired[at, j] != (wanted[at, j] > 0)
                wrong += int(is_wrong)
            first = last
        if wrong < fewest:
            fewest = wrong
            for j in range(len(weights)):
                for i in range(weights.shape[1]):
                    pocket[j, i] = weights[j, i]
    return fewest
