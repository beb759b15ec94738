"""Fool the filter: get a spam past it in the fewest edits. Then it learns from the best."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from perceptron.classroom.activity import (
    Activity,
    Answers,
    Json,
    Piece,
    Prose,
    Server,
    decision_in_words,
)
from perceptron.learning.refusal import InputError
from perceptron.schema import Items

LEARNED_FROM = 5  # the shortest edits, which are the ones that the projector shows
MOST_EPOCHS = 10
MOVES_TOLD = 4


class Fool(Activity):
    kind: Literal["fool"]
    text: Annotated[Prose, Field(min_length=1)]
    """The spam to start from."""
    filter: Json = Field(default_factory=dict)
    """`model`, or `weights` and `bias`, and perhaps `threshold`, as for /api/spam/classify."""
    moves: Annotated[Items[tuple[Prose, Prose, Prose]], Field(max_length=MOVES_TOLD)] = Field([])
    """What it learned from the game before: a word, with its weight before and after."""

    def check(self, server: Server) -> None:
        server.limits.check("answer_length", len(self.text), "text")
        if not server.filters.is_spam(self.filter, self.text):
            problem = "This filter lets the spam past as it is."
            raise InputError(f"{problem} Type one that it catches, or train it.", "text")

    def for_phone(self, member: str, phase: str, server: Server) -> Json:
        return {"text": self.text, "longest": server.limits.answer_length}

    def judge(self, answer: Any, member: str, earlier: Json | None, server: Server) -> Json:
        from perceptron.spam.game import edits  # late, since it brings Arrow

        if not isinstance(answer, str) or not answer.strip():
            raise InputError("Type an email to try.", "answer")
        server.limits.check("answer_length", len(answer), "answer")
        through = not server.filters.is_spam(self.filter, answer)
        latest = {"text": answer, "edits": edits(self.text, answer), "through": through}
        # A student who tries for a shorter edit must not lose the one that worked.
        best = earlier and earlier["mine"]["best"]
        if through and (not best or latest["edits"] <= best["edits"]):
            best = {"text": answer, "edits": latest["edits"]}
        return {"mine": {"latest": latest, "best": best}}

    def pieces(self, answers: Answers) -> list[Piece]:
        """The edits that got through, the shortest first."""
        bests = ((member, kept["mine"]["best"]) for member, kept in answers.rounds[0].items())
        pieces = (Piece(member, best) for member, best in bests if best)
        return sorted(pieces, key=lambda piece: (piece.content["edits"], piece.member))

    def on_show(self, answers: Answers) -> list[Piece]:
        by_text = {each.content["text"]: each for each in answers.approved(self.pieces(answers))}
        return list(by_text.values())[:LEARNED_FROM]

    def results(self, answers: Answers, phase: str) -> Json:
        from perceptron.spam.game import marked_up

        shortest = [
            {**best.content, "parts": marked_up(self.text, best.content["text"])}
            for best in self.on_show(answers)
        ]
        return {"through": len(self.pieces(answers)), "shortest": shortest}

    def after_learning(self, answers: Answers, server: Server) -> "Fool":
        """The next game: the same spam, and a filter that has learned from the edits on show."""
        emails, which = [best.content["text"] for best in self.on_show(answers)], self.filter
        if not emails:
            raise InputError("Let at least one edit through, for it to learn from.", "activity")
        before: dict[str, str] = {}
        after: dict[str, str] = {}
        for _ in range(MOST_EPOCHS):
            missed = [text for text in emails if not server.filters.is_spam(which, text)]
            for text in missed:
                which, moves = server.filters.corrected(which, text)
                for move in moves:
                    before.setdefault(move["word"], move["before"])
                    after[move["word"]] = move["after"]
        # The words that the class brought in are the news.
        words = sorted(after, key=lambda word: word in self.text.casefold())[:MOVES_TOLD]
        told = [(word, before[word], after[word]) for word in words]
        return Fool(kind="fool", text=self.text, filter=which, moves=told)

    @property
    def title(self) -> str:
        return "Fool the filter"

    def written(self, member: str, kept: Json, answers: Answers) -> Iterator[tuple[str, str]]:
        if best := kept["mine"]["best"]:
            decision = decision_in_words(Piece(member, best), answers)
            yield best["text"], f"edits: {best['edits']}; {decision}"
        else:
            yield kept["mine"]["latest"]["text"], "caught"
