"""Every benchmark, one after another."""

from importlib import import_module

# Imported only as they run, since the memory measurements start new processes from this one.
NAMES = (
    "lab_speed",
    "table_errors",
    "page_speed",
    "picture_speed",
    "spam_speed",
    "spam_judging",
    "spam_errors",
    "practice",
    "refusals",
    "classroom",
    "phones",
)

if __name__ == "__main__":
    for name in NAMES:
        print(f"\n## {name}")
        import_module(f"benchmarks.{name}").main()
