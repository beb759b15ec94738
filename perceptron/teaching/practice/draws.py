"""Seeded choices that are the same on every machine and in every release."""

import hashlib
import json
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Draws:
    """Choices made from SHA-256, because no library promises to keep its generator as it is."""

    def __init__(self, *seed: str | int) -> None:
        self._state = json.dumps(seed).encode()

    def below(self, count: int) -> int:
        self._state = hashlib.sha256(self._state).digest()
        return int.from_bytes(self._state, "big") % count

    def one(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def some(self, items: Sequence[Item], count: int) -> list[Item]:
        """Different items, in the order drawn."""
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(count)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.some(items, len(items))
