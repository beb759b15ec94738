"""Speed and memory, beside a peer. `python -m benchmarks` runs them all."""
