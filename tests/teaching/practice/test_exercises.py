import hashlib
import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linprog

from perceptron.learning.refusal import InputError
from perceptron.learning.training import train
from perceptron.teaching.practice.exercise import fractions
from perceptron.teaching.practice.gate_exercise import GateExercise
from perceptron.teaching.practice.sets import ON_PAPER, PracticePlan, exercise, exercises
from perceptron.teaching.practice.table import Table
from perceptron.teaching.practice.training_exercise import by_hand

CONVENTIONS = [
    replace(ON_PAPER, rule=rule, coding=coding, tie=tie, rate=rate, learn_bias=learn_bias)
    for rule, coding, tie, (rate, learn_bias) in product(
        ["perceptron", "mistake"],
        ["0/1", "-1/+1"],
        ["off", "on", "wrong"],
        [(Fraction(1), True), (Fraction(1, 10), False)],
    )
]
CORNERS = tuple(map(fractions, [(0, 0), (0, 1), (1, 0), (1, 1)]))
AND = Table(CORNERS, (0, 0, 0, 1), fractions((0, 0, 0)), ON_PAPER)


def samples(kind, each=3):
    return [
        exercise(PracticePlan(kinds=(kind,), settings=settings, seed=seed), "Ada", index)
        for seed, settings in enumerate(CONVENTIONS)
        for index in range(each)
    ]


def run_of(table):
    arrays = (np.array(table.inputs), np.array([table.targets]), np.array([table.start]))
    return train(*arrays, table.settings)


def results(question, **answer):
    return [
        mark.result for mark in question.review({k: Fraction(v) for k, v in answer.items()}).marks
    ]


def separable(table, rows):
    demands = [[(1 - 2 * table.targets[row]) * x for x in (*table.inputs[row], 1)] for row in rows]
    return linprog([0, 0, 0], demands, [-1] * len(rows), bounds=(None, None)).success


def test_a_sum_is_right_and_an_output_may_follow_from_a_wrong_sum():
    for question in samples("sum"):
        table = question.table
        total = np.dot(table.start, (*table.inputs[0], 1))
        fires = total > 0 or (total == 0 and table.settings.tie == "on")
        y, other = table.settings.coded(fires), table.settings.coded(not fires)
        assert question.review({"a": total, "y": Fraction(y)}).solved
        assert results(question, a=total, y=other) == ["right", "wrong"]
        assert results(question, a=-99 if fires else 99, y=other) == ["wrong", "follows"]


@pytest.mark.parametrize(("kind", "updates"), [("table", 3), ("email", 2)])
def test_training_exercises_are_of_like_difficulty_and_end_where_the_lab_does(kind, updates):
    for question in samples(kind):
        run, answer = run_of(question.table), {}
        assert run.mistakes == [updates]
        for step in question.table.steps():
            line = step.line
            values = [line.total, line.output, *line.weights]
            answer |= dict(zip(question.boxes(step.index), values, strict=False))
        assert line.weights == run.weights[0].tolist()
        assert question.review(answer).solved


def test_a_training_table_has_one_tie_and_small_numbers():
    for question in samples("table"):
        totals = [step.total / question.table.settings.rate for step in question.table.steps()]
        assert totals.count(0) == 1
        assert max(map(abs, totals)) <= 12


def test_hints_move_on_to_the_first_step_that_is_not_right():
    question = exercise(PracticePlan(), "Ada", 1)
    first = {
        "a_1": Fraction(2),
        "y_1": Fraction(1),
        "w1_1": Fraction(-1),
        "w2_1": Fraction(2),
        "b_1": Fraction(-3),
    }
    review = question.review(first)
    assert (review.step, review.blank, review.solved) == (2, "a_2", False)
    assert review.hints[1] == "The sum is (−1)·3 + 2·(−2) + (−3)."
    assert question.review(first | {"b_1": Fraction(3)}).step == 1


def test_an_emails_inputs_are_the_counts_of_its_words():
    for question in samples("email"):
        for text, row in zip(question.emails, question.table.inputs, strict=True):
            words = re.findall(r"\w+", text.lower())
            assert row == tuple(words.count(word) for word in question.table.names)


def test_a_gate_is_solved_by_its_solution_at_any_scale_and_not_by_its_start():
    firing = {
        "x₁ AND x₂": "11",
        "x₁ OR x₂": "01 10 11",
        "x₁ NAND x₂": "00 01 10",
        "x₁ NOR x₂": "00",
        "x₁ AND NOT x₂": "10",
        "x₂ AND NOT x₁": "01",
        "x₁ IMPLIES x₂": "00 01 11",
        "x₂ IMPLIES x₁": "00 10 11",
    }
    for question in samples("gate"):
        assert question.table.targets == tuple(
            f"{a}{b}" in firing[question.gate] for a, b in CORNERS
        )
        w1, w2, b = (Fraction(7, 3) * weight for weight in question.solved_table.start)
        assert results(question, w1=w1, w2=w2, b=b) == ["right"]
        w1, w2, b = question.table.start
        assert results(question, w1=w1, w2=w2, b=b) == ["wrong"]


@pytest.mark.parametrize(
    ("weights", "diagnosis"),
    [
        ((1, 1, -2), "tie_rule"),
        ((-2, -2, 3), "sign_flipped"),
        ((2, 2, 3), "bias_sign_flipped"),
        ((5, 0, -1), None),
    ],
)
def test_wrong_weights_for_and_are_diagnosed(weights, diagnosis):
    answer = dict(zip(["w1", "w2", "b"], fractions(weights), strict=True))
    (mark,) = GateExercise(AND, "x₁ AND x₂").review(answer).marks
    assert (mark.result, mark.diagnosis) == ("wrong", diagnosis)


def test_separability_agrees_with_scipy():
    truths = []
    for question in samples("separable", 2):
        truth = separable(question.table, range(6))
        assert results(question, separable=truth) == ["right"]
        assert results(question, separable=not truth) == ["wrong"]
        assert question.review({"separable": Fraction(truth)}).solved == truth
        assert not truth or run_of(question.solved_table).mistakes[0] == 0
        truths.append(truth)
    assert 12 < sum(truths) < 36


def test_any_conflict_with_no_spare_row_is_right():
    for question in [each for each in samples("separable", 1) if each.crossing][:4]:
        subsets = [rows for size in range(1, 7) for rows in combinations(range(6), size)]
        conflicts = [set(rows) for rows in subsets if not separable(question.table, rows)]
        smallest = [rows for rows in conflicts if not any(other < rows for other in conflicts)]
        assert set(question.crossing) in smallest
        for rows in subsets:
            answer = {"separable": Fraction(0)} | {f"row_{row + 1}": Fraction(1) for row in rows}
            assert question.review(answer).solved == (set(rows) in smallest)


def test_a_name_is_matched_whatever_its_case_and_spacing():
    assert exercises(PracticePlan(), "  zoe\u0308   O’NEIL ") == exercises(
        PracticePlan(), "Zoë O'Neil"
    )


def test_two_hundred_students_get_two_hundred_tables():
    assert len({exercise(PracticePlan(), str(number), 1) for number in range(200)}) == 200


def test_a_link_gives_the_questions_that_it_always_gave():
    """If this fails, links that teachers have handed out have changed. Do not update it."""
    table = exercise(PracticePlan(), "Ada", 1).table
    assert table.inputs == ((-1, 2), (3, -2), (0, 1), (-1, 3), (0, 2))
    assert (table.targets, table.start) == ((1, 1, 1, 0, 0), (-1, 2, -3))
    plans = [
        PracticePlan(settings=settings, seed=seed) for seed, settings in enumerate(CONVENTIONS)
    ]
    plans.append(PracticePlan(experiment=by_hand(AND.under(epochs=3))))
    digest = hashlib.sha256()
    for question in (each for plan in plans for each in exercises(plan, "Ada")):
        table = question.table
        numbers = [*np.ravel(table.inputs), *table.targets, *table.start]
        digest.update(" ".join([*map(str, numbers), *getattr(question, "emails", ())]).encode())
    assert digest.hexdigest()[:16] == "13b015dc68b9b231"


def test_variants_of_an_experiment_keep_its_rows_and_its_difficulty():
    table = by_hand(AND.under(epochs=10, update="batch"))
    assert (table.length, table.settings.update) == (12, "online")
    plan = PracticePlan(experiment=table)
    assert exercise(plan, "", 0).table == table
    variants = [exercise(plan, str(number), 0).table for number in range(30)]
    assert len(set(variants)) == 30
    for variant in variants:
        rows = dict(zip(variant.inputs, variant.targets, strict=True))
        assert rows == dict(zip(CORNERS, AND.targets, strict=True))
        assert abs(sum(run_of(variant).mistakes) - sum(run_of(table).mistakes)) <= 1


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (replace(AND, start=fractions((2, 2, -3))), "fewer than 2 updates"),
        (replace(AND, inputs=CORNERS * 5, targets=AND.targets * 5), "at most 16 rows"),
    ],
)
def test_an_experiment_unfit_for_paper_is_refused(table, cause):
    with pytest.raises(InputError, match=cause):
        by_hand(table)
