"""The trainer against scikit-learn, and against the rule written out with plain loops."""

from fractions import Fraction as F
from functools import reduce
from operator import add, mul
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import Perceptron as Oracle
from sklearn.linear_model import SGDClassifier

from perceptron import Perceptron
from perceptron.learning import compiling, problem


def outputs_by_hand(sums, fires, low, margin, tie, joint):
    if joint:
        true = fires.index(1)
        sums = [a - margin * (j == true) for j, a in enumerate(sums)]
        best = [j for j, a in enumerate(sums) if a == max(sums)]
        winner = next((j for j in best if j != true), true) if tie == "wrong" else best[0]
        return [1 if j == winner else low for j in range(len(sums))]
    sums = [a - margin if should else a + margin for a, should in zip(sums, fires, strict=True)]
    return [
        1 if a > 0 else low if a < 0 else {"off": low, "on": 1, "wrong": low if should else 1}[tie]
        for a, should in zip(sums, fires, strict=True)
    ]


def by_hand(rows, targets, start, number, chosen):
    """The weights after each step, the error of each epoch, and each row's mistakes."""
    low, rule = 0 if chosen["coding"] == "0/1" else -1, chosen["rule"]
    joint, online = chosen["multiclass"] == "joint", chosen["update"] == "online"
    rate, margin = number(chosen["rate"]), number(chosen["margin"])
    weights = [[number(value) for value in row] for row in start]
    history, errors, alpha = [], [], np.zeros((len(start), len(rows)), int)
    for _ in range(chosen["epochs"]):
        totals, error = [[0] * len(w) for w in weights], 0
        for at, (row, fires) in enumerate(zip(rows, targets, strict=True)):
            x = [*map(number, row), 1]
            sums = [reduce(add, map(mul, w, x)) for w in weights]
            outputs = outputs_by_hand(sums, fires, low, margin, chosen["tie"], joint)
            x[-1], weights = int(chosen["learn_bias"]), list(weights)
            for j, (a, y, should) in enumerate(zip(sums, outputs, fires, strict=True)):
                t, smooth = 1 if should else low, should - expit(float(a))
                alpha[j, at] += y != t and (should or not joint)
                error += {"lms": t - a, "logistic": smooth}.get(rule, t - y) ** 2
                factor = {
                    "perceptron": t - y,
                    "mistake": (y != t) * (2 * should - 1),
                    "lms": t - a,
                    "hebb": t,
                    "logistic": smooth,
                }["mistake" if joint else rule]
                if online:
                    weights[j] = [w + rate * factor * v for w, v in zip(weights[j], x, strict=True)]
                totals[j] = [so_far + factor * v for so_far, v in zip(totals[j], x, strict=True)]
            history += [weights] * online
        if not online:
            weights = (np.array(weights) + rate * np.array(totals)).tolist()
            history.append(weights)
        errors.append(float(error / 2))
    return history, errors, alpha.tolist()


def wrong_rows(weights, rows, targets, number, tie, joint):
    sums = ([reduce(add, map(mul, w, [*map(number, row), 1])) for w in weights] for row in rows)
    return sum(
        outputs_by_hand(a, t, 0, 0, tie, joint) != t for a, t in zip(sums, targets, strict=True)
    )


conventions = st.fixed_dictionaries(
    {
        "rule": st.sampled_from(["perceptron", "mistake", "lms", "hebb", "logistic"]),
        "coding": st.sampled_from(["0/1", "-1/+1"]),
        "tie": st.sampled_from(["off", "on", "wrong"]),
        "update": st.sampled_from(["batch", "online"]),
        "rate": st.sampled_from([F(1), F(1, 10), F(1, 3)]),
        "margin": st.sampled_from([F(0), F(0), F(1, 10), F(1)]),
        "multiclass": st.sampled_from(["independent", "joint"]),
        "epochs": st.integers(1, 4),
        "learn_bias": st.booleans(),
        "arithmetic": st.sampled_from(["exact", "float64"]),
        "keep": st.sampled_from(["last", "pocket", "averaged"]),
    }
)


@pytest.mark.parametrize("small_work", [0, 10**9], ids=["compiled", "uncompiled"])
@settings(max_examples=300)
@given(conventions, st.integers(1, 6), st.integers(1, 20), st.integers(0, 999))
def test_every_convention_matches_plain_loops_at_every_step(small_work, chosen, width, count, seed):
    joint, random = chosen["multiclass"] == "joint", np.random.RandomState(seed)
    if joint and chosen["rule"] != "mistake":
        chosen["rule"] = "perceptron"
    if chosen["rule"] == "logistic":  # e to a power has a last digit of its own in each library
        chosen |= {"arithmetic": "float64", "keep": "last", "margin": F(1, 7)}
    number, outputs = F if chosen["arithmetic"] == "exact" else float, random.randint(1, 4) + joint
    rows, start = (
        [[F(int(v), 10) for v in row] for row in random.randint(-3, 4, shape)]
        for shape in ((count, width), (outputs, width + 1))
    )
    targets = random.randint(0, 2, (count, outputs)).tolist()
    if joint:
        targets = np.identity(outputs, int)[random.randint(0, outputs, count)].tolist()
    history, errors, alpha = by_hand(rows, targets, start, number, chosen)

    model = Perceptron(weights=[w[:-1] for w in start], bias=[w[-1] for w in start], **chosen)
    with patch.object(problem, "SMALL_WORK", small_work), patch.object(compiling, "_ready", {}):
        model.fit(rows, targets)
        met = [np.column_stack([step["weights"], step["bias"]]).tolist() for step in model.steps()]
        assert (model.errors, model.alpha) == (pytest.approx(errors), alpha)
    kept = np.column_stack([model.weights, model.bias])
    if chosen["rule"] == "logistic":
        np.testing.assert_allclose(met, history, atol=1e-12)
        return
    assert met == history
    if chosen["keep"] == "last":
        assert kept.tolist() == history[-1]
    elif chosen["keep"] == "averaged":
        mean = np.sum(history, axis=0) / len(history)
        assert kept.tolist() == mean.tolist() if number is F else np.allclose(kept, mean)
    for part in [slice(None)] if joint else [slice(j, j + 1) for j in range(outputs)]:
        wanted = [row[part] for row in targets]
        candidates = [[[*map(number, w)] for w in each[part]] for each in [start, *history]]
        best = min(
            candidates, key=lambda w: wrong_rows(w, rows, wanted, number, chosen["tie"], joint)
        )
        assert chosen["keep"] != "pocket" or kept[part].tolist() == best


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


def test_the_logistic_rule_matches_scikit_learn():
    random = np.random.RandomState(3)
    inputs = random.normal(size=(500, 5))
    labels = inputs.sum(axis=1) + random.normal(size=500) > 0
    ours = Perceptron(rule="logistic", update="online", rate=0.1).fit(inputs, labels)
    rule = {"loss": "log_loss", "penalty": None, "learning_rate": "constant", "eta0": 0.1}
    theirs = SGDClassifier(**rule, shuffle=False, tol=None, max_iter=10).fit(inputs, labels)
    np.testing.assert_allclose(ours.coef_, theirs.coef_)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_)


def test_leaving_out_the_zeros_of_a_large_table_changes_no_weight():
    random = np.random.RandomState(6)
    inputs = random.normal(size=(3000, 100)) * (random.rand(3000, 100) < 0.1)
    labels = random.randint(0, 4, 3000)
    ours = Perceptron(preset="scikit-learn").fit(inputs, labels)
    theirs = Oracle(shuffle=False, tol=None, max_iter=10).fit(inputs, labels)
    assert ours.weights == theirs.coef_.tolist()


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
