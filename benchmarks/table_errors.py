"""Held-out errors on tables that students bring, beside scikit-learn, all with defaults."""

import warnings
from collections.abc import Iterator

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Perceptron
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.live import CORPORA
from benchmarks.timing import SEED, Row, print_table
from perceptron.lab.dataset import load_dataset
from perceptron.lab.experiment import Experiment
from perceptron.lab.results import scores
from perceptron.lab.running import train_dataset
from perceptron.limits import DEFAULT_LIMITS
from perceptron.readers.number_table import table_text

SPLITS = 20


def errors(text: str, seed: int) -> list[int]:
    """The held-out rows of one split, and how many of them each of the three gets wrong."""
    dataset = load_dataset(Experiment(table=text, seed=seed), DEFAULT_LIMITS)
    ours = scores(train_dataset(dataset, DEFAULT_LIMITS))["held_out"]
    assert dataset.data.table
    inputs, labels = np.asarray(dataset.features, float), dataset.data.table.labels
    counts = [ours["rows"], ours["rows"] - ours["right"]]
    for peer in Perceptron(), make_pipeline(StandardScaler(), Perceptron()):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            peer.fit(inputs[dataset.order], labels[dataset.order])
        counts.append(int((peer.predict(inputs[dataset.held]) != labels[dataset.held]).sum()))
    return counts


def tables() -> Iterator[Row]:
    totals = []
    for path in sorted((CORPORA / "tables").iterdir(), key=lambda path: path.name.lower()):
        text = table_text(path.name, path.read_bytes())
        totals.append(np.sum([errors(text, SEED + split) for split in range(SPLITS)], axis=0))
        yield [f"`{path.name}`", *totals[-1].tolist()]
    yield ["All", *np.sum(totals, axis=0).tolist()]
    shares = np.mean([each[1:] / each[0] for each in totals], axis=0)
    yield ["Mean share wrong", "", *(f"{share:.1%}" for share in shares)]


def main() -> None:
    print_table(["Table", "Judged", "Ours", "scikit-learn", "… after scaling"], tables())


if __name__ == "__main__":
    main()
