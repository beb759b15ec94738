"""The examples that /logic and /data open on, each with the settings that show its point."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from perceptron.teaching import shapes


@dataclass(frozen=True)
class Example:
    title: str
    experiment: dict[str, Any]


def _gate(title: str, *outputs: str, **settings: Any) -> Example:
    """Each output is its column of targets, from the row of all ones down to that of all zeros."""
    inputs = len(outputs[0]).bit_length() - 1
    table = {
        "inputs": [list(row) for row in product((1, 0), repeat=inputs)],
        "targets": [list(map(int, row)) for row in zip(*outputs, strict=True)],
    }
    return Example(title, {**table, **settings})


CORNERS = [[1, 1], [1, 0], [0, 1], [0, 0]]
_ONLINE = {"update": "online", "rate": "1"}
_POINTS = {"update": "online", "rate": "0.1", "shuffle": True}
_IRIS = {
    "sample": "iris",
    "scaling": "standard",
    "keep": "averaged",
    "multiclass": "joint",
    **_POINTS,
}

# With a line to begin from, the first step shows it being mended. It ends clear of every row.
_FROM_A_LINE = {**_ONLINE, "weights": [["2", "-1"]], "stop_when_learned": True}


def _shape(title: str, table: str, **settings: Any) -> Example:
    usual = {**_ONLINE, "classes": shapes.CLASSES, "stop_when_learned": True, "epochs": 30}
    return Example(title, {"table": table, **usual, **settings})


LOGIC = {
    "and-from-a-line": _gate("AND", "1000", **_FROM_A_LINE, bias=["-3"]),
    "and": _gate("AND, once an epoch", "1000", update="batch"),
    "notebook": _gate(
        "AND, the notebook’s float run", "1000", update="batch", arithmetic="float64"
    ),
    "and-online": _gate("AND, from zero", "1000", **_ONLINE),
    "or": _gate("OR", "1110", **_ONLINE),
    "nand": _gate("NAND", "0111", **_ONLINE),
    "nor": _gate("NOR", "0001", **_ONLINE),
    "not": _gate("NOT", "01", **_ONLINE),
    # In batch the changes cancel, and XOR would never move from zero.
    "xor": _gate("XOR", "0110", **_ONLINE),
    "implication": _gate("Implication", "1011", **_ONLINE),
    "majority": _gate("Majority of three", "11101000", **_ONLINE),
    "and-or": _gate("AND and OR together", "1000", "1110", output_names=["AND", "OR"], **_ONLINE),
    "half-adder": _gate("Half adder", "0110", "1000", output_names=["bit", "carry"], **_ONLINE),
}

# The first page's everyday decision. It is AND, in words.
BEACH = {
    **LOGIC["and-from-a-line"].experiment,
    "input_names": ["sunny", "friend"],
    "output_names": ["beach"],
    "classes": ["stay", "go"],
    "notation": "threshold",
}

DATA = {
    "clouds": _shape("Two clouds", shapes.CLOUDS, **_FROM_A_LINE),
    "gap": _shape("A narrow gap", shapes.NARROW_GAP),
    "overlap": _shape("Overlap", shapes.OVERLAP, keep="pocket", epochs=10),
    "crossed": _shape("XOR", shapes.CROSSED),
    "ring": _shape("A ring", shapes.RING),
    "moons": _shape("Moons", shapes.MOONS),
    "three": _shape("Three classes", shapes.THREE_CLOUDS, classes=list("ABC"), multiclass="joint"),
    "blobs": Example("Random blobs", {"sample": "blobs", "seed": 3, **_POINTS}),
    "typed": Example(
        "A few typed rows",
        {
            "table": "study, sleep, passed\n1, 5, no\n2, 8, no\n3, 4, no\n"
            "6, 5, yes\n5, 8, yes\n8, 3, yes",
            **_ONLINE,
        },
    ),
    "iris-petals": Example(
        "Iris: petals",
        {
            "input_columns": [2, 3],
            **_IRIS,
        },
    ),
    "iris": Example(
        "Iris: four measures",
        {**_IRIS, "held_out": 0.2},
    ),
    "wine": Example("Wine: 13 measures", {"sample": "wine", "held_out": 0.2}),
    "breast-cancer": Example(
        "Breast cancer: 30 measures",
        {"sample": "breast-cancer", "classes": ["benign", "malignant"], "held_out": 0.2},
    ),
}
