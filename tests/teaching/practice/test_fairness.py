"""The marker never blames something that the student got right, in any kind of question."""

import random
import re
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron.lab.practice_requests import PlanRequest
from perceptron.limits import DEFAULT_LIMITS
from perceptron.teaching.practice.sets import MAKERS, exercise

# The part of a step that each diagnosis says is wrong.
BLAMED = {
    **dict.fromkeys(
        ["bias_not_in_sum", "bias_subtracted", "minus_times_minus", "inputs_as_ones"], "a"
    ),
    **dict.fromkeys(["output_reversed", "tie_rule"], "y"),
    **dict.fromkeys(
        ["bias_not_updated", "bias_sign_flipped", "bias_rate_omitted", "bias_per_input"], "b"
    ),
    **dict.fromkeys(
        ["weights_not_updated", "inputs_ignored", "weights_swapped", "repeats_ignored"], "w"
    ),
}
AND_BY_LMS = {"logic": "A and B", "rule": "lms", "rate": "0.01"}

plans = st.fixed_dictionaries(
    {"seed": st.integers(0, 10**6), "kinds": st.sampled_from([[kind] for kind in MAKERS])},
    optional={
        "rule": st.just("mistake"),
        "coding": st.just("-1/+1"),
        "tie": st.sampled_from(["on", "wrong"]),
        "rate": st.sampled_from(["0.5", "0.01"]),
        "learn_bias": st.just(False),
    },
) | st.fixed_dictionaries(
    {
        "seed": st.integers(0, 10**6),
        "experiment": st.sampled_from(
            [
                AND_BY_LMS | change
                for change in (
                    {},
                    {"rule": "hebb", "coding": "-1/+1"},
                    {"rule": "logistic"},
                    {"rule": "mistake", "margin": "0.02"},
                )
            ]
        ),
    }
)


def question_of(plan, student="Ada"):
    return exercise(PlanRequest(**plan).plan(DEFAULT_LIMITS), student, 0)


def solution_of(question):
    return {box: Fraction(to) for part in question.solution() for box, to in part.answer.items()}


@settings(max_examples=600)
@given(plans, st.integers(0, 10**6))
def test_only_a_box_that_was_changed_is_ever_blamed(plan, seed):
    question, pick = question_of(plan), random.Random(seed)
    answer = solution_of(question)
    assert question.review(answer).solved
    box = pick.choice(sorted(answer))
    answer[box] = pick.choice(
        [1 - answer[box], -answer[box] - 1, answer[box] + 1, answer[box] * 2 + 3]
    )
    column, _, step = box.partition("_")
    marks = question.review(answer).marks
    if question.kind == "gate":  # any weights that work are right, so a fault must be a real one
        for row in re.findall(r"On row \((\d), (\d)\)", marks[0].explanation):
            x1, x2 = map(int, row)
            total = answer["w1"] * x1 + answer["w2"] * x2 + answer["b"]
            assert total == 0 or (total > 0) != question.table.targets[2 * x1 + x2]
        return
    place = (
        int(step) - 1 if question.kind in ("table", "email") else int(box not in ("a", "separable"))
    )
    assert {mark.result for mark in marks[:place]} <= {"right"}
    # What comes after is the true solution still, so it cannot be wrong either.
    assert {mark.result for mark in marks[place + 1 :]} <= {"right"}
    for mark in marks[place : place + 1]:
        assert BLAMED.get(mark.diagnosis, column[0]) == column[0], mark
        assert column == "a" or "The sum is not" not in mark.explanation
        if mark.explanation.startswith("No mistake that we know"):
            assert set(re.findall(r"\b(w|b)\S* = ", mark.explanation)) == {column[0]}


def test_a_right_sum_is_not_blamed_for_a_wrong_output():
    for student in range(44):
        question = question_of({}, str(student))
        answer = solution_of(question)
        first, second = question.review(answer | {"y": 1 - answer["y"]}).marks
        assert (first.result, second.result) == ("right", "wrong")
        assert second.diagnosis == ("output_reversed" if answer["a"] else "tie_rule")


@pytest.mark.parametrize("places", [2, 3, 4, 5])
@pytest.mark.parametrize("student", ["", "Ada", "Grace"])
def test_rounded_lms_answers_are_right(student, places):
    question = question_of({"experiment": AND_BY_LMS}, student)
    assert question.review(
        {box: round(to, places) for box, to in solution_of(question).items()}
    ).solved


def test_the_places_that_an_lms_question_asks_for_show_every_update():
    question = question_of({"experiment": AND_BY_LMS}, "")
    (places,) = map(int, re.findall(r"round to (\d+) decimal", " ".join(question.conventions)))
    for step in question.table.steps():
        assert not step.difference or round(step.after[-1], places) != round(
            step.before[-1], places
        )


def test_a_right_rounded_sum_is_not_blamed_for_the_weights_after_it():
    question = question_of({"experiment": AND_BY_LMS | {"weights": ["0.1234", "0.4"]}}, "")
    answer = {box: round(to, 3) for box, to in solution_of(question).items()}
    mark = next(
        mark for mark in question.review(answer | {"b_2": 7}).marks if mark.result == "wrong"
    )
    assert mark.explanation.startswith("No mistake that we know gives b = 7.")


def test_a_word_counted_once_in_an_update_is_named():
    named = 0
    for student in range(40):
        question = question_of({"kinds": ["email"]}, str(student))
        for step in (step for step in question.table.steps() if step.difference and 2 in step.x):
            twice = f"w{step.x.tolist().index(2) + 1}_{step.index + 1}"
            answer = solution_of(question)
            answer[twice] -= step.difference
            assert question.review(answer).marks[step.index].diagnosis == "repeats_ignored"
            named += 1
    assert named > 15


def test_the_key_lists_every_conflict_that_is_marked_right():
    several = 0
    for student in range(30):
        question = question_of({"kinds": ["separable"]}, str(student))
        right = [
            rows
            for size in range(2, 7)
            for rows in combinations(range(1, 7), size)
            if question.review({"separable": 0, **{f"row_{row}": 1 for row in rows}}).solved
        ]
        listed = re.findall(r"rows ((?:\d, )+\d and \d)", question.solution()[0].working)
        assert sorted(tuple(map(int, re.findall(r"\d", each))) for each in listed) == sorted(right)
        several += len(right) > 1
    assert several > 5
