"""Vote, see the histogram, talk, vote again, and only then hear the answer."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, StrictInt

from perceptron.classroom.activity import Activity, Answers, Json, Name, Prose, Server
from perceptron.learning.refusal import InputError
from perceptron.limits import check_limit
from perceptron.schema import Items

MOST_OPTIONS = 8


class Vote(Activity):
    phases: ClassVar[Mapping[str, int]] = {
        "open": 0,
        "shown": 0,
        "reopened": 1,
        "compared": 1,
        "answer": 1,
    }

    kind: Literal["vote"]
    question: Annotated[Prose, Field(min_length=1)]
    options: Items[Name]
    facts: Prose = ""
    """The numbers that the question is about."""
    correct: StrictInt | None = None
    """The right option, counted from 0. It and the `explanation` wait for the phase `answer`."""
    explanation: Prose = ""

    def check(self, server: Server) -> None:
        if len(self.options) < 2:
            raise InputError("Give at least two options.", "options")
        check_limit(MOST_OPTIONS, "options in a vote", len(self.options), "options")
        if self.correct is not None:
            self.option(self.correct, "correct")

    def option(self, given: Any, field: str) -> int:
        if type(given) is not int or not 0 <= given < len(self.options):
            raise InputError(f"Give an option’s number, from 0 to {len(self.options) - 1}.", field)
        return given

    def for_phone(self, member: str, phase: str, server: Server) -> Json:
        told = {"correct", "explanation"} if phase == "answer" else set()
        return self.model_dump(include={"question", "options", "facts", *told})

    def judge(self, answer: Any, member: str, earlier: Json | None, server: Server) -> Json:
        return {"mine": self.option(answer, "answer")}

    def results(self, answers: Answers, phase: str) -> Json:
        tallies = (Counter(kept["mine"] for kept in each.values()) for each in answers.rounds)
        first, second = ([tally[at] for at in range(len(self.options))] for tally in tallies)
        # The teacher may go from the first vote straight to the answer.
        again = phase == "reopened" or (self.phases[phase] == 1 and any(second))
        counts = second if again else first
        return {"counts": counts, "rounds": [first, second], "answered": sum(counts)}

    @property
    def title(self) -> str:
        return self.question

    def written(self, member: str, kept: Json, answers: Answers) -> Iterator[tuple[str, str]]:
        verdict = "right" if kept["mine"] == self.correct else "wrong"
        yield self.options[kept["mine"]], "" if self.correct is None else verdict
