"""Rules, training, traces and separability. This package imports nothing else of ours."""
