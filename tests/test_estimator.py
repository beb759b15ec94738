import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from scipy.sparse import csr_array
from sklearn.base import clone
from sklearn.datasets import load_digits, load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from perceptron import Perceptron

ROWS = [[1, 1], [1, 0], [0, 1], [0, 0]]
WITH_NAN = np.where(np.arange(18_000) == 15_999, np.nan, 2.5).reshape(-1, 2)
IRIS = load_iris(return_X_y=True)


def test_a_gate_needs_neither_flask_nor_the_compiler():
    code = "import sys, perceptron; perceptron.Perceptron().fit([[1]], [1])\n"
    code += "sys.exit('flask' in sys.modules or 'numba' in sys.modules)"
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


def test_a_tie_between_classes_goes_to_the_first():
    model = Perceptron(update="online", rate=1, learn_bias=False).fit(
        [[1, 0], [0, 1], [-1, -1]], ["a", "b", "c"]
    )
    assert model.predict([[0, 0], [5, -5]]).tolist() == ["a", "a"]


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
        (lambda: Perceptron(rate=0).fit(ROWS, [1, 0, 0, 0]), "more than 0"),
        (lambda: Perceptron().fit(WITH_NAN, np.arange(9000) % 2), "Row 8,?000, column 2"),
        (lambda: Perceptron(preset="mit").fit(WITH_NAN, np.arange(9000) % 2), "Row 8,?000"),
        (lambda: Perceptron().fit(ROWS, [1, 0, 0, 0]).predict(WITH_NAN), "Row 8,?000"),
        (lambda: Perceptron().partial_fit(ROWS, [1, 0, 0, 5], classes=[0, 1]), "label 5"),
        (lambda: Perceptron().fit(ROWS, [1, None, 0, 0]), "missing"),
        (lambda: Perceptron().partial_fit([[2, 70]], [1], classes=[0, 1]), "fixes the scaling"),
        (lambda: Perceptron().predict(ROWS), "fit first"),
        (lambda: Perceptron().fit(ROWS, [1, 0]), "4 rows of inputs but 2"),
        (lambda: Perceptron().fit(np.array([[1.0], [np.nan]]), [1, 0]), "Row 2, column 1"),
        (lambda: Perceptron().fit(ROWS, [0.2, 0.4, 1, 0]), "measurements"),
        (lambda: Perceptron().fit(ROWS, [1, 0, 0, 0]).predict([[1]]), "expecting 2 features"),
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
    model = Perceptron(rate=1, epochs=1, update="batch").fit(
        np.array([[0.1, 1]], np.float32), [[np.True_]]
    )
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


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("settings", [{}, {"preset": "scikit-learn"}, {"preset": "cs188"}])
def test_it_passes_scikit_learns_own_checks(settings):
    results = check_estimator(Perceptron(**settings), on_fail=None)
    assert [each["check_name"] for each in results if each["status"] == "failed"] == []
    assert sum(each["status"] == "passed" for each in results) > 50


def test_it_works_in_a_pipeline_a_cross_validation_and_a_grid_search():
    assert cross_val_score(make_pipeline(StandardScaler(), Perceptron()), *IRIS).mean() > 0.9
    grid = {"epochs": np.array([1, 20]), "preset": ["default", "practical"], "margin": [0, 0.5]}
    assert GridSearchCV(Perceptron(), grid).fit(*IRIS).best_params_["preset"] == "practical"


def test_fitting_leaves_the_keywords_as_they_were_given():
    model = Perceptron(weights=[1, 1], rate=1).fit(ROWS, [0, 1, 0, 0])
    assert model.weights != [[1, 1]]
    assert repr(model) == repr(clone(model)) == "Perceptron(rate=1, weights=[1, 1])"


def test_the_coefficients_are_in_the_inputs_own_units():
    inputs, species = IRIS[0] * [1, 1000, 0.01, 1] + 7, IRIS[1]
    model = Perceptron().fit(inputs, species)
    sums = inputs @ model.coef_.T + model.intercept_
    np.testing.assert_allclose(model.decision_function(inputs), sums, atol=1e-9)
    assert (model.weights, model.bias) == (model.coef_.tolist(), model.intercept_.tolist())


@pytest.mark.parametrize("preset", ["practical", "scikit-learn", "cs188"])
def test_sparse_rows_train_as_dense_ones_do(preset):
    pixels, digits = load_digits(return_X_y=True)
    dense, sparse = (Perceptron(preset=preset).fit(x, digits) for x in (pixels, csr_array(pixels)))
    np.testing.assert_allclose(sparse.coef_, dense.coef_, atol=1e-9)
    assert sparse.predict(csr_array(pixels)).tolist() == dense.predict(pixels).tolist()


@pytest.mark.parametrize("preset", ["practical", "scikit-learn"])
def test_three_partial_fits_are_three_epochs(preset):
    whole, parts = Perceptron(preset=preset, epochs=3).fit(*IRIS), Perceptron(preset=preset)
    for _ in range(3):
        parts.partial_fit(*IRIS)
    np.testing.assert_allclose(parts.coef_, whole.coef_)
    assert parts.mistakes == whole.mistakes


def test_partial_fit_can_meet_one_row_at_a_time():
    whole, parts = Perceptron(preset="cs188", epochs=1).fit(*IRIS), Perceptron(preset="cs188")
    for row, label in zip(*IRIS, strict=True):
        parts.partial_fit([row], [label], classes=[0, 1, 2])
    assert (parts.weights, parts.bias) == (whole.weights, whole.bias)


def test_a_pickle_holds_the_model_and_not_its_rows():
    inputs = np.random.RandomState(0).normal(size=(20_000, 5))
    model = Perceptron().fit(inputs, inputs[:, 0] > 0)
    pickled = pickle.dumps(model)
    copy = pickle.loads(pickled)
    assert len(pickled) < 5_000
    assert (copy.weights, copy.errors) == (model.weights, model.errors)
    assert (copy.predict(inputs) == model.predict(inputs)).all()
    with pytest.raises(ValueError, match="no training rows"):
        copy.plot()


def test_rows_changed_after_fitting_are_not_passed_off_as_the_run():
    inputs = np.random.RandomState(0).normal(size=(9_000, 2))
    model = Perceptron(preset="mit").fit(inputs, inputs[:, 0] > 0)
    inputs *= 2
    with pytest.raises(ValueError, match="changed since"):
        next(model.steps())


def test_plot_gives_plotlys_figures_of_the_run():
    model = Perceptron().fit(ROWS, [1, 0, 0, 0])
    figures = model.plot()
    assert {name: type(each) for name, each in figures.items()} == dict.fromkeys(
        ["errors", "weights", "boundary"], go.Figure
    )
    assert list(figures["errors"].data[0].y) == model.errors


def test_labels_held_as_objects_can_be_scored():
    labels = np.array([1, 0, 0, 0], object)
    assert Perceptron().fit(ROWS, labels).score(ROWS, labels) == 1


def test_a_refused_fit_leaves_an_unfitted_model_not_a_mixed_one():
    model = Perceptron().fit(ROWS, [1, 0, 0, 0])
    with pytest.raises(ValueError, match="rows"):
        model.fit([[1, 2, 3]], [1, 0])
    with pytest.raises(ValueError, match="fit first"):
        model.predict(ROWS)
