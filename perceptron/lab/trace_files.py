"""The whole trace as the lines of a table, and that table for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from perceptron.lab.dataset import Dataset
from perceptron.lab.view import View
from perceptron.learning.numbers import Number, to_float, write_number
from perceptron.learning.progress import Progress
from perceptron.learning.trace import steps
from perceptron.limits import Limits

Cell = str | Number | None  # a string is a name that a user may have typed

USUAL_LENGTH = 10  # of a number, with what stands between it and the next


@dataclass(frozen=True)
class TraceLine:
    """One row met by one output. A batch's change and new weights stand on its last row."""

    step: int
    epoch: int
    row: int
    unit: int
    inputs: list[Number]
    sum: Number
    output: Number
    target: Number
    change: list[Number] | None
    weights: list[Number] | None


def check_trace_length(dataset: Dataset, limits: Limits, epochs: int = 0, number: int = 0) -> None:
    """Refuse a trace that is too long. Before training, a run that stops when it has learned is
    taken to last one epoch, and every number to be of the usual length.
    """
    experiment = dataset.experiment
    epochs = epochs or (1 if experiment.stop_when_learned else experiment.epochs)
    line_length = (3 * dataset.inputs.shape[1] + 9) * max(number, USUAL_LENGTH)
    limits.check("export_length", epochs * dataset.targets.size * line_length, "export")


def trace_lines(view: View, limits: Limits, progress: Progress) -> Iterator[TraceLine]:
    run, settings, notation = view.run, view.run.settings, view.notation
    longest = max(len(write_number(weight)) for weight in run.weights.ravel().tolist())
    check_trace_length(view.dataset, limits, len(run.epochs), longest)
    inputs = run.inputs.tolist()
    for step in steps(run):
        progress("Writing", step.number / run.step_count)
        for j, results in enumerate(step.results):
            bias = run.problem.weights(step.before[j, -1:])[0]
            for result in results:
                last = result is results[-1]
                yield TraceLine(
                    *(step.number, step.epoch, view.order[result.row], j),
                    inputs[result.row],
                    notation.sum(result.sum, bias),
                    settings.coded(result.output) if run.has_classes else result.sum,
                    settings.coded(result.target) if run.has_classes else result.target,
                    notation.signed(run.problem.weights(step.added[j])) if last else None,
                    notation.signed(run.problem.weights(step.after[j])) if last else None,
                )


def _table(view: View, limits: Limits, progress: Progress) -> Iterator[list[Cell]]:
    names = view.dataset.input_names
    yield [
        *("step", "epoch", "row", "unit", *names, "sum", "output", "target"),
        *(
            f"{kind} {name}"
            for kind in ("change", "weight")
            for name in [*names, view.notation.name]
        ),
    ]
    blank = [None] * (len(names) + 1)
    for line in trace_lines(view, limits, progress):
        yield [
            *(line.step, line.epoch, line.row + 1, view.dataset.output_names[line.unit]),
            *(*line.inputs, line.sum, line.output, line.target),
            *(*(line.change or blank), *(line.weights or blank)),
        ]


def trace_csv(view: View, limits: Limits, progress: Progress) -> str:
    return spreadsheet(_table(view, limits, progress))


def spreadsheet(lines: Iterable[Iterable[Cell]]) -> str:
    def written(cell: Cell) -> str:
        if isinstance(cell, str):  # a spreadsheet would run a name that starts like a formula
            return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
        if cell is None:
            return ""
        exact = write_number(cell)  # but a spreadsheet would take 1/3 for a date
        return write_number(to_float(cell)) if "/" in exact else exact

    text = io.StringIO()
    text.write("\ufeff")  # without the mark, Excel misreads x₁
    rows = (map(written, line) for line in lines)
    # Quoted, so that a spreadsheet that splits on semicolons cannot start a cell inside a name.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()
