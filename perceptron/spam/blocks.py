"""Large work in blocks, which stay in the processor's cache and keep memory low."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

import numpy as np

from perceptron.learning.rows import Array

# Arrow and NumPy let other threads run while they work.
THREADS = 2

Result = TypeVar("Result")


def blocks_of(sizes: Array, most: int) -> list[slice]:
    """Runs of items whose sizes add up to about `most` or less. There is always at least one."""
    cuts = np.flatnonzero(np.diff(sizes.cumsum() // most)) + 1
    return [slice(*ends) for ends in pairwise([0, *cuts.tolist(), len(sizes)])]


def in_blocks(
    work: Callable[[slice], Result], sizes: Array, most: int, report: Callable[[float], None]
) -> list[Result]:
    """The work done on each block, in order. `report` gets the share done, and may raise."""
    share = int(sizes.sum()) // THREADS + 1
    parts = blocks_of(sizes, min(most, max(most // 4, share)))
    report(0)
    if len(parts) == 1:
        return [work(parts[0])]
    pool, results = ThreadPoolExecutor(THREADS), []
    try:
        for result in pool.map(work, parts):
            results.append(result)
            report(len(results) / len(parts))
    finally:
        pool.shutdown(cancel_futures=True)
    return results
