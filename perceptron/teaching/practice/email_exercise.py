"""Judge emails from given weights, then update the weights."""

from dataclasses import dataclass, replace
from typing import Any

from perceptron.learning.settings import Settings
from perceptron.teaching.formulas import show_coded
from perceptron.teaching.practice.draws import Draws
from perceptron.teaching.practice.exercise import fractions
from perceptron.teaching.practice.table import Table
from perceptron.teaching.practice.training_exercise import TrainingExercise, update_count

# Model-written. For each word, sentences of ham and then of spam. A sentence holds its own word
# once and none of the others, so an email's counts are known from how it was put together.
SENTENCES = {
    "free": (
        ("Are you free on Friday?", "The hall is free after four."),
        ("Claim your free gift!", "Delivery is free, with no catch!"),
    ),
    "money": (
        ("I owe you money for the bus.", "The trip money is due soon."),
        ("Make money while you sleep!", "Your money is waiting!"),
    ),
    "win": (
        ("Did our team win?", "I hope you win on Saturday."),
        ("You could win a yacht!", "Reply to win big!"),
    ),
    "today": (
        ("Choir is in room 4 today.", "I will be late today."),
        ("This offer ends today!", "Order today or miss out!"),
    ),
    "lunch": (
        ("See you at lunch.", "Bring a packed lunch."),
        ("Get rich in your lunch break!", "Never pay for lunch again!"),
    ),
    "notes": (
        ("Thanks for the notes.", "May I borrow your notes?"),
        ("Buy secret exam notes here!", "Our notes promise top marks!"),
    ),
}
COUNTS = ((2, 1, 0), (1, 1, 0), (1, 1, 1))


@dataclass(frozen=True)
class EmailExercise(TrainingExercise):
    kind = "email"
    title = "Spam or ham"

    emails: tuple[str, ...]

    @property
    def task(self) -> str:
        return "Judge each email from its sum, then write the weights after learning from it."

    @property
    def conventions(self) -> list[str]:
        ham, spam = (show_coded(fires, self.table.settings) for fires in (0, 1))
        counts = "Each input counts how often its word comes in the email."
        return [f"{counts} Spam is {spam} and ham is {ham}.", *super().conventions]

    @property
    def details(self) -> dict[str, Any]:
        return {**super().details, "emails": self.emails}


def make_email(draws: Draws, settings: Settings) -> EmailExercise:
    """Three emails about three words. Two of them call for an update."""
    words = tuple(draws.some(list(SENTENCES), 3))
    while True:
        counts = [draws.shuffled(pattern) for pattern in draws.shuffled(COUNTS)]
        targets = tuple(draws.shuffled((0, 1, draws.below(2))))
        start = fractions(draws.some((-4, -3, -2, -1, 1, 2, 3, 4), 4), settings.rate)
        rows = tuple(map(fractions, counts))
        table = Table(rows, targets, start, replace(settings, epochs=1), words)
        if update_count(table) == 2:
            emails = (_email(draws, words, *row) for row in zip(counts, targets, strict=True))
            return EmailExercise(table, tuple(emails))


def _email(draws: Draws, words: tuple[str, ...], counts: list[int], target: int) -> str:
    sentences = [
        sentence
        for word, count in zip(words, counts, strict=True)
        for sentence in draws.some(SENTENCES[word][target], count)
    ]
    return " ".join(draws.shuffled(sentences))
