"""Timing a piece of work, and printing a table of the results."""

import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence

ENOUGH_SECONDS = 4


def median_ms(work: Callable[[], object], times: int = 25) -> float:
    """After one run to warm up, the median of `times` runs, or of fewer if they are slow."""
    work()
    spans: list[float] = []
    while len(spans) < times and sum(spans) < ENOUGH_SECONDS:
        start = time.perf_counter()
        work()
        spans.append(time.perf_counter() - start)
    return 1000 * statistics.median(spans)


def allocated_mb(work: Callable[[], object]) -> float:
    """The most that Python and NumPy hold at once for the work, beyond its inputs."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(share * (len(values) - 1))]


def print_table(heads: Sequence[str], rows: Iterable[Sequence[str | float]]) -> None:
    """As Markdown, each row as soon as it is measured."""
    print(f"\n| {' | '.join(heads)} |\n|---|{'---:|' * (len(heads) - 1)}")
    for row in rows:
        cells = (
            c if isinstance(c, str) else f"{c:,.{0 if c >= 20 or c == int(c) else 1}f}" for c in row
        )
        print(f"| {' | '.join(cells)} |", flush=True)
