"""Requests that take seconds, though most of them are small. Each is given a new seed each time."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import requests

from benchmarks import spam_inputs
from benchmarks.number_inputs import as_text, as_workbook, cells
from benchmarks.spam_speed import upload
from benchmarks.timing import SEED

OVERLAP = {"sample": "blobs", "blobs": {"points": 2000, "margin": -1}, "update": "online"}
POCKET = OVERLAP | {"epochs": 1000, "keep": "pocket"}


def all_of_them(url: str, folder: Path) -> dict[str, Callable[[int], object]]:
    def post(path: str, status: int = 200, **body: Any) -> None:
        response = requests.post(f"{url}/api/{path}", timeout=600, **body)
        assert response.status_code == status, response.text[:200]

    def training(experiment: dict[str, Any], path: str = "train") -> Callable[[int], None]:
        return lambda seed: post(path, json=experiment | {"seed": seed})

    random = np.random.RandomState(SEED)
    fractions = {
        "inputs": [
            [f"{top}/{bottom}" for top, bottom in row]
            for row in random.randint(1, 40, (1000, 10, 2))
        ],
        "targets": random.randint(0, 2, 1000).tolist(),
        "update": "online",
        "epochs": 1000,
    }
    wide = {"table": as_text(cells(100, 0.3, 32)), "preset": "zurada"}
    book = as_workbook([[1.0] * 500] * 100)
    mail = upload(
        url, spam_inputs.as_csv(folder / "mail.csv", spam_inputs.spliced(50_000)), "textbook"
    )

    def compare(seed: int) -> None:
        one = OVERLAP | {"epochs": 1000, "rate": 1, "seed": seed}
        post("compare", json={"experiment": one, "pinned": one | {"rule": "mistake"}})

    def nine_edits(seed: int) -> None:
        with ThreadPoolExecutor(9) as pool:
            list(pool.map(training(OVERLAP | {"epochs": 300}), range(9 * seed, 9 * seed + 9)))

    return {
        "50,000 emails": lambda _: mail(),
        "the pocket of 2,000 rows × 1,000 epochs": training(POCKET),
        "1,000 × 10 fractions for 1,000 epochs": training(fractions),
        "100 × 32 under `zurada`": training(wide),
        f"a {len(book) // 1000} kB xlsx": lambda _: post(
            "table", files={"table": ("a.xlsx", book)}
        ),
        "nine edits at once": nine_edits,
        "a comparison of 2,000,000 steps": compare,
        "an export of 30,000 steps": training(OVERLAP | {"epochs": 15}, "export/csv"),
    }
