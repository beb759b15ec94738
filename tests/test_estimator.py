import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from perceptron import Perceptron

ROWS = [[1, 1], [1, 0], [0, 1], [0, 0]]


def test_training_does_not_import_flask():
    code = "import sys, perceptron; perceptron.Perceptron().fit([[1]], [1])\n"
    code += "sys.exit('flask' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    "labels",
    [
        [1, 0, 0, 0],
        [1, -1, -1, -1],
        [True, False, False, False],
        ["yes", "no", "no", "no"],
        [1] * 4,
        [0] * 4,
        [-1] * 4,
        ["a"] * 4,
        [[1, 1], [0, 1], [0, 1], [0, 0]],
    ],
)
def test_predictions_come_in_the_form_that_the_targets_had(labels):
    model = Perceptron(epochs=20).fit(ROWS, labels)
    assert model.predict(ROWS).tolist() == labels
    assert model.score(ROWS, labels) == 1


def test_a_data_frame_trains_like_its_rows():
    frame = pd.DataFrame(ROWS, index=[9, 8, 7, 6]).assign(t=[1, 0, 0, 0])
    assert Perceptron().fit(frame[[0, 1]], frame.t).errors[:4] == [0.5, 1.5, 0.5, 0]


def test_a_tie_between_classes_is_no_class():
    model = Perceptron(update="online", rate=1, learn_bias=False).fit(
        [[1, 0], [0, 1], [-1, -1]], ["a", "b", "c"]
    )
    assert model.predict([[0, 0], [5, -5]]).tolist() == [None, "a"]


def test_a_random_start_is_pinned_by_its_seed():
    # With no input and no bias to learn, the start is the result. RandomState(0) draws 44, 47.
    model = Perceptron(start="random", seed=0, learn_bias=False).fit([[0, 0]], [0])
    assert [float(weight) for weight in model.weights[0] + model.bias] == [-0.06, -0.03, 0]


def test_an_impossible_verdict_names_rows_as_given_even_when_shuffled():
    model = Perceptron(shuffle=True, seed=4).fit([[0], [5], [5], [9]], [1, 1, 0, 1])
    assert model.verdicts[0]["rows"] in ([1, 2], [0, 2, 3])


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda: Perceptron(learning_rate=1), "no setting called “learning_rate”"),
        (lambda: Perceptron().fit(ROWS, [1, None, 0, 0]), "missing"),
        (
            lambda: Perceptron().fit(ROWS, [1, 0, 0, 0]).score(ROWS, [1, -1, -1, -1]),
            "-1 was not met",
        ),
        (lambda: Perceptron().predict(ROWS), "fit first"),
        (lambda: Perceptron().fit(ROWS, [1, 0]), "4 rows of inputs but 2"),
        (lambda: Perceptron().fit(np.array([[1.0], [np.nan]]), [1, 0]), "Row 2, column 1"),
        (lambda: Perceptron().fit(ROWS, [0.2, 0.4, 1, 0]), "measurements"),
        (lambda: Perceptron().fit(ROWS, [1, 0, 0, 0]).predict([[1]]), "2 inputs"),
    ],
)
def test_bad_input_raises_a_value_error_that_names_the_cause(act, cause):
    with pytest.raises(ValueError, match=cause):
        act()


def test_one_models_weights_can_start_another():
    first = Perceptron(rule="lms", rate="0.123", epochs=20).fit(ROWS, [1, 0, 0, 0])
    second = Perceptron(rule="lms", rate="0.123", weights=first.weights, bias=first.bias)
    whole = Perceptron(rule="lms", rate="0.123", epochs=30).fit(ROWS, [1, 0, 0, 0])
    assert second.fit(ROWS, [1, 0, 0, 0]).weights == whole.weights


def test_numpys_own_numbers_mean_what_they_print():
    model = Perceptron(rate=1, epochs=1).fit(np.array([[0.1, 1]], np.float32), [[np.True_]])
    assert [str(weight) for weight in model.weights[0]] == ["1/10", "1"]


def test_data_frames_are_read_as_their_rows_and_by_the_names_of_their_columns():
    inputs, targets = pd.DataFrame(ROWS, columns=["a", "b"]), pd.DataFrame([0, 1, 0, 0])
    model = Perceptron(preset="mit").fit(inputs, targets)
    assert model.score(inputs, targets) == 1
    assert model.predict(inputs[["b", "a"]]).tolist() == [[0], [1], [0], [0]]


@pytest.mark.parametrize("labels", [["a", np.nan, "b", "b"], [1, None, 0, 0], [1, np.nan, 0, 0]])
@pytest.mark.parametrize("holder", [list, pd.Series])
def test_a_missing_label_is_refused_by_its_row(labels, holder):
    with pytest.raises(ValueError, match="Row 2: the label is missing"):
        Perceptron().fit(ROWS, holder(labels))


def test_an_exact_model_stays_exact_however_many_rows_it_is_asked_about():
    model = Perceptron(weights=[np.array([3])], bias=Decimal(-1), tie="on").fit([[1]], [1])
    assert set(model.sums([[Fraction(1, 3)]] * 50_001).flat) == {0}


def test_a_refusal_can_cross_from_a_worker_process():
    with pytest.raises(ValueError, match="1 × 2") as refused:
        Perceptron(weights=[1]).fit(ROWS, [1, 0, 0, 0])
    copy = pickle.loads(pickle.dumps(refused.value))
    assert (str(copy), vars(copy)) == (str(refused.value), vars(refused.value))
