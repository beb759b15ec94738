"""Say whether rows can be separated and, if not, pick the ones that conflict."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, product

import numpy as np

from perceptron.learning.separability import Conflict, Search
from perceptron.learning.settings import Settings
from perceptron.teaching.formulas import row_names
from perceptron.teaching.practice.draws import Draws
from perceptron.teaching.practice.exercise import Answer, Exercise, Part, Review, fractions
from perceptron.teaching.practice.marking import Mark
from perceptron.teaching.practice.table import Table
from perceptron.teaching.practice.working import shown

Point = tuple[int, int]
GRID: list[Point] = [(x1, x2) for x1, x2 in product(range(5), repeat=2)]
SLANTS = [(w1, w2) for w1, w2 in product((-2, -1, 1, 2), repeat=2)]


@dataclass(frozen=True)
class SeparationExercise(Exercise):
    """Where the rows can be separated, the table starts from weights that do it."""

    kind = "separable"
    title = "Can a line part them?"

    crossing: tuple[int, ...]  # two rows that fire, then two that do not; empty if separable

    @property
    def task(self) -> str:
        return (
            "Can any weights and bias get every row right? If not, pick rows that conflict, "
            "with none to spare."
        )

    def review(self, answer: Answer) -> Review:
        hints = [
            "The rows can be separated if one straight line has all that fire on one side and "
            "the rest on the other.",
            "Join up the points that fire, then the points that do not. Do the two shapes touch?",
            f"Look at the line between {row_names(self.crossing[:2])}. What crosses it?"
            if self.crossing
            else f"Work out w·x for each row with w = {shown(self.table.start[:-1])}.",
        ]
        if "separable" not in answer:
            return Review([], hints, "separable")
        if bool(answer["separable"]) == bool(self.crossing):
            truth = "No line parts these rows." if self.crossing else "A line does part these rows."
            return Review([Mark("wrong", f"{truth} Look again at the picture.")], hints)
        if not self.crossing:
            return Review([Mark("right", f"Right. {self.solution()[0].working}")], hints)
        marks = [Mark("right", "Right. No line parts them.")]
        picked = [row for row in range(len(self.table.inputs)) if answer.get(f"row_{row + 1}")]
        if not picked:
            return Review(marks, hints, "row_1")
        return Review([*marks, self._mark_rows(picked)], hints)

    def _conflict(self, rows: list[int]) -> Conflict | None:
        inputs, targets = np.array(self.table.inputs, object), np.array(self.table.targets)
        return Search(inputs[rows]).conflict(targets[None, rows], self.table.settings.tie)

    def _conflicts(self) -> list[list[int]]:
        """Every choice of rows that conflict with none to spare. In a plane, four are enough."""
        found: list[list[int]] = []
        for size in (3, 4):
            for rows in map(list, combinations(range(len(self.table.inputs)), size)):
                mixed = len({self.table.targets[row] for row in rows}) == 2
                if (
                    mixed
                    and not any(set(less) < set(rows) for less in found)
                    and self._conflict(rows)
                ):
                    found.append(rows)
        return found

    def _mark_rows(self, picked: list[int]) -> Mark:
        conflict, names = self._conflict(picked), row_names(picked)
        if conflict is None:
            return Mark("wrong", f"A line can get {names} right. Pick rows that no line can.")
        if len(conflict.rows) < len(picked):
            spare = next(row for at, row in enumerate(picked) if at not in conflict.rows)
            sentence = f"Yes, {names} conflict, but they still do without {row_names([spare])}."
            return Mark("wrong", sentence, "spare_rows")
        return Mark("right", f"Right. No line gets all of {names} right, and none is spare.")

    def solution(self) -> list[Part]:
        if not self.crossing:
            working = f"The weights (w₁, w₂, b) = {shown(self.table.start)} separate the rows."
            return [Part(working, {"separable": Fraction(1)})]
        on, off = self.crossing[:2], self.crossing[2:]
        total = shown(np.array(self.table.inputs, object)[list(on)].sum(axis=0))
        working = (
            f"No: {row_names(sorted(self.crossing))} conflict. The inputs of {row_names(on)} add "
            f"up to {total}, and so do those of {row_names(off)}. So each pair's sums add up "
            "alike, yet one pair must fire and the other must not."
        )
        if others := [rows for rows in self._conflicts() if rows != sorted(self.crossing)]:
            working += f" Also right: {'; '.join(map(row_names, others))}."
        picked = {f"row_{row + 1}": Fraction(1) for row in self.crossing}
        return [Part(working, {"separable": Fraction(0), **picked})]


def make_separation(draws: Draws, settings: Settings) -> SeparationExercise:
    """Six points, three of which fire. Half the time no line parts them."""
    separable = draws.below(2)
    # The first three points fire.
    points, start = _parted(draws) if separable else (_crossed(draws), fractions((0, 0, 0)))
    order = draws.shuffled(range(6))
    inputs = tuple(fractions(points[at]) for at in order)
    settings = replace(settings, epochs=10, learn_bias=True)
    table = Table(inputs, tuple(int(at < 3) for at in order), start, settings)
    pairs = () if separable else ((0, 1), (3, 4))
    return SeparationExercise(
        table, tuple(row for pair in pairs for row in sorted(map(order.index, pair)))
    )


def _parted(draws: Draws) -> tuple[list[Point], tuple[Fraction, ...]]:
    """Points that a slanting line parts, narrowly enough that one has to look."""
    while True:
        w1, w2 = draws.one(SLANTS)
        ranked = sorted(
            ((w1 * x1 + w2 * x2, (x1, x2)) for x1, x2 in draws.some(GRID, 6)), reverse=True
        )
        lowest_on, highest_off = ranked[2][0], ranked[3][0]
        if 1 <= lowest_on - highest_off <= 2:
            bias = Fraction(-lowest_on - highest_off, 2)
            return [point for _, point in ranked], (*fractions((w1, w2)), bias)


def _crossed(draws: Draws) -> list[Point]:
    """The corners of a parallelogram, whose diagonals cross as XOR's do, and two more points."""
    while True:
        a, b, c, on, off = draws.some(GRID, 5)
        d = (a[0] + b[0] - c[0], a[1] + b[1] - c[1])
        flat = (b[0] - a[0]) * (c[1] - a[1]) == (b[1] - a[1]) * (c[0] - a[0])
        if d in GRID and d not in (on, off) and not flat:
            return [a, b, on, c, d, off]
