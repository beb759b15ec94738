"""A room's results as CSV: a line for each answer, with students known only by a number."""

from collections.abc import Iterator, Sequence

from perceptron.classroom.shelves import MEMBERS, Shelves
from perceptron.lab.trace_files import spreadsheet

HEAD = ("activity", "kind", "question", "round", "student", "answer", "result")


def results_csv(shelves: Shelves) -> str:
    return spreadsheet(_lines(shelves))


def _lines(shelves: Shelves) -> Iterator[Sequence[str]]:
    joined = shelves.all(MEMBERS)
    students = {member: at for at, member in enumerate(sorted(joined, key=joined.__getitem__), 1)}
    yield HEAD
    for place, number in enumerate(shelves.room.activities, 1):
        activity, answers = shelves.activity(number), shelves.answers(number)
        if str(number) in shelves.room.picked:
            activity = activity.model_copy(update={"correct": shelves.room.picked[str(number)]})
        for round_, by_member in enumerate(answers.rounds, 1):
            about = (str(place), activity.kind, activity.title, str(round_))
            for member in filter(by_member.__contains__, students):
                for cells in activity.written(member, by_member[member], answers):
                    yield (*about, str(students[member]), *cells)
