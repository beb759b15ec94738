"""Teach it: everyone writes an email or draws a picture, and the pool is the training set."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt, StringConstraints

from perceptron.classroom.activity import (
    Activity,
    Answers,
    Json,
    Piece,
    Server,
    decision_in_words,
)
from perceptron.learning.refusal import InputError
from perceptron.schema import Items, Schema, validate

HELD_OUT_EVERY = 5  # students
MOST_SHOWN = 20  # of each label

Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]


class Example(Schema):
    label: StrictInt
    """Its place among the activity's `labels`."""
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)] | None = None
    pixels: Annotated[str, Field(pattern="^0*[1-4][0-4]*$")] | None = None
    """One digit a pixel, row by row, from 0 for paper to 4 for full ink. It is not blank."""


class Examples(Schema):
    answer: Items[Example]


class Teach(Activity):
    """A student's answer is the list of all their examples, so sending it twice adds nothing."""

    kind: Literal["teach"]
    labels: Annotated[Items[Label], Field(min_length=2, max_length=26)] = Field(["ham", "spam"])
    side: Annotated[int, Field(ge=5, le=28)] | None = None
    """Of the pictures to draw, in pixels. Without it, students write emails."""

    def check(self, server: Server) -> None:
        if len(set(self.labels)) < len(self.labels):
            raise InputError("Give each label a name of its own.", "labels")
        if not self.side and self.labels != ["ham", "spam"]:
            raise InputError("The labels of emails are “ham” and “spam”, in that order.", "labels")

    def for_phone(self, member: str, phase: str, server: Server) -> Json:
        most = {"most": server.limits.examples, "longest": server.limits.answer_length}
        return {"labels": self.labels, "side": self.side, **most}

    def judge(self, answer: Any, member: str, earlier: Json | None, server: Server) -> Json:
        examples = validate(Examples, {"answer": answer}).answer
        server.limits.check("examples", len(examples), "answer")
        checked = (self._checked(example, server) for example in dict.fromkeys(examples))
        return {"mine": list(checked)}

    def _checked(self, example: Example, server: Server) -> Json:
        if not 0 <= example.label < len(self.labels):
            raise InputError(f"A label is a number from 0 to {len(self.labels) - 1}.", "answer")
        if self.side:
            count = self.side**2
            if example.text or len(example.pixels or "") != count:
                raise InputError(f"Give a picture, as {count} “pixels”.", "answer")
        elif example.pixels or not example.text:
            raise InputError("Give an email, as “text”.", "answer")
        server.limits.check("answer_length", len(example.text or ""), "answer")
        return example.model_dump(exclude_none=True)

    def pieces(self, answers: Answers) -> list[Piece]:
        by_member = sorted(answers.rounds[0].items())
        return [Piece(member, example) for member, kept in by_member for example in kept["mine"]]

    def pool(self, answers: Answers) -> list[Json]:
        """What was let through. Whole students are held out, so the test is on unseen hands."""
        pieces = answers.approved(self.pieces(answers))
        held = _held_out(pieces)
        return [{**piece.content, "held": piece.member in held} for piece in pieces]

    def on_show(self, answers: Answers) -> list[Piece]:
        by_label: list[list[Piece]] = [[] for _ in self.labels]
        for piece in answers.approved(self.pieces(answers)):
            by_label[piece.content["label"]].append(piece)
        return [piece for pieces in by_label for piece in pieces[:MOST_SHOWN]]

    def results(self, answers: Answers, phase: str) -> Json:
        pool = self.pool(answers)
        counts = Counter(example["label"] for example in pool)
        return {
            "answered": sum(bool(kept["mine"]) for kept in answers.rounds[0].values()),
            "counts": [counts[at] for at in range(len(self.labels))],
            "held_out": sum(example["held"] for example in pool),
            "examples": [piece.content for piece in self.on_show(answers)],
        }

    @property
    def title(self) -> str:
        return "Teach it"

    def written(self, member: str, kept: Json, answers: Answers) -> Iterator[tuple[str, str]]:
        for example in kept["mine"]:
            content = example.get("text") or example["pixels"]
            decision = decision_in_words(Piece(member, example), answers)
            yield f"{self.labels[example['label']]}: {content}", decision


def _held_out(pieces: list[Piece]) -> set[str]:
    """A fifth of the students, but none without whom a label would have no example left."""
    labels_by: dict[str, set[int]] = {}
    for piece in pieces:
        labels_by.setdefault(piece.member, set()).add(piece.content["label"])
    wanted, held = max(1, len(labels_by) // HELD_OUT_EVERY), set[str]()
    # Members' ids are random, so their order favours nobody.
    for member in sorted(labels_by):
        own = labels_by.pop(member)
        if len(held) < wanted and all(any(x in each for each in labels_by.values()) for x in own):
            held.add(member)
        else:
            labels_by[member] = own
    return held
