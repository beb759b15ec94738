"""What was read from a table or a sample, so that the page can show it, edit it and store it."""

from dataclasses import asdict
from typing import Any

import numpy as np

from perceptron.lab.dataset import Dataset
from perceptron.lab.results import LISTED_ROWS
from perceptron.lab.samples import CREDITS


def describe_table(dataset: Dataset) -> dict[str, Any] | None:
    table, experiment = dataset.data.table, dataset.experiment
    if not table:
        return None
    sheet = table.sheet
    # Only points in a plane are edited on the chart.
    editable = len(table.input_names) == 2 and not table.word_columns
    grid = sheet.head(2 * LISTED_ROWS, longest=10_000) if editable else []
    return {
        **sheet.preview(),
        "has_header": table.has_header,
        "input_columns": table.input_columns,
        "word_columns": table.word_columns,
        "label_column": table.label_column,
        "label_kind": "classes" if table.classes else "values",
        "classes": table.classes,
        "rivals": table.rivals,
        "doubtful_header": experiment.table_format.header is None and table.has_doubtful_header,
        "skipped": [asdict(note) for note in table.skipped],
        "rows_set_aside": int((~table.used).sum()),
        "gaps": table.gaps and {"column": table.gaps[0], "rows": table.gaps[1]},
        "grid": grid if len(grid) == len(table.used) else None,
        "grid_rows": np.flatnonzero(table.used[: len(grid)]).tolist(),
        "text": dataset.data.sample_text,
        "credit": CREDITS.get(experiment.sample or ""),
    }
