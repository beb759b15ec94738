"""What every kind of activity offers to a room."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Protocol

from pydantic import StringConstraints

from perceptron.classroom.room import digest
from perceptron.limits import Limits
from perceptron.schema import Schema

Json = dict[str, Any]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1_000)]


class Filters(Protocol):
    """The server's spam filters. `which` names one as a request to /api/spam/classify does."""

    def is_spam(self, which: Json, text: str) -> bool: ...

    def corrected(self, which: Json, spam: str) -> tuple[Json, list[Json]]:
        """The filter after one step on this spam, and the weights that moved."""


@dataclass(frozen=True)
class Server:
    """What an activity needs from the server that it runs on."""

    limits: Limits
    filters: Filters


@dataclass(frozen=True)
class Piece:
    """Something that a student wrote or drew, which the room sees only once it is let through."""

    member: str
    content: Json

    @property
    def id(self) -> str:
        """It changes with the content, so that an edit has to be let through again."""
        return digest(f"{self.member} {self.content}")[:16]


@dataclass(frozen=True)
class Answers:
    rounds: Sequence[Mapping[str, Json]]  # each by member
    decisions: Mapping[str, bool]  # by piece: whether the teacher let it through

    def approved(self, pieces: Sequence[Piece]) -> list[Piece]:
        return [piece for piece in pieces if self.decisions.get(piece.id)]


class Activity(Schema):
    """What the teacher started. It never changes; the room has the phase that it is in."""

    # In the clicker's order, each with the round of answers that it is about.
    phases: ClassVar[Mapping[str, int]] = {"open": 0, "shown": 0}

    kind: str

    def check(self, server: Server) -> None:
        """Refuse an activity that cannot be played."""

    @abstractmethod
    def for_phone(self, member: str, phase: str, server: Server) -> Json:
        """All that a student is sent. Nothing here may give the answer away before its phase."""

    @abstractmethod
    def judge(self, answer: Any, member: str, earlier: Json | None, server: Server) -> Json:
        """What to keep of an answer. Its student is sent the part called `mine`."""

    @abstractmethod
    def results(self, answers: Answers, phase: str) -> Json:
        """What the projector may show."""

    def pieces(self, answers: Answers) -> list[Piece]:
        return []

    def on_show(self, answers: Answers) -> list[Piece]:
        """Those of the pieces that the projector shows."""
        return []

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def written(self, member: str, kept: Json, answers: Answers) -> Iterator[tuple[str, str]]:
        """For a spreadsheet: what a student answered, and how it did."""

    @property
    def rounds(self) -> int:
        return max(self.phases.values()) + 1


def is_open(phase: str) -> bool:
    return phase in ("open", "reopened")


def decision_in_words(piece: Piece, answers: Answers) -> str:
    decided = answers.decisions.get(piece.id)
    return "waiting" if decided is None else "let through" if decided else "turned down"
