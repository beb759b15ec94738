"""The one table of limits. A host changes any of them through the environment."""

from dataclasses import dataclass, field, fields
from typing import Any

from perceptron.learning.refusal import InputError

MEGABYTE = 1_000_000
SPREAD = 5  # cells in a file, empty ones included, for each that a table may have
UNLIMITED = 2**62


def _limit(default: int, counts: str) -> Any:
    return field(default=default, metadata={"counts": counts})


@dataclass(frozen=True)
class Limits:
    """Each limit, with the plural noun for what it counts."""

    logic_inputs: int = _limit(10, "inputs in a truth table")
    outputs: int = _limit(100, "outputs or classes")
    rows: int = _limit(100_000, "rows in a table")
    columns: int = _limit(1_000, "columns in a table")
    cells: int = _limit(10_000_000, "cells in a table")
    epochs: int = _limit(10_000, "epochs")
    work: int = _limit(2_000_000_000, "multiplications in one run")
    upload_bytes: int = _limit(200 * MEGABYTE, "bytes in an upload")
    unpacked_bytes: int = _limit(500 * MEGABYTE, "bytes unpacked from an upload")
    messages: int = _limit(200_000, "messages in an upload")
    email_length: int = _limit(100_000, "characters in a typed email")
    chosen_words: int = _limit(10_000, "chosen words")
    export_length: int = _limit(5 * MEGABYTE, "characters, by estimate, in an export")
    students: int = _limit(200, "students in one print of worksheets")
    questions: int = _limit(20, "questions in a practice set")
    marked_steps: int = _limit(400, "steps in a table to mark")
    rooms: int = _limit(500, "open rooms")
    address_rooms: int = _limit(50, "open rooms from one address")
    room_minutes: int = _limit(240, "minutes until a room is deleted")
    members: int = _limit(3_000, "students in a room")
    activities: int = _limit(200, "activities in a room")
    examples: int = _limit(20, "emails or pictures from one student")
    answer_length: int = _limit(500, "characters in a student’s email")
    room_bytes: int = _limit(20 * MEGABYTE, "bytes in a room")

    def check(self, name: str, amount: int, field: str) -> None:
        """Refuse `amount` if it is past the limit called `name`."""
        check_limit(getattr(self, name), COUNTS[name], amount, field)

    def check_spread(self, cells: int, field: str) -> None:
        """Before a file is read, its cells can only be counted with all the empty ones."""
        check_limit(SPREAD * self.cells, "cells, empty ones included", cells, field)


def check_limit(most: int, counts: str, amount: int, field: str) -> None:
    if amount > most:
        raise InputError(f"The limit is {most:,} {counts}; this has {amount:,}.", field)


COUNTS: dict[str, str] = {limit.name: limit.metadata["counts"] for limit in fields(Limits)}
DEFAULT_LIMITS = Limits()
