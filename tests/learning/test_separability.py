from contextlib import suppress
from fractions import Fraction as F
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from perceptron import Perceptron
from perceptron.learning.separability import Search, UndecidedError
from perceptron.learning.simplex import has_positive_solution


def find_conflict(rows, targets, tie, bias=None, seconds=60):
    biases = None if bias is None else [bias]
    return Search(rows, seconds=seconds).conflict(np.array([targets]), tie, biases)


def exact(rows):
    return np.array([[F(value) for value in row] for row in rows], object)


def corners(inputs):
    return exact(product((0, 1), repeat=inputs))


@pytest.mark.parametrize(("inputs", "separable"), [(1, 4), (2, 14), (3, 104)])
def test_counts_of_separable_functions_match_oeis_a000609(inputs, separable):
    rows, functions = corners(inputs), product((0, 1), repeat=2**inputs)
    assert sum(not find_conflict(rows, np.array(f), "off") for f in functions) == separable


def test_1882_functions_of_four_inputs_are_separable():
    # A separable function is separable with its last input held at 0, and held at 1.
    three, four = corners(3), corners(4)
    halves = [f for f in product((0, 1), repeat=8) if not find_conflict(three, np.array(f), "off")]
    functions = (np.array(low + high) for low in halves for high in halves)
    assert sum(not find_conflict(four, targets, "off") for targets in functions) == 1882


def test_at_bias_zero_or_can_be_learned_only_when_a_tie_is_off():
    found = {
        tie: find_conflict(corners(2), np.array([0, 1, 1, 1]), tie, F(0)) for tie in ("off", "on")
    }
    assert found["off"] is None
    assert found["on"].rows == (0,)


def feasible(rows, targets, tie, bias):
    """SciPy's answer for small whole numbers, where "above 0" can stand as "at least 0.001"."""
    if not len(rows):
        return True
    sides = 2 * targets - 1
    room = [0 if tie == ("on" if target else "off") else 1e-3 for target in targets]
    demands = -sides[:, None] * np.column_stack([rows, np.ones(len(rows))])
    bounds = [(None, None)] * rows.shape[1] + [(bias, bias)]
    return linprog(np.zeros(len(bounds)), demands, -np.array(room), bounds=bounds).success


@settings(max_examples=200)
@given(
    st.integers(0, 10**6),
    st.sampled_from(["off", "on", "wrong"]),
    st.sampled_from([None, -1, 0, 2]),
)
def test_a_conflict_is_real_and_no_row_of_it_can_be_spared(seed, tie, bias):
    random = np.random.RandomState(seed)
    rows = random.randint(-2, 3, (random.randint(1, 8), random.randint(1, 4)))
    targets = random.randint(0, 2, len(rows))
    conflict = find_conflict(exact(rows.tolist()), targets, tie, None if bias is None else F(bias))
    assert (conflict is None) == feasible(rows, targets, tie, bias)
    if conflict:
        chosen = list(conflict.rows)
        assert not feasible(rows[chosen], targets[chosen], tie, bias)
        assert not (
            np.array([reason.times for reason in conflict.proof])
            * (2 * targets[chosen] - 1)
            @ rows[chosen]
        ).any()
        for spared in chosen:
            rest = [row for row in chosen if row != spared]
            assert feasible(rows[rest], targets[rest], tie, bias)


def test_rows_closer_than_floats_can_tell_are_still_separable():
    rows = exact([["1"], ["1.00000000000000000001"], ["5"]])
    assert find_conflict(rows, np.array([0, 1, 1]), "off") is None
    assert find_conflict(rows, np.array([0, 1, 0]), "off").rows == (0, 1, 2)


@pytest.mark.parametrize("width", [10, 40])
def test_one_planted_row_is_found_in_a_large_table(width):
    random = np.random.RandomState(1)
    rows = random.normal(size=(5000, width))
    targets = (rows.sum(axis=1) > 0.5).astype(int)
    assert find_conflict(rows, targets, "off") is None
    planted = int(rows.sum(axis=1).argmax())
    targets[planted] = 0
    conflict = find_conflict(rows, targets, "off")
    assert planted in conflict.rows
    assert len(conflict.rows) <= width + 2
    with pytest.raises(UndecidedError):
        find_conflict(rows, targets, "off", seconds=0)


def test_one_far_off_value_does_not_hide_a_separating_plane():
    rows = np.random.RandomState(0).randint(0, 100, (400, 40)).astype(float)
    targets = (rows[:, 0] >= 50).astype(int)
    rows[0, 0], targets[0] = 10**10, 1
    assert find_conflict(rows, targets, "off") is None
    rows = np.random.RandomState(0).rand(7000, 2)
    rows[0, 0] = 10**6
    assert find_conflict(rows, (rows.sum(axis=1) > 1).astype(int), "off") is None


@pytest.mark.parametrize("width", [2, 40])
def test_a_gap_too_fine_for_floats_is_never_called_impossible(width):
    rows = np.random.RandomState(2).randint(-9, 10, (7000 if width == 2 else 300, width)) * 1.0
    targets = np.arange(len(rows)) % 2
    rows[:, 0] = rows[:, 1] + targets * 2.0**-40  # x₁ − x₂ parts them, and nothing else does
    with suppress(UndecidedError):
        assert find_conflict(rows, targets, "off") is None


@given(st.integers(0, 10**6))
def test_a_positive_solution_is_claimed_just_when_fractions_find_one(seed):
    random = np.random.RandomState(seed)
    lines, solution = random.randint(-9, 10, (3, 3)), random.randint(-1, 6, 3)
    matrix = np.vstack([np.column_stack([lines, -lines @ solution]), [0, 0, 0, 1]])
    regular = abs(np.linalg.det(lines)) > 0.5
    assert has_positive_solution(matrix.astype(object)) == (regular and min(solution) > 0)


def jointly_feasible(rows, labels, tie, biases):
    """SciPy's answer, with one inequality for each row and rival, written out plainly."""
    width, lines, room = rows.shape[1] + 1, [], []
    for row, own in zip(rows, labels, strict=True):
        for rival in set(range(3)) - {own}:
            line = np.zeros((3, width))
            line[own], line[rival] = [*-row, -1], [*row, 1]
            lines.append(line.ravel())
            room.append(-1e-3 * (tie == "wrong" or rival < own))
    bounds = [
        each for b in biases or [None] * 3 for each in [*[(None, None)] * (width - 1), (b, b)]
    ]
    return not lines or linprog(np.zeros(3 * width), lines, room, bounds=bounds).success


@settings(max_examples=200)
@given(st.integers(0, 10**6), st.sampled_from(["off", "on", "wrong"]), st.booleans())
def test_a_joint_conflict_is_real_and_no_row_of_it_can_be_spared(seed, tie, fixed):
    random = np.random.RandomState(seed)
    rows = random.randint(-3, 4, (random.randint(1, 9), random.randint(1, 3)))
    labels = random.randint(0, 3, len(rows))
    biases = random.randint(-1, 2, 3).tolist() if fixed else None
    targets = np.identity(3, int)[labels].T
    conflict = Search(exact(rows.tolist())).conflict(targets, tie, biases and [*map(F, biases)])
    assert (conflict is None) == jointly_feasible(rows, labels, tie, biases)
    if conflict:
        chosen = list(conflict.rows)
        assert not jointly_feasible(rows[chosen], labels[chosen], tie, biases)
        for rest in combinations(chosen, len(chosen) - 1):
            assert jointly_feasible(rows[list(rest)], labels[list(rest)], tie, biases)


def test_novikoffs_bound_for_and_is_51():
    # R² = 3, and the best plane is (2, 2, −3)/√17, so γ² = 1/17.
    model = Perceptron(preset="mit", epochs=20).fit(corners(2), [0, 0, 0, 1])
    assert sum(model.mistakes) <= model.verdicts[0]["bound"] == 51
    assert "bound" not in Perceptron(epochs=20).fit(corners(2), [0, 0, 0, 1]).verdicts[0]
