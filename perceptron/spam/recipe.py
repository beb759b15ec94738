"""How emails become inputs, and how the one perceptron is trained on them."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from fractions import Fraction
from typing import Any

import numpy as np

from perceptron.learning.refusal import InputError
from perceptron.learning.settings import Keep, Settings

ONLINE = Settings(update="online", rate=Fraction(1), arithmetic="float64")

# The blackboard's example: “free money” sums to −3 + 4 + 2 = 3.
EXAMPLE_WEIGHTS = {"free": 4, "money": 2, "the": 0}
EXAMPLE_BIAS = -3


def _switch(title: str, line: str) -> Any:
    return field(default=False, metadata={"title": title, "line": line})


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Eight switches. With all of them off it is word counts and the plain rule."""

    presence: bool = _switch("Word presence", "A word counts once in each email.")
    signs: bool = _switch("Signs", "£, ! and other signs count as words.")
    shapes: bool = _switch("Number shapes", "250 and 900 both count as 000.")
    rarity: bool = _switch("Rarity", "Words in few emails count for more.")
    leaning: bool = _switch("Leaning", "Words met in one class count for more.")
    length: bool = _switch("Length scaling", "Long emails count no more than short.")
    margin: bool = _switch("Margin", "It learns when right by less than 1, too.")
    averaging: bool = _switch("Averaging", "It keeps the mean weights of all steps.")

    @classmethod
    def of(cls, switches: Collection[str]) -> "Recipe":
        """The recipe with just these switches on."""
        if not set(switches) <= set(SWITCHES):
            raise InputError(f"The switches are {', '.join(SWITCHES)}.", "switches")
        return cls(**dict.fromkeys(switches, True))

    @property
    def bias_input(self) -> float:
        """An email scaled to length 1 has small inputs, which a bias input of 1 would drown."""
        return 0.1 if self.length else 1.0

    @property
    def weighs_words(self) -> bool:
        """Whether an input is anything but the plain count of its word."""
        return self.presence or self.rarity or self.leaning or self.length

    @property
    def settings(self) -> Settings:
        keep: Keep = "averaged" if self.averaging else "last"
        return replace(ONLINE, margin=Fraction(self.margin), keep=keep)

    @property
    def name(self) -> str:
        return next((name for name, recipe in RECIPES.items() if recipe == self), "custom")

    @property
    def switches(self) -> list[str]:
        """The ones that are on."""
        return [name for name, on in asdict(self).items() if on]


SWITCHES = {switch.name: switch.metadata for switch in fields(Recipe)}
RECIPES = {"textbook": Recipe(), "strong": Recipe.of(SWITCHES)}


@dataclass(frozen=True, kw_only=True)
class Plan:
    """All that decides a training, apart from the mail."""

    recipe: Recipe = RECIPES["textbook"]
    words: tuple[str, ...] | None = None  # None learns a weight for every word
    epochs: int = 10
    held_out: float = 0.2
    seed: int = 0
    threshold: float = 0  # it is scored beside the round ones, and plays no part in learning

    def __post_init__(self) -> None:
        if not isinstance(self.epochs, int | np.integer) or self.epochs < 1:
            raise InputError("Train for a whole number of epochs, at least 1.", "epochs")
        if isinstance(self.held_out, str) or not 0 <= self.held_out < 1:
            raise InputError("Hold out a share from 0 to below 1, such as 0.2.", "held_out")
        if not isinstance(self.seed, int | np.integer) or not 0 <= self.seed < 2**32:
            raise InputError(f"The seed is a whole number from 0 to {2**32 - 1:,}.", "seed")
        if self.words is not None and not self.words:
            raise InputError("Choose at least one word, or learn on all words.", "words")


def word_list(words: str | Iterable[str]) -> tuple[str, ...]:
    """Chosen words, which may come as one text with spaces or commas between them."""
    return tuple(words.replace(",", " ").split() if isinstance(words, str) else words)


def recipe_named(name: str) -> Recipe:
    """`textbook` or `strong`."""
    try:
        return RECIPES[name.strip().lower()]
    except KeyError:
        raise InputError(f"The recipe is {' or '.join(RECIPES)}.", "recipe") from None
