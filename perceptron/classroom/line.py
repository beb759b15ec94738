"""Draw the line: everyone places a line between the same points."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from perceptron.classroom.activity import Activity, Answers, Json, Name, Server, is_open
from perceptron.lab.experiment import Experiment
from perceptron.learning.refusal import InputError
from perceptron.limits import check_limit
from perceptron.schema import Items, Schema, validate

MOST_POINTS = 500
MOST_DRAWN = 400  # lines on the projector; all of them are counted
ON_THE_LINE = 1e-9  # of the furthest point's distance, so that rounding never decides a side

Coordinate = Annotated[float, Field(ge=-1e15, le=1e15)]
Point = tuple[Coordinate, Coordinate]


class TwoPoints(Schema):
    answer: tuple[Point, Point]


class Line(Activity):
    phases: ClassVar[Mapping[str, int]] = {"open": 0, "shown": 0, "perceptron": 0, "proof": 0}

    kind: Literal["line"]
    points: Items[Point]
    targets: Items[Literal[0, 1]]
    axes: tuple[Name, Name] = ("x₁", "x₂")
    experiment: Experiment | None = None
    """How the perceptron is to try. Without it, it learns these points online."""

    def check(self, server: Server) -> None:
        check_limit(MOST_POINTS, "points to draw a line between", len(self.points), "points")
        if len(self.targets) != len(self.points):
            raise InputError("Give one target for each point.", "targets")
        if len(set(self.targets)) < 2:
            raise InputError("A line needs points of both classes to separate.", "targets")

    def wrong(self, ends: tuple[Point, Point]) -> int:
        """How many points the line gets wrong, with whichever side firing suits it better.

        >>> xor = Line(kind="line", points=[(0, 0), (0, 1), (1, 0), (1, 1)], targets=[0, 1, 1, 0])
        >>> xor.wrong(((0.5, 0), (0, 0.5)))
        1
        """
        (x, y), (to_x, to_y) = ends
        sums = (np.array(self.points) - (x, y)) @ (y - to_y, to_x - x)
        margins = sums * (2 * np.array(self.targets) - 1)
        least = ON_THE_LINE * np.abs(sums).max()
        return int(min((margins <= least).sum(), (-margins <= least).sum()))

    def for_phone(self, member: str, phase: str, server: Server) -> Json:
        return self.model_dump(include={"points", "targets", "axes"})

    def judge(self, answer: Any, member: str, earlier: Json | None, server: Server) -> Json:
        ends = validate(TwoPoints, {"answer": answer}).answer
        if ends[0] == ends[1]:
            raise InputError("A line needs two points that differ.", "answer")
        return {"mine": ends, "wrong": self.wrong(ends)}

    def results(self, answers: Answers, phase: str) -> Json:
        lines = [kept for _, kept in sorted(answers.rounds[0].items())]
        drawn = [] if is_open(phase) else lines[:MOST_DRAWN]
        return {
            "separate": sum(not kept["wrong"] for kept in lines),
            "fewest_wrong": min((kept["wrong"] for kept in lines), default=None),
            "lines": [{"ends": kept["mine"], "wrong": kept["wrong"]} for kept in drawn],
        }

    @property
    def title(self) -> str:
        return "Draw the line"

    def written(self, member: str, kept: Json, answers: Answers) -> Iterator[tuple[str, str]]:
        ends = " to ".join(f"({x:.4g}, {y:.4g})" for x, y in kept["mine"])
        yield ends, f"{kept['wrong']} wrong" if kept["wrong"] else "separates"
