"""Learning one weight a feature, with the rule that learns truth tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from perceptron.learning.progress import Progress
from perceptron.learning.rows import Array, SparseRows
from perceptron.learning.rule import learn_online
from perceptron.readers.arrays import to_arrow
from perceptron.spam.blocks import in_blocks
from perceptron.spam.counting import Counted
from perceptron.spam.features import DECIMALS, chosen_names, feature_names, inputs, word_scales
from perceptron.spam.filter import SpamFilter
from perceptron.spam.lexicon import Lexicon
from perceptron.spam.recipe import ONLINE, RATE, Plan
from perceptron.spam.split import Split

MARGIN = 1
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
    rows, unseen = _rows(training, scales, plan), _rows(counts(split.held_out), scales, plan)

    seen_inputs, unseen_inputs = _matrix(rows), _matrix(unseen)
    training_errors, held_out_errors = [], []
    for weights in _epochs(rows, targets.astype(np.int8), plan):
        sums = _sums(unseen_inputs, weights)
        training_errors.append(int(np.count_nonzero((_sums(seen_inputs, weights) > 0) != targets)))
        held_out_errors.append(int(np.count_nonzero((sums > 0) != truth)))
        progress("Training", len(training_errors) / plan.epochs)

    known = np.flatnonzero(scales)
    lexicon, order = Lexicon.of(names.take(to_arrow(known)))
    known = known[order]
    learned = SpamFilter(lexicon, weights[np.append(known, -1)], scales[known], plan.recipe, chosen)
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
        lexicon, _ = Lexicon.of(picked)
        chosen, columns = tuple(picked.to_pylist()), lexicon.find(names)[columns]
        names, wanted = lexicon.names, columns >= 0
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


def _rows(counts: list[csr_array], scales: Array, plan: Plan) -> SparseRows:
    """The inputs of all the blocks. It empties `counts` as it goes, to keep memory low."""
    size = sum(part.nnz + part.shape[0] for part in counts)
    columns, values = np.empty(size, np.intp), np.empty(size)
    starts, done = [np.zeros(1, np.intp)], 0
    while counts:
        part = counts.pop(0)
        block = inputs(part.indptr, part.indices, part.data, scales, plan.recipe)
        filled = slice(done, done + len(block.values))
        columns[filled], values[filled] = block.columns, block.values
        starts.append(block.starts[1:] + done)
        done = filled.stop
    return SparseRows(np.concatenate(starts), columns, values, len(scales) + 1)


def _epochs(rows: SparseRows, targets: Array, plan: Plan) -> Iterator[Array]:
    """The weights that the recipe would keep after each epoch."""
    weights, total = np.zeros(rows.width), np.zeros(rows.width)
    margin, settled = MARGIN if plan.recipe.margin else 0, False
    for done in range(1, plan.epochs + 1):
        total += weights
        if not settled:  # after an epoch with no update, every later one is the same
            epoch = learn_online(rows, targets, weights, RATE, ONLINE, margin)
            weights, settled = epoch.weights, not len(epoch.updated)
            if plan.recipe.averaging:
                # An update counts towards the epoch's mean for the share of it still to come.
                lasting = 1 - epoch.updated / rows.count
                signs = 2 * targets[epoch.updated] - 1
                total += rows.combine(RATE * signs * lasting, epoch.updated)
        yield (total / done if plan.recipe.averaging else weights).round(DECIMALS)


def _matrix(rows: SparseRows) -> csr_array:
    return csr_array((rows.values, rows.columns, rows.starts), (rows.count, rows.width))


def _sums(matrix: csr_array, weights: Array) -> Array:
    """Every row's sum. Rounding takes away the float residue, so that a tie is a tie."""
    sums: Array = matrix @ weights
    return sums.round(2 * DECIMALS)
