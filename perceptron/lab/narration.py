"""One step for the page: its three beats in words, and its formulas with the numbers put in."""

from typing import Any

from perceptron.lab.view import View
from perceptron.learning.numbers import Number, show_number, to_float
from perceptron.learning.trace import RowResult, Step, row_results
from perceptron.teaching import beats, formulas


def narrate(view: View, step: Step) -> dict[str, Any]:
    """`parts` lists each row that moved an output's weights, with what its inputs were times."""
    inputs = None if step.row is None else view.inputs(step.row)
    contest = None
    if inputs and view.run.settings.joint:
        results = [each[0] for each in step.results]
        contest = beats.contest(results, view.quoted_names, view.run.settings)
    outputs = []
    for j, results in enumerate(step.results):
        moving = [result for result in results if result.difference]
        moves = bool(moving) if results else bool(step.added[j].any())
        change = view.notation.shown(view.run.problem.weights(step.added[j])) if moves else None
        if inputs:
            told = _one_row(view, step, j, inputs, change)
            told["beats"] = contest or told["beats"]
        else:
            told = _all_rows(view, step, j, moving, change)
        parts = [[view.order[met.row], to_float(_factor(view, met))] for met in moving]
        outputs.append({**told, "change": change, "parts": parts})
    return {
        "row": None if step.row is None else view.order[step.row],
        "inputs": inputs,
        "changes": any(output["change"] for output in outputs),
        "outputs": outputs,
    }


def _factor(view: View, result: RowResult) -> Number:
    factor: Number = view.run.settings.rate * result.difference
    return factor


def _learned(view: View, shown: list[str]) -> list[str]:
    return shown if view.run.settings.learn_bias else shown[:-1]


def _one_row(
    view: View, step: Step, j: int, inputs: list[str], change: list[str] | None
) -> dict[str, Any]:
    run, settings, (result,) = view.run, view.run.settings, step.results[j]
    weights = run.problem.weights(step.before[j])
    total = view.notation.sum(result.sum, weights[-1])
    told = {
        "sum": show_number(total),
        "size": to_float(total),
        "formula": view.notation.sum_formula(weights, inputs, result.sum),
        "update": change
        and formulas.row_update(result, _learned(view, inputs), _learned(view, change), run),
    }
    if not run.has_classes:
        said = beats.estimate(result, _factor(view, result))
        return {**told, "mistakes": 0, "target": show_number(result.target), "beats": said}
    answers, right = view.answers(j), result.output == result.target
    return {
        **told,
        "mistakes": int(not right),
        "output": formulas.show_coded(result.output, settings),
        "target": formulas.show_coded(result.target, settings),
        "beats": [
            beats.guess(result, view.notation.bar(weights[-1]), answers, settings),
            beats.check(answers[result.target], right=right),
            (beats.nudge_when_right if right else beats.nudge)(_factor(view, result)),
        ],
    }


def _all_rows(
    view: View, step: Step, j: int, moving: list[RowResult], change: list[str] | None
) -> dict[str, Any]:
    run = view.run
    # Outputs that compete are right or wrong together, and a mistake is its true class's.
    together = range(len(step.results)) if run.settings.joint else [j]
    mistakes = sum(step.mistakes[each] for each in together) if run.has_classes else None
    met = (result for each in together for result in step.results[each])
    wrong = list({view.order[result.row] for result in met if result.output != result.target})
    few = moving if len(moving) <= formulas.WRITTEN_PARTS else []
    parts = [(met.difference, _learned(view, view.inputs(met.row))) for met in few]
    return {
        "mistakes": mistakes or 0,
        "beats": beats.epoch(len(view.order), mistakes, wrong, moves=bool(change)),
        "update": change and formulas.batch_update(parts, _learned(view, change), run.settings),
    }


def first_guesses(view: View) -> list[dict[str, Any]]:
    """What the first output's starting weights make of each row, for setting them by hand."""
    run = view.run
    weights = run.problem.weights(run.problem.start[0])
    bar, answers = view.notation.bar(weights[-1]), view.answers(0)
    return [
        {
            "row": view.order[result.row],
            "formula": view.notation.sum_formula(weights, view.inputs(result.row), result.sum),
            "beats": [
                beats.guess(result, bar, answers, run.settings),
                beats.check(answers[result.target], right=result.output == result.target),
            ],
        }
        for result in row_results(run, run.problem.judge(run.problem.start), 0, 0)
    ]
