"""Marking, against a student written here who works each step with no help from the product."""

import random
from fractions import Fraction

import pytest

from perceptron.learning.refusal import InputError
from perceptron.learning.settings import Settings
from perceptron.teaching.practice.marking import mark_table
from perceptron.teaching.practice.mistakes import MISTAKES
from perceptron.teaching.practice.other_conventions import other_conventions
from perceptron.teaching.practice.table import Line, Table

NAMED = [
    "tie_rule",
    "sign_flipped",
    "bias_not_updated",
    "rate_omitted",
    "updated_when_right",
    "no_update",
    "other_coding",
]


def table_of(rows, targets, start, **settings):
    settings = {
        "update": "online",
        "arithmetic": "exact",
        "rate": Fraction(1),
        "epochs": 1,
    } | settings
    inputs = tuple(tuple(map(Fraction, row)) for row in rows)
    return Table(inputs, tuple(targets), tuple(map(Fraction, start)), Settings(**settings))


def random_table(seed):
    pick = random.Random(seed)
    width, count = pick.randint(1, 3), pick.randint(2, 5)
    rate = pick.choice([Fraction(1), Fraction(1, 2), Fraction(1, 10), Fraction(1, 3), Fraction(2)])
    return table_of(
        [[pick.randint(-2, 2) for _ in range(width)] for _ in range(count)],
        [pick.randint(0, 1) for _ in range(count)],
        [rate * pick.randint(-2, 2) for _ in range(width + 1)],
        rule=pick.choice(["perceptron", "perceptron", "mistake", "lms"]),
        coding=pick.choice(["0/1", "-1/+1"]),
        tie=pick.choice(["off", "on", "wrong"]),
        learn_bias=pick.random() < 0.8,
        rate=rate,
        epochs=2,
    )


def by_hand(table, index, weights, slip=None):
    settings, row = table.settings, index % len(table.inputs)
    x, target = [*table.inputs[row], 1], table.targets[row]
    total = sum(w * value for w, value in zip(weights, x, strict=True))
    fired = total > 0 if total else {"off": 0, "on": 1, "wrong": 1 - target}[settings.tie]
    if slip == "tie_rule" and total == 0:
        fired = 1 - fired
    low = 0 if (settings.coding == "0/1") != (slip == "other_coding") else -1
    t, y, side = (1 if target else low), (1 if fired else low), 2 * target - 1
    error = {"perceptron": t - y, "mistake": side * (t != y), "lms": t - total}[settings.rule]
    if slip == "updated_when_right" and not error:
        error = side
    error *= {"sign_flipped": -1, "no_update": 0}.get(slip, 1)
    rate = 1 if slip == "rate_omitted" else settings.rate
    if slip == "bias_not_updated" or not settings.learn_bias:
        x[-1] = 0
    return [w + rate * error * value for w, value in zip(weights, x, strict=True)]


def worked(table, slip=None, at=None):
    weights, lines = table.start, []
    for index in range(table.length):
        weights = by_hand(table, index, weights, slip if index == at else None)
        lines.append(Line(weights))
    return lines


def lines_of(*rows):
    return [Line([Fraction(value) for value in row]) for row in rows]


def test_the_true_table_is_right_at_every_step():
    for seed in range(200):
        table = random_table(seed)
        assert [mark.result for mark in mark_table(table, worked(table))] == [
            "right"
        ] * table.length


@pytest.mark.parametrize("slip", NAMED)
def test_a_planted_mistake_is_found_at_its_step_and_later_steps_earn_credit(slip):
    named = 0
    for seed in range(120):
        table = random_table(seed)
        true = worked(table)
        places = [at for at in range(table.length) if worked(table, slip, at) != true]
        if not places:
            continue
        at = random.Random(seed).choice(places)
        lines = worked(table, slip, at)
        marks = mark_table(table, lines)
        assert [mark.result for mark in marks] == [
            "wrong" if index == at else "right" if lines[index] == true[index] else "follows"
            for index in range(table.length)
        ]
        assert slip in (marks[at].diagnosis, *marks[at].also)
        if [other for other in NAMED if worked(table, other, at)[at] == lines[at]] == [slip]:
            assert marks[at].diagnosis == slip
        named += marks[at].diagnosis == slip
    assert named > 20


# One row, x = (2, −3), met from w = (1, 4), b = 5 at rate 1/4. The sum is −5 and the target is 1,
# so the true line is (1.5, 3.25, 5.25).
RARER = {
    "bias_sign_flipped": Line([Fraction("1.5"), Fraction("3.25"), Fraction("4.75")]),
    "bias_rate_omitted": Line([Fraction("1.5"), Fraction("3.25"), Fraction(6)]),
    "weights_not_updated": Line([Fraction(1), Fraction(4), Fraction("5.25")]),
    "inputs_ignored": Line([Fraction("1.25"), Fraction("4.25"), Fraction("5.25")]),
    "bias_per_input": Line([Fraction("1.5"), Fraction("3.25"), Fraction("5.5")]),
    "change_only": Line([Fraction("0.5"), Fraction("-0.75"), Fraction("0.25")]),
    "rate_twice": Line([Fraction("1.125"), Fraction("3.8125"), Fraction("5.0625")]),
    "sum_for_output": Line([Fraction(4), Fraction("-0.5"), Fraction("6.5")]),
    "weights_swapped": Line([Fraction("3.25"), Fraction("1.5"), Fraction("5.25")]),
    "wrong_row": Line([Fraction("2.75"), Fraction(4), Fraction("5.25")]),
    "bias_not_in_sum": Line(total=Fraction(-10)),
    "bias_subtracted": Line(total=Fraction(-15)),
    "inputs_as_ones": Line(total=Fraction(10)),
    "output_reversed": Line(total=Fraction(-5), output=1),
    "other_coding": Line(total=Fraction(-5), output=-1),
}
ONE_ROW = table_of([[2, -3], [7, 0]], [1, 0], [1, 4, 5], rate=Fraction(1, 4))
ELSEWHERE = {
    "other_rule": (ONE_ROW.under(rule="mistake"), lines_of([2, "2.5", "5.5"])),
    "output_for_sum": (ONE_ROW.under(rule="lms"), lines_of(["1.5", "3.25", "5.25"])),
    "fixed_bias_updated": (ONE_ROW.under(learn_bias=False), lines_of(["1.5", "3.25", "5.25"])),
    "minus_times_minus": (table_of([[-2, 1]], [1], [-3, 1, 1]), [Line(total=Fraction(-4))]),
    # “free” comes twice in a spam that was missed, so its weight should rise by 2.
    "repeats_ignored": (
        table_of([[2, 1, 0], [1, 1, 0]], [1, 0], [-3, 1, 2, -1]),
        lines_of([-2, 2, 2, 0]),
    ),
    "old_weights": (ONE_ROW, lines_of(["1.5", "3.25", "5.25"], ["-0.75", 4, "4.75"])),
}


@pytest.mark.parametrize("name", [each.name for each in MISTAKES if each.name not in NAMED[:6]])
def test_each_rarer_mistake_is_named(name):
    table, lines = ELSEWHERE.get(name) or (ONE_ROW, [RARER[name]])
    assert mark_table(table, lines)[-1].diagnosis == name


def test_the_explanation_has_the_students_own_numbers():
    _, mark = mark_table(ONE_ROW, lines_of([9, 9, 9], ["10.75", 9, "9.25"]))
    assert mark.diagnosis == "sign_flipped"
    assert "from (9, 9, 9) to (10.75, 9, 9.25)" in mark.explanation


def test_no_cause_is_claimed_when_none_fits():
    (mark,) = mark_table(ONE_ROW, lines_of(["1.5", "17", "5.25"]))
    assert (mark.result, mark.diagnosis) == ("wrong", None)
    assert "w₂ = 17" in mark.explanation
    assert "w₁" not in mark.explanation


def test_a_missed_update_on_a_tie_is_put_down_to_the_tie_rule():
    (mark,) = mark_table(table_of([[1, 1]], [1], [0, 0, 0]), lines_of([0, 0, 0]))
    assert (mark.diagnosis, mark.also) == ("tie_rule", ("no_update",))


def test_a_written_output_tells_two_causes_apart():
    table = table_of([[1, 1]], [1], [0, 0, 0])
    (mark,) = mark_table(table, [Line([Fraction(0)] * 3, total=Fraction(0), output=0)])
    assert mark.diagnosis == "no_update"


def test_a_float_run_may_be_written_without_its_residue():
    table = table_of([[1]], [1], [-1, 0], rate=Fraction(1, 10), epochs=3, arithmetic="float64")
    lines = lines_of(["-0.9", "0.1"], ["-0.8", "0.2"], ["-0.7", "0.3"])
    assert {mark.result for mark in mark_table(table, lines)} == {"right"}


def test_rounding_is_allowed_under_lms_alone():
    table, lines = table_of([[1]], [1], [0, 0], rate=Fraction(1, 3)), lines_of(["0.333", "0.333"])
    assert mark_table(table, lines)[0].diagnosis == "rounded"
    assert mark_table(table.under(rule="lms"), lines)[0].result == "right"


def test_rounding_at_every_step_of_lms_is_no_slip():
    table = table_of([[3]], [1], [0, 0], rate=Fraction(1, 7), epochs=4, rule="lms")
    weights, lines = table.start, []
    for index in range(4):
        weights = [round(weight, 2) for weight in by_hand(table, index, weights)]
        lines.append(Line(weights))
    assert lines != [Line([round(w, 2) for w in line.weights]) for line in worked(table)]
    assert [mark.result for mark in mark_table(table, lines)] == ["right"] * 4


def test_answers_that_overflow_a_float_are_refused():
    table = table_of([["1e130"]], [1], [0, 0], epochs=2, rule="lms", arithmetic="float64")
    with pytest.raises(InputError, match="step 2"):
        mark_table(table, lines_of(["1e130", 0], [0, 0]))


@pytest.mark.parametrize("change", [{"tie": "on"}, {"learn_bias": False}, {"rule": "lms"}])
def test_a_table_from_another_book_is_recognised(change):
    table = table_of([[1, 1], [1, 0], [0, 1], [0, 0]], [1, 0, 0, 0], [0, 0, 0], epochs=2)
    found = other_conventions(table, worked(table.under(**change)))
    assert [each.changes for each in found] == [change]


def test_two_conventions_may_differ_at_once():
    table = table_of([[1, 1], [1, 0], [0, 1], [0, 0]], [1, 0, 0, 0], [0, 0, 0], epochs=2)
    (found,) = other_conventions(table, worked(table.under(tie="on", coding="-1/+1")))
    assert found.explanation == (
        "Your table is right if a sum of exactly 0 fires and t and y are −1 or +1."
    )


@pytest.mark.parametrize(
    ("lines", "change"),
    [
        (lines_of([1, 1, 1], [0, 0, -2]), {"update": "batch"}),
        (lines_of([0, 0, 0], [0, 0, 0], [0, 0, 0], [1, 1, 1]), {"update": "batch"}),
        (lines_of([1, 1, -1], [0, 1, 0], [0, 0, 1], [0, 0, 1]), {"threshold": True}),
    ],
)
def test_batch_updates_and_a_threshold_are_recognised(lines, change):
    table = table_of([[1, 1], [1, 0], [0, 1], [0, 0]], [1, 0, 0, 0], [0, 0, 0], epochs=2)
    assert [each.changes for each in other_conventions(table, lines)] == [change]


def test_a_right_table_and_a_hopeless_one_get_no_other_conventions():
    assert other_conventions(ONE_ROW, worked(ONE_ROW)) == []
    assert other_conventions(ONE_ROW, lines_of([9, 9, 9])) == []
