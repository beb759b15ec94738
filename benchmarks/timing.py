"""Timing a piece of work, and printing a table of the results."""

import os
import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence

Row = Sequence[str | float]

ENOUGH_SECONDS = 4
# Another seed draws other tables and other mail, on which nothing can have been tuned.
SEED = int(os.environ.get("BENCHMARK_SEED", "2027"))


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


def times(ratio: float) -> str:
    return f"{ratio:.{0 if ratio >= 20 else 1}f}×"


def print_table(heads: Sequence[str], rows: Iterable[Row]) -> None:
    """As Markdown, each row as soon as it is measured."""
    print(f"\n| {' | '.join(heads)} |\n|---|{'---:|' * (len(heads) - 1)}")
    for row in rows:
        cells = (
            c if isinstance(c, str) else f"{c:,.{0 if c >= 20 or c == int(c) else 1}f}" for c in row
        )
        print(f"| {' | '.join(cells)} |", flush=True)
