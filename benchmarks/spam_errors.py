"""Unseen messages misjudged, over five seeded 70/30 splits of each corpus, duplicates dropped.

Every method learns from the same messages and is scored on the same others.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import Perceptron
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.spam_inputs import PUBLIC, Email, distinct
from benchmarks.timing import Row, print_table
from perceptron.spam import labelled, train_filter

# The strong recipe was chosen on other splits of these corpora.
SEEDS = range(100, 105)


def _peer(counter: Any, model: Any, seen: list[Email], unseen: list[Email]) -> int:
    labels, texts = zip(*seen, strict=True)
    truth, tested = zip(*unseen, strict=True)
    judged = make_pipeline(counter(), model()).fit(texts, labels).predict(tested)
    return int((judged != np.array(truth)).sum())


def _ours(recipe: str, seen: list[Email], unseen: list[Email]) -> int:
    mail, test = (labelled([t for _, t in side], [y for y, _ in side]) for side in (seen, unseen))
    return train_filter(mail, test=test, recipe=recipe).test.errors


METHODS: dict[str, Callable[[list[Email], list[Email]], int]] = {
    "scikit-learn Perceptron": partial(_peer, CountVectorizer, Perceptron),
    "Naive Bayes": partial(_peer, CountVectorizer, MultinomialNB),
    "Linear SVM on tf-idf": partial(_peer, TfidfVectorizer, LinearSVC),
    "`textbook`": partial(_ours, "textbook"),
    "`strong`": partial(_ours, "strong"),
}


def corpora() -> Iterator[Row]:
    total = np.zeros(len(METHODS) + 1, int)
    for title, files in PUBLIC.items():
        emails = distinct(files)
        labels = [label for label, _ in emails]
        counts = np.zeros_like(total)
        for seed in SEEDS:
            sides = train_test_split(emails, test_size=0.3, stratify=labels, random_state=seed)
            counts += [len(sides[1]), *(errors(*sides) for errors in METHODS.values())]
        yield [title, *counts.tolist()]
        total += counts
    yield ["All", *total.tolist()]


def main() -> None:
    print_table(["Corpus", "Judged", *METHODS], corpora())


if __name__ == "__main__":
    main()
