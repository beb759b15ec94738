"""The trainer against scikit-learn, and against the rule written out with plain loops."""

from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron as Oracle
from sklearn.linear_model import SGDClassifier

from perceptron import Perceptron


def by_hand(rows, targets, start, number, *, rule, coding, tie, update, rate, epochs, learn_bias):
    """The weights after each step, and the error and mistakes of each epoch."""
    low = 0 if coding == "0/1" else -1
    w, rate = [number(value) for value in start], number(rate)
    history, errors, mistakes = [], [], []
    for _ in range(epochs):
        total, error, wrong = [0] * len(w), 0, 0
        for row, target in zip(rows, targets, strict=True):
            x, t, a = [*map(number, row), 1], 1 if target else low, 0
            for weight, value in zip(w, x, strict=True):
                a += weight * value
            y = 1 if a > 0 else low if a < 0 else {"off": low, "on": 1, "wrong": 1 + low - t}[tie]
            wrong += y != t
            error += (t - (a if rule == "lms" else y)) ** 2
            factor = {"perceptron": t - y, "mistake": (y != t) * (2 * target - 1), "lms": t - a}[
                rule
            ]
            x[-1] = int(learn_bias)
            if update == "online":
                w = [weight + rate * factor * value for weight, value in zip(w, x, strict=True)]
                history.append(w)
            total = [so_far + factor * value for so_far, value in zip(total, x, strict=True)]
        if update == "batch":
            w = [weight + rate * change for weight, change in zip(w, total, strict=True)]
            history.append(w)
        errors.append(float(error / 2))
        mistakes.append(wrong)
    return history, errors, mistakes


conventions = st.fixed_dictionaries(
    {
        "rule": st.sampled_from(["perceptron", "mistake", "lms"]),
        "coding": st.sampled_from(["0/1", "-1/+1"]),
        "tie": st.sampled_from(["off", "on", "wrong"]),
        "update": st.sampled_from(["batch", "online"]),
        "rate": st.sampled_from([F(1), F(1, 10), F(1, 3)]),
        "epochs": st.integers(1, 4),
        "learn_bias": st.booleans(),
    }
)


@settings(max_examples=400)
@given(conventions, st.integers(1, 9), st.integers(1, 40), st.integers(0, 999), st.booleans())
def test_every_convention_matches_plain_loops_at_every_step(chosen, width, count, seed, exact):
    random = np.random.RandomState(seed)
    *rows, start = [
        [F(int(v), 10) for v in row] for row in random.randint(-3, 4, (count + 1, width + 1))
    ]
    rows, targets = [row[:-1] for row in rows], random.randint(0, 2, count).tolist()
    history, errors, mistakes = by_hand(rows, targets, start, F if exact else float, **chosen)
    arithmetic = "exact" if exact else "float64"
    model = Perceptron(weights=start[:-1], bias=start[-1], arithmetic=arithmetic, **chosen)
    model.fit(rows, [[target] for target in targets])
    assert [step["weights"][0] + step["bias"] for step in model.steps()] == history
    assert model.weights[0] + model.bias == history[-1]
    assert (model.errors, model.mistakes) == (pytest.approx(errors), mistakes)


@pytest.mark.parametrize(("seed", "noise"), [(0, 0), (1, 0.02), (2, 0.3)])
def test_online_training_matches_scikit_learn(seed, noise):
    random = np.random.RandomState(seed)
    inputs = random.normal(size=(3000, 12))
    labels = (inputs @ random.normal(size=12) > 0.3) ^ (random.rand(3000) < noise)
    ours = Perceptron(preset="scikit-learn", epochs=5).fit(inputs, labels)
    theirs = Oracle(shuffle=False, tol=None, max_iter=5).fit(inputs, labels)
    assert ours.weights == theirs.coef_.tolist()
    assert ours.bias == theirs.intercept_.tolist()
    assert ours.predict(inputs).tolist() == theirs.predict(inputs).tolist()


def test_several_classes_and_averaging_match_scikit_learn():
    random = np.random.RandomState(5)
    inputs, labels = random.normal(size=(300, 4)), random.choice(["a", "b", "c"], 300)
    ours = Perceptron(preset="scikit-learn", epochs=3, keep="averaged").fit(inputs, labels)
    rule = {"loss": "perceptron", "penalty": None, "learning_rate": "constant", "eta0": 1}
    theirs = SGDClassifier(**rule, average=True, shuffle=False, tol=None, max_iter=3)
    theirs.fit(inputs, labels)
    np.testing.assert_allclose(np.array(ours.weights, float), theirs.coef_)
    assert ours.predict(inputs).tolist() == theirs.predict(inputs).tolist()


def test_the_pocket_holds_the_best_weights_met():
    random = np.random.RandomState(4)
    inputs = random.randint(-5, 6, (40, 2))
    labels = (inputs.sum(axis=1) > 0) ^ (np.arange(40) >= 36)  # the last rows mislead it
    model = Perceptron(update="online", rate=1, keep="pocket").fit(inputs, labels)
    met = [(inputs @ step["weights"][0] + step["bias"][0] > 0) == labels for step in model.steps()]
    assert model.score(inputs, labels) == max(right.mean() for right in met) > met[-1].mean()


def test_numbers_too_long_for_machine_integers_stay_exact():
    big = 10**30
    model = Perceptron(update="online", rate="1e-20", epochs=1).fit([[big], [big + 1]], [1, 0])
    assert (model.weights, model.bias) == ([[F(-1, 10**20)]], [0])


def test_stopping_needs_an_epoch_without_mistakes_not_unchanged_weights():
    rows, online = [[0, 0], [0, 1], [1, 0], [1, 1]], {"update": "online", "tie": "on", "rate": 0.1}
    model = Perceptron(**online, epochs=50, stop_when_learned=True)
    assert len(model.fit(rows, [0, 1, 1, 0]).errors) == 50
    assert len(model.fit(rows, [0, 0, 0, 1]).errors) == 6
