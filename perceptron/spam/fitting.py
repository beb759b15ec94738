"""Learning one weight a feature, with the rule that learns truth tables."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array, vstack

from perceptron.learning.averaging import Average
from perceptron.learning.epochs import epochs_of
from perceptron.learning.problem import SMALL_WORK, float_problem
from perceptron.learning.progress import Progress
from perceptron.learning.rows import Array, sparse_rows
from perceptron.readers.arrays import to_arrow
from perceptron.spam.blocks import in_blocks
from perceptron.spam.counting import Counted
from perceptron.spam.features import DECIMALS, chosen_names, feature_names, inputs, word_scales
from perceptron.spam.filter import SpamFilter
from perceptron.spam.recipe import Plan
from perceptron.spam.split import Split
from perceptron.spam.vocabulary import Vocabulary

BLOCK_PIECES = 120_000


@dataclass(frozen=True)
class Fit:
    """A trained filter, the emails that it misjudged after each epoch, and its held-out sums."""

    filter: SpamFilter
    training_errors: tuple[int, ...]
    held_out_errors: tuple[int, ...]
    sums: Array


def fit(counted: Counted, spam: Array, split: Split, plan: Plan, progress: Progress) -> Fit:
    """Train on one side of the split. The other side is only ever scored."""
    names, in_pieces, chosen = _features(counted, plan)
    sizes = np.diff(counted.pieces.indptr)

    def counts(emails: Array) -> list[csr_array]:
        def count(part: slice) -> csr_array:
            block: csr_array = counted.pieces[emails[part]] @ in_pieces
            return block

        most = max(BLOCK_PIECES, len(names))
        return in_blocks(count, sizes[emails], most, partial(progress, "Building inputs"))

    targets, truth = spam[split.training], spam[split.held_out]
    training = counts(split.training)
    scales = _scales(training, targets, plan)
    seen, unseen = _inputs(training, scales, plan), _inputs(counts(split.held_out), scales, plan)

    training_errors, held_out_errors = [], []
    for weights in _weights_by_epoch(seen, targets, plan, progress):
        sums = _sums(unseen, weights, plan)
        training_errors.append(int(np.count_nonzero((_sums(seen, weights, plan) > 0) != targets)))
        held_out_errors.append(int(np.count_nonzero((sums > 0) != truth)))

    known = np.flatnonzero(scales)
    vocabulary, order = Vocabulary.of(names.take(to_arrow(known)))
    known = known[order]
    learned = SpamFilter(
        vocabulary, weights[np.append(known, -1)], scales[known], plan.recipe, chosen
    )
    return Fit(learned, tuple(training_errors), tuple(held_out_errors), sums)


def _features(counted: Counted, plan: Plan) -> tuple[pa.Array, csr_array, tuple[str, ...] | None]:
    """The features' names, their counts in each piece, and the chosen ones if there are any."""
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
    words = counted.words
    counts = wanted.astype(np.float32).take(words.indices)
    in_features = columns.clip(min=0).astype(np.int32).take(words.indices)
    in_pieces = csr_array((counts, in_features, words.indptr.copy()), (words.shape[0], len(names)))
    in_pieces.eliminate_zeros()
    return names, in_pieces, chosen


def _scales(counts: list[csr_array], targets: Array, plan: Plan) -> Array:
    """Each feature's scale, from the training side alone. It is 0 for a word not met there."""
    width, done = counts[0].shape[1], 0
    holding = np.zeros(2 * width, np.intp)
    for part in counts:
        classes = np.repeat(targets[done : done + part.shape[0]] * width, np.diff(part.indptr))
        holding += np.bincount(classes + part.indices, minlength=2 * width)
        done += part.shape[0]
    in_ham, in_spam = holding.reshape(2, width)
    scales = word_scales(in_spam, in_ham, targets.sum(), (~targets).sum(), plan.recipe)
    return scales if plan.words else np.where(in_spam + in_ham, scales, 0)


def _inputs(counts: list[csr_array], scales: Array, plan: Plan) -> csr_array:
    for part in counts:
        part.data = inputs(part.indptr, part.indices, part.data, scales, plan.recipe)
    return csr_array(vstack(counts, "csr"))


def _weights_by_epoch(
    seen: csr_array, spam: Array, plan: Plan, progress: Progress
) -> Iterator[Array]:
    """The weights that the recipe would keep after each epoch."""
    rows = sparse_rows(seen.data, seen.indices, seen.indptr, plan.recipe.bias_input)
    start, targets = np.zeros((1, seen.shape[1] + 1)), spam[None].astype(np.int8)
    problem = float_problem(rows, targets, start, plan.recipe.settings)
    problem = replace(problem, large=problem.cost * plan.epochs > SMALL_WORK)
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
