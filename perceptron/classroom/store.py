"""Where rooms are kept. A store holds bytes, and knows nothing of what they mean.

A room is one small record, and named shelves of named entries: its members, its activities, each
round's answers. Every write names the record that it was decided on, and is refused if that has
changed since. So no answer slips in after a vote has closed, whichever worker took it.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Opened = Literal["opened", "taken", "rooms", "address_rooms"]  # the last two name a limit
Put = Literal["stored", "changed", "crowded", "full"]


@dataclass(frozen=True)
class Bounds:
    entries: int  # on one shelf
    size: int  # of all the room's entries and their names, in bytes


class RoomStore(ABC):
    """Each method is atomic, and what it has written outlives the process."""

    faults: tuple[type[Exception], ...] = (OSError,)

    @abstractmethod
    def open(
        self, code: str, record: bytes, owner: str, expires: float, most: int, most_owned: int
    ) -> Opened:
        """Make a room, unless there are `most` already, or its owner has `most_owned`."""

    @abstractmethod
    def record(self, code: str) -> bytes | None:
        """None for a room that is not there, or has expired."""

    @abstractmethod
    def replace(self, code: str, old: bytes, new: bytes) -> bool:
        """False if the record is no longer `old`."""

    @abstractmethod
    def put(
        self, code: str, record: bytes, shelf: str, entries: Mapping[str, bytes], bounds: Bounds
    ) -> Put:
        """Write all the entries or none. One that has the name of an earlier one replaces it."""

    @abstractmethod
    def get(self, code: str, shelf: str, name: str) -> bytes | None: ...

    @abstractmethod
    def entries(self, code: str, shelf: str) -> dict[str, bytes]: ...

    @abstractmethod
    def count(self, code: str, shelf: str) -> int: ...

    @abstractmethod
    def erase(self, code: str, shelves: Sequence[str], name: str) -> None:
        """Take the entry of this name off each of these shelves."""

    @abstractmethod
    def delete(self, code: str) -> None: ...

    @abstractmethod
    def sweep(self) -> None:
        """Delete the rooms that have expired."""
