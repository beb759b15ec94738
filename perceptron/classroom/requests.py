"""What a room's routes take."""

from typing import Annotated, Any

from pydantic import Field, RootModel, StrictBool, StrictInt, model_validator

from perceptron.classroom.fool import Fool
from perceptron.classroom.line import Line
from perceptron.classroom.practice import Practice
from perceptron.classroom.teach import Teach
from perceptron.classroom.vote import Vote
from perceptron.learning.refusal import InputError
from perceptron.schema import Items, Schema

KINDS = ("vote", "line", "teach", "fool", "practice")
Id = Annotated[str, Field(max_length=64)]


class AnyActivity(RootModel[Vote | Line | Teach | Fool | Practice]):
    root: Vote | Line | Teach | Fool | Practice = Field(discriminator="kind")

    @model_validator(mode="before")
    @classmethod
    def _name_the_kinds(cls, values: Any) -> Any:
        if not isinstance(values, dict) or values.get("kind") not in KINDS:
            raise InputError(f"Give a “kind”, which is one of: {', '.join(KINDS)}.", "kind")
        return values


class NewRoom(Schema):
    pass


class Joining(Schema):
    device: Annotated[str, Field(min_length=16, max_length=64)] | None = None
    """A random secret. Joining again with it gives the same token, and counts once."""


class AboutActivity(Schema):
    activity: StrictInt
    """The id that starting it gave."""


class Answer(AboutActivity):
    answer: Any
    round: StrictInt | None = None
    """From the activity. With it, a first vote that arrives late is not taken for a second."""


class Phase(AboutActivity):
    phase: Id
    correct: StrictInt | None = None
    """For a vote that was started without one: the right option."""


class Decisions(AboutActivity):
    approve: Annotated[Items[Id], Field(max_length=500)] = Field([])
    reject: Annotated[Items[Id], Field(max_length=500)] = Field([])


class Lock(Schema):
    locked: StrictBool


class Removal(Schema):
    member: Id


class Pairing(Schema):
    number: Id
    """What the teacher's phone shows."""
