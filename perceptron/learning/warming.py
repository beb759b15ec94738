"""Getting the compiled loops ready before anyone waits for them."""

from dataclasses import replace

import numpy as np

from perceptron.learning.averaging import Average
from perceptron.learning.epochs import epochs_of
from perceptron.learning.problem import float_problem, problem_of
from perceptron.learning.rows import sparse_rows
from perceptron.learning.settings import Settings


def compile_usual_loops() -> None:
    """Train on one row in each of the ways that visitors do most."""
    row, target, start = np.ones((1, 1)), np.ones((1, 1), np.int8), np.zeros((1, 2), object)
    usual = Settings(update="online", arithmetic="float64")
    problems = [
        problem_of(row, target, start, replace(usual, rule=rule, arithmetic=arithmetic))
        for rule in ("perceptron", "mistake")
        for arithmetic in ("exact", "float64")
    ]
    # Pictures are mostly paper, so their rows are sparse.
    sparse = sparse_rows(row[0], np.zeros(1), np.arange(2))
    problems += [
        float_problem(sparse, target, start, replace(usual, rule=rule))
        for rule in ("perceptron", "mistake")
    ]
    for problem in problems:
        waiting = replace(problem, large=True)
        epoch = next(epochs_of(waiting))
        if not waiting.exact:
            Average(waiting).add(epoch)
