"""Practice: everyone gets a variant of one question, and the teacher sees the common slips."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated, Any, Literal

from pydantic import Field, PrivateAttr

from perceptron.classroom.activity import Activity, Answers, Json, Server
from perceptron.classroom.slips import slip_sentence
from perceptron.lab.practice_requests import PlanRequest, read_box
from perceptron.learning.refusal import InputError
from perceptron.schema import Schema, validate
from perceptron.teaching.practice import display
from perceptron.teaching.practice.exercise import Exercise
from perceptron.teaching.practice.marking import Mark
from perceptron.teaching.practice.sets import exercise
from perceptron.teaching.practice.working import shown

# Neighbours seldom share one of these, and a hall does not wait for thousands to be drawn.
VARIANTS = 100

Short = Annotated[str, Field(max_length=40)]


class Boxes(Schema):
    answer: Annotated[dict[Short, Short | int], Field(max_length=200)]


class Practice(Activity):
    kind: Literal["practice"]
    plan: PlanRequest = PlanRequest()
    question: Annotated[int, Field(ge=0)] = 0
    """Which of the plan's questions, counted from 0."""
    _drawn: dict[int, Exercise] = PrivateAttr(default_factory=dict)

    def check(self, server: Server) -> None:
        if self.question >= self.plan.plan(server.limits).count:
            raise InputError(f"The questions run from 0 to {self.plan.count - 1}.", "question")

    def _variant(self, member: str, server: Server) -> Exercise:
        number = int(member, 16) % VARIANTS
        if number not in self._drawn:
            plan = self.plan.plan(server.limits)
            self._drawn[number] = exercise(plan, f"student {number}", self.question)
        return self._drawn[number]

    def for_phone(self, member: str, phase: str, server: Server) -> Json:
        return {"question": display.question(self._variant(member, server), solved=False)}

    def judge(self, answer: Any, member: str, earlier: Json | None, server: Server) -> Json:
        boxes, variant = validate(Boxes, {"answer": answer}).answer, self._variant(member, server)
        review = variant.review({box: read_box(x, box) for box, x in boxes.items() if x != ""})
        made = {
            mark.diagnosis: _example(variant, part, mark)
            for part, mark in enumerate(review.marks)
            if mark.diagnosis
        }
        marks = [asdict(mark) for mark in review.marks]
        return {
            "mine": {"boxes": boxes, "marks": marks, "solved": review.solved},
            "kind": variant.kind,
            # A slip that the student has since mended was still made.
            "slips": made | (earlier["slips"] if earlier else {}),
        }

    def results(self, answers: Answers, phase: str) -> Json:
        students = [kept for _, kept in sorted(answers.rounds[0].items())]
        counts = Counter(slip for kept in students for slip in kept["slips"])

        def described(slip: str, count: int) -> Json:
            first = next(kept for kept in students if slip in kept["slips"])
            return {
                "diagnosis": slip,
                "count": count,
                "sentence": slip_sentence(slip, first["kind"], count / len(students)),
                "example": first["slips"][slip],
            }

        return {
            "solved": sum(kept["mine"]["solved"] for kept in students),
            "slips": [described(*each) for each in counts.most_common()],
        }

    @property
    def title(self) -> str:
        return "Practice"

    def written(self, member: str, kept: Json, answers: Answers) -> Iterator[tuple[str, str]]:
        yield " ".join(kept["slips"]), "solved" if kept["mine"]["solved"] else "not solved"


def _example(variant: Exercise, part: int, mark: Mark) -> Json:
    """The marker's own sentences, which quote nothing of the student's but numbers."""
    table, facts = variant.table, ""
    if variant.kind in ("table", "email", "sum"):
        row = 0 if variant.kind == "sum" else part % len(table.inputs)
        facts = f"x = {shown(table.numbers(table.inputs[row]))}"
    return {"facts": facts, "explanation": mark.explanation}
