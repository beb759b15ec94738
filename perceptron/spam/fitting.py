"""Learning one weight a feature, with the rule that learns truth tables."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from perceptron.learning.averaging import Average
from perceptron.learning.compiling import run_compiled
from perceptron.learning.epochs import epochs_of
from perceptron.learning.problem import Problem, float_problem, is_small
from perceptron.learning.progress import Progress
from perceptron.learning.rows import Array, sparse_rows
from perceptron.readers.arrays import to_arrow
from perceptron.spam.blocks import blocks_of
from perceptron.spam.counting import Counted, lists_of, totals_of
from perceptron.spam.features import DECIMALS, chosen_names, feature_names, inputs, word_scales
from perceptron.spam.filter import SpamFilter
from perceptron.spam.recipe import Plan
from perceptron.spam.split import Split
from perceptron.spam.tallies import Lists, count_features, count_holders
from perceptron.spam.vocabulary import Vocabulary

BLOCK_INPUTS = 50_000


@dataclass(frozen=True)
class Fit:
    """A trained filter, the emails that it misjudged after each epoch, and its held-out sums."""

    filter: SpamFilter
    training_errors: tuple[int, ...]
    held_out_errors: tuple[int, ...]
    sums: Array
    inputs: csr_array  # of the training emails, in the order in which they are met
    columns: Array  # of each of the filter's words, in `inputs`


def fit(counted: Counted, spam: Array, split: Split, plan: Plan, progress: Progress) -> Fit:
    """Train on one side of the split. The other side is only ever scored."""
    progress("Building inputs", 0)
    names, features, chosen = _features(counted, plan)
    targets, truth = spam[split.training], spam[split.held_out]
    most = totals_of(counted.pieces, np.diff(features.starts))
    sides = (split.training, split.held_out)
    seen, unseen = (_counts(counted, features, len(names), side, most) for side in sides)
    scales = _scales(seen, targets, plan)
    if plan.recipe.weighs_words:
        for matrix in (seen, unseen):
            _counts_to_inputs(matrix, scales, plan)

    training_errors, held_out_errors = [], []

    def score(weights: Array) -> Array:
        sums = _sums(unseen, weights, plan)
        training_errors.append(int(np.count_nonzero((_sums(seen, weights, plan) > 0) != targets)))
        held_out_errors.append(int(np.count_nonzero((sums > 0) != truth)))
        return sums

    with ThreadPoolExecutor(1) as scorer:  # it scores one epoch while the next is learned
        scoring = None
        for weights in _weights_by_epoch(seen, targets, plan, progress):
            if scoring:
                scoring.result()
            scoring = scorer.submit(score, weights)
    assert scoring
    sums = scoring.result()

    known = np.flatnonzero(scales)
    vocabulary, order = Vocabulary.of(names.take(to_arrow(known)))
    known = known[order]
    learned = SpamFilter(
        vocabulary, weights[np.append(known, -1)], scales[known], plan.recipe, chosen
    )
    return Fit(learned, tuple(training_errors), tuple(held_out_errors), sums, seen, known)


def _features(counted: Counted, plan: Plan) -> tuple[pa.Array, Lists, tuple[str, ...] | None]:
    """The features' names, those of each piece, and the chosen ones if there are any."""
    features = feature_names(counted.names, plan.recipe)
    names = features.dictionary
    columns: Array = np.from_dlpack(features.indices)
    wanted: Array = ~counted.signs | plan.recipe.signs
    chosen = None
    if plan.words is not None:
        picked = feature_names(chosen_names(plan.words, "words"), plan.recipe).dictionary
        vocabulary, _ = Vocabulary.of(picked)
        chosen, columns = tuple(picked.to_pylist()), vocabulary.find(names)[columns]
        names, wanted = vocabulary.names, columns >= 0
    words, kept = counted.words, wanted.take(counted.words.items)
    ends = np.append(0, kept.cumsum())[words.starts[1:]]
    return names, lists_of(ends, columns.take(words.items[kept])), chosen


def _counts(counted: Counted, features: Lists, width: int, emails: Array, most: Array) -> csr_array:
    """One row an email, one column a feature. `most` bounds each email's features."""
    room = int(most[emails].sum())
    found, counts = (
        Lists(np.zeros(len(emails) + 1, np.int32), np.empty(room, np.int32)),
        np.empty(room),
    )
    places = np.full(width, -1, np.int32)
    run_compiled(
        count_features, emails.astype(np.int64), counted.pieces, features, places, found, counts
    )
    matrix = csr_array((len(emails), width))  # filled in directly, or SciPy would copy the arrays
    for array in (found.items, counts):  # in place, which gives the spare room back
        array.resize(found.starts[-1], refcheck=False)
    matrix.indptr, matrix.indices, matrix.data = found.starts, found.items, counts
    return matrix


def _scales(counts: csr_array, spam: Array, plan: Plan) -> Array:
    """Each feature's scale, from the training side alone. It is 0 for a word not met there."""
    holding = np.zeros((2, counts.shape[1]), np.int64)
    run_compiled(
        count_holders, Lists(counts.indptr, counts.indices), spam.astype(np.int64), holding
    )
    in_ham, in_spam = holding
    scales = word_scales(in_spam, in_ham, spam.sum(), (~spam).sum(), plan.recipe)
    return scales if plan.words else np.where(in_ham + in_spam, scales, 0)


def _counts_to_inputs(matrix: csr_array, scales: Array, plan: Plan) -> None:
    for part in blocks_of(np.diff(matrix.indptr), BLOCK_INPUTS):
        starts = matrix.indptr[part.start : part.stop + 1]
        cells = slice(starts[0], starts[-1])
        counts = matrix.indices[cells], matrix.data[cells]
        matrix.data[cells] = inputs(starts - starts[0], *counts, scales, plan.recipe)


def mail_problem(seen: csr_array, spam: Array, plan: Plan) -> Problem:
    """What the trainer is given: these rows, and weights that start at 0."""
    rows = sparse_rows(seen.data, seen.indices, seen.indptr, plan.recipe.bias_input)
    start, targets = np.zeros((1, seen.shape[1] + 1)), spam[None].astype(np.int8)
    problem = float_problem(rows, targets, start, plan.recipe.settings)
    return replace(problem, large=not is_small(problem.cost * plan.epochs, seen))


def _weights_by_epoch(
    seen: csr_array, spam: Array, plan: Plan, progress: Progress
) -> Iterator[Array]:
    """The weights that the recipe would keep after each epoch."""
    problem = mail_problem(seen, spam, plan)
    average = Average(problem)
    epochs = epochs_of(problem, lambda done: progress("Training", done / plan.epochs))
    for epoch in islice(epochs, plan.epochs):
        if plan.recipe.averaging:
            average.add(epoch)
        yield (average.weights() if plan.recipe.averaging else epoch.after)[0].round(DECIMALS)


def _sums(matrix: csr_array, weights: Array, plan: Plan) -> Array:
    """Every row's sum. Rounding takes away the float residue, so that a tie is a tie."""
    sums: Array = matrix @ weights[:-1] + weights[-1] * plan.recipe.bias_input
    return sums.round(2 * DECIMALS)
