"""The answer to a request to train on pictures. It never holds more than a few of them."""

from typing import Any

import numpy as np

from perceptron.charts.curves import error_figure
from perceptron.lab.report import rule_used, settings_used, timeline
from perceptron.pictures.framing import PAD_SIDE
from perceptron.pictures.images import picture, weight_image
from perceptron.pictures.narration import window, window_size
from perceptron.pictures.training import Judged, PictureRun
from perceptron.teaching.notation import Notation

Json = dict[str, Any]

MISJUDGED_SHOWN = 36


def report(trained: PictureRun, step: int) -> Json:
    view, run = trained.view, trained.view.run
    scores = {"training": trained.training, "held_out": trained.held_out}
    return {
        "classes": trained.classes,
        "side": trained.side,
        "errors": run.errors,
        "mistakes": run.mistakes,
        "scores": {name: _score(trained, judged) for name, judged in scores.items() if judged},
        "misjudged": misjudged(trained),
        "preset": view.dataset.experiment.preset,
        "arithmetic": run.settings.arithmetic,
        "settings": settings_used(view),
        "rule": rule_used(view),
        "sum_formula": _sum_formula(view.notation),
        "all_classes": trained.all_classes,
        "full": trained.full,
        "pad_side": PAD_SIDE if trained.framing else trained.side,
        "credit": trained.credit,
        "first_picture": picture(trained.training.pixels[0]),
        "figures": {"errors": error_figure(run)},
        "step_count": run.step_count,
        "steps_per_epoch": run.steps_per_epoch,
        "window_size": window_size(view),
        "stage": {
            "start": [weight_image(view, weights) for weights in run.problem.start],
            "kept": [weight_image(view, weights) for weights in run.kept],
            **timeline(run),
        },
        **window(trained, step),
    }


def _sum_formula(notation: Notation) -> str:
    if notation.compares:
        return "w·x"
    return "w·x − θ" if notation.threshold else "w·x + b"


def _score(trained: PictureRun, judged: Judged) -> Json:
    names = trained.classes
    confusion = np.zeros((len(names), len(names)), int)
    np.add.at(confusion, (judged.labels, judged.said), 1)
    commonest = np.bincount(trained.training.labels).argmax()
    return {
        "rows": len(judged.labels),
        "right": int(confusion.trace()),
        "baseline": {"class": names[commonest], "right": int(confusion[commonest].sum())},
        "confusion": confusion.tolist(),
    }


def misjudged(trained: PictureRun, cell: tuple[int, int] | None = None) -> list[Json]:
    """The first misjudged pictures: of all, or of one cell of the confusion matrix."""
    labels, said = trained.scored.labels, trained.scored.said
    wanted = labels != said if cell is None else (labels == cell[0]) & (said == cell[1])
    return [
        {
            "picture": picture(trained.scored.pixels[at]),
            "label": int(labels[at]),
            "said": int(said[at]),
        }
        for at in np.flatnonzero(wanted)[:MISJUDGED_SHOWN]
    ]
