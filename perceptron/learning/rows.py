"""Training rows, dense or sparse, and the few things that the rule does with them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron.learning.numbers import TooManyDigitsError, is_writable

Array = NDArray[Any]
BlockSums = Callable[[Array, int, int], Array]  # from weights, a start and a stop

SMALLEST_BLOCK = 16
GAPS_AVERAGED = 8
# The calls that score one block take as long as this many multiplications, by NumPy's
# kind of number: floats, integers, Python objects.
CALL_COSTS = {"f": 12_000, "i": 2_500, "O": 50, "sparse": 2_500}
EPSILON = float(np.finfo(np.float64).eps)


def ordered_sums(values: Array, weights: Array) -> Any:
    """w·x for one row or many, added left to right as a person would, so the bias comes last."""
    if values.dtype != np.float64:
        return values @ weights  # exact numbers add up alike in any order
    return np.add.accumulate(values * weights, axis=-1)[..., -1]


class Rows(ABC):
    """Rows of inputs. The last input of each is the one that the bias multiplies."""

    count: int
    call_cost: float  # of scoring a block at all, counted in rows scored

    @abstractmethod
    def sum(self, weights: Array, row: int) -> Any:
        """One row's sum, as a plain Python number."""

    @abstractmethod
    def quick_sums(self, weights: Array, start: int, stop: int) -> Array:
        """The sums of a block of rows, each within `slack` of what `sum` gives."""

    @abstractmethod
    def add(self, weights: Array, factor: Any, row: int) -> None:
        """Add a multiple of one row to the weights, in place."""

    @abstractmethod
    def combine(self, factors: Array, rows: Array) -> Array:
        """Σ factor·x over the given rows."""

    def leads(self, targets: Array) -> BlockSums:
        """Like `quick_sums`, with each sum's sign turned so that positive is right."""
        sides = 2 * targets - 1.0
        return lambda weights, start, stop: (
            self.quick_sums(weights, start, stop) * sides[start:stop]
        )

    def slack(self, weights: Array, rate: Any) -> float:  # noqa: ARG002
        """How far a quick sum may stray, from now until the end of an epoch at this rate."""
        return 0

    def sums(self, weights: Array, *, signs_only: bool = False) -> Array:  # noqa: ARG002
        """Every row's sum. With `signs_only`, the last digits may be given up for speed."""
        return self.quick_sums(weights, 0, self.count)

    def each(self, weights: Array, targets: Array) -> Iterator[tuple[int, Any, int]]:
        """Each row, its sum under the weights as they are when its turn comes, and its target."""
        for row, target in enumerate(targets.tolist()):
            total = self.sum(weights, row)
            if isinstance(total, Fraction) and not is_writable(total):
                raise TooManyDigitsError  # now, for each further row would be slower still
            yield row, total, target

    def in_doubt(
        self, weights: Array, targets: Array, rate: Any, margin: float
    ) -> Iterator[tuple[int, Any, int]]:
        """Like `each`, without the rows that are clearly right, and with the margin taken off.

        It scores a block of rows at once and jumps to the first one in doubt. Rows past that one
        are scored in vain, and each block costs a call, so the best size is √(gap × call_cost).
        """
        slack = self.slack(weights, rate)
        # This loop is most of a large run's time, so it spares NumPy every call that it can.
        clear, clearly_wrong = np.array(margin + slack), margin - slack
        leads_of, count, call_cost = self.leads(targets), self.count, self.call_cost
        wanted = targets.astype(np.uint8).tobytes()
        start, size = 0, SMALLEST_BLOCK
        usual, found, since = size, 0, 0
        while start < count:
            leads = leads_of(weights, start, start + size)
            first = (leads <= clear).tobytes().find(1)
            if first < 0:
                start += size
                size = max(size, int(sqrt((start - since) * call_cost / (found + 1))))
                continue
            start += first
            lead, target = leads.item(first), wanted[start]
            if lead >= clearly_wrong and slack:  # too close to call
                lead = self.sum(weights, start) * (1 if target else -1)
            yield start, lead - margin if target else margin - lead, target
            found += 1
            if found == GAPS_AVERAGED:
                usual, found, since = int(sqrt((start - since) * call_cost / found)) + 1, 0, start
            start, size = start + 1, usual


class DenseRows(Rows):
    """A table of floats, of integers or of fractions."""

    def __init__(self, values: Array, *, learn_bias: bool = True) -> None:
        self.values = values
        self.count, width = values.shape
        self.call_cost = CALL_COSTS[values.dtype.kind] / width
        self._turned: tuple[Array, Array] | None = None
        self.moving = values
        if not learn_bias:
            self.moving = values.copy()
            self.moving[:, -1] = 0
        # Only floats round, so only they need a bound.
        self.largest = float(max(values.max(), -values.min())) if values.dtype == np.float64 else 0

    def sum(self, weights: Array, row: int) -> Any:
        return np.asarray(ordered_sums(self.values[row], weights)).item()

    def quick_sums(self, weights: Array, start: int, stop: int) -> Array:
        totals: Array = self.values[start:stop].dot(weights)
        return totals

    def leads(self, targets: Array) -> BlockSums:
        # Turning the rows once, and keeping them for the next epoch, spares each block a call.
        if self._turned is None or self._turned[0] is not targets:
            sides = (2 * targets - 1).astype(self.values.dtype)
            self._turned = targets, self.values * sides[:, None]
        turned = self._turned[1]
        return lambda weights, start, stop: turned[start:stop].dot(weights)

    def slack(self, weights: Array, rate: Any) -> float:
        # BLAS adds in an order of its own. Each order is within width·ε·Σ|w·x| of the true sum.
        if not self.largest:
            return 0
        heaviest = float(np.abs(weights).max()) + 2 * float(rate) * self.largest * self.count
        return 2 * len(weights) ** 2 * EPSILON * self.largest * heaviest

    def sums(self, weights: Array, *, signs_only: bool = False) -> Array:
        if not self.largest:
            return super().sums(weights)
        if not signs_only or self.count <= SMALLEST_BLOCK:
            return np.array(ordered_sums(self.values, weights))
        totals = super().sums(weights)
        close = np.abs(totals) <= self.slack(weights, 0)
        if weights.any():
            totals[close] = ordered_sums(self.values[close], weights)
        return totals

    def add(self, weights: Array, factor: Any, row: int) -> None:
        if factor == 1:
            weights += self.moving[row]
        elif factor == -1:
            weights -= self.moving[row]
        else:
            weights += factor * self.moving[row]

    def combine(self, factors: Array, rows: Array) -> Array:
        # NumPy adds the rows of a table top to bottom, which is the order on paper.
        total: Array = (factors[:, None] * self.moving[rows]).sum(axis=0)
        return total


class SparseRows(Rows):
    """Rows that are mostly zeros, such as word counts, in compressed sparse row form.

    Row i holds `values[starts[i]:starts[i + 1]]` at those `columns`. No column comes twice in a
    row, and every row holds the bias input, which is the last of the `width` columns.
    """

    def __init__(self, starts: Array, columns: Array, values: Array, width: int) -> None:
        self.starts, self.columns, self.values, self.width = starts, columns, values, width
        self.count = len(starts) - 1
        self.call_cost = CALL_COSTS["sparse"] * self.count / max(1, len(values))
        self._bounds: list[int] = starts.tolist()

    def sum(self, weights: Array, row: int) -> Any:
        return self.quick_sums(weights, row, row + 1).item()

    def quick_sums(self, weights: Array, start: int, stop: int) -> Array:
        stop = min(stop, self.count)
        low, high = self._bounds[start], self._bounds[stop]
        terms = weights.take(self.columns[low:high], mode="clip")  # the quickest mode
        terms *= self.values[low:high]
        return np.add.reduceat(terms, self.starts[start:stop] - low)

    def add(self, weights: Array, factor: Any, row: int) -> None:
        low, high = self._bounds[row], self._bounds[row + 1]
        weights[self.columns[low:high]] += factor * self.values[low:high]

    def combine(self, factors: Array, rows: Array) -> Array:
        lengths = self.starts[rows + 1] - self.starts[rows]
        offsets = self.starts[rows] - (lengths.cumsum() - lengths)
        places = np.repeat(offsets, lengths) + np.arange(lengths.sum())
        terms = np.repeat(factors, lengths) * self.values[places]
        return np.bincount(self.columns[places], terms, self.width)
