"""Large work in blocks, which stay in the processor's cache and keep memory low."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

import numpy as np

from perceptron.learning.rows import Array
from perceptron.readers.arrays import give_back_memory

# Arrow, NumPy and SciPy let other threads run while they work.
THREADS = 2
MANY_BLOCKS = 8

Result = TypeVar("Result")


def in_blocks(
    work: Callable[[slice], Result], sizes: Array, most: int, report: Callable[[float], None]
) -> list[Result]:
    """The work done on runs of items whose sizes add up to about `most` or less, in order.

    There is always at least one run. `report` gets the share done, and may raise to stop.
    """
    most = min(most, max(most // 4, int(sizes.sum()) // THREADS + 1))  # a share for each thread
    cuts = np.flatnonzero(np.diff(sizes.cumsum() // most)) + 1
    parts = [slice(*ends) for ends in pairwise([0, *cuts.tolist(), len(sizes)])]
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
    if len(parts) > MANY_BLOCKS:
        give_back_memory()
    return results
