"""Which column is the label, and what becomes of the others. The small tables are made up."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron.readers.number_table import ColumnsError, read_number_table, table_text

ROWS = 40
RANDOM = np.random.RandomState(0)
KINDS = {
    "size": RANDOM.rand(ROWS).round(3),
    "mass": RANDOM.rand(ROWS).round(3),
    "count": RANDOM.randint(100, 2000, ROWS),
    "serial": RANDOM.randint(10**6, 10**8, ROWS),
    "zero": np.zeros(ROWS, int),
    "digit": np.arange(ROWS) % 10,
    "bit": RANDOM.randint(2, size=ROWS),
    "grade": RANDOM.randint(1, 3, ROWS),
    "word": RANDOM.choice(["K1", "K2", "K3"], ROWS),
    "late": RANDOM.choice(["Yes", "No"], ROWS),
    "member": RANDOM.choice(["TRUE", "FALSE"], ROWS),
    "name": [f"wagon {chr(97 + n % 26)}{n}" for n in range(ROWS)],
}


def table(kinds, header=None):
    frame = pd.DataFrame({at: KINDS[kind] for at, kind in enumerate(kinds.split())})
    return frame.to_csv(index=False, header=header.split() if header else False)


@pytest.mark.parametrize(
    ("kinds", "header", "label", "inputs", "rivals"),
    [
        ("size mass bit", None, 2, (0, 1), ()),
        ("digit count count zero", None, 0, (1, 2, 3), ()),
        ("word count word grade", None, 3, (0, 1, 2), (3, 0)),
        ("serial word size mass", None, 1, (2, 3), ()),
        ("count size bit", None, 2, (0, 1), ()),
        ("grade size mass count", None, 0, (1, 2, 3), ()),
        ("bit size mass name", "a b c d", 0, (1, 2), ()),
        ("bit size grade", "y x0 x1", 0, (1, 2), ()),
        ("bit bit bit", "x y z", 2, (0, 1), ()),
        ("late member size mass", "a b c d", 0, (1, 2, 3), (0, 1, 3)),
        ("size word count", "area district price", 2, (0, 1), (2, 1)),
        ("size word count", None, 1, (0, 2), (1, 2)),
        ("word word late", "sky wind walk", 2, (0, 1), ()),
        ("size word bit", "a Species b", 1, (0, 2), ()),
        ("bit word size", "survived class age", 0, (1, 2), (0, 1)),
        ("zero size bit", "label a b", 2, (0, 1), ()),
        ("size bit serial", "a b patient_id", 1, (0,), ()),
    ],
)
def test_the_label_is_named_or_last_or_first(kinds, header, label, inputs, rivals):
    found = read_number_table(table(kinds, header))
    assert (found.label_column, found.input_columns, found.rivals) == (label, inputs, rivals)
    assert (found.has_header, len(found.labels)) == (bool(header), ROWS)


@pytest.mark.parametrize(
    ("kinds", "rivals"), [("size word late mass", [1, 2, 3]), ("size zero", [])]
)
def test_a_label_that_cannot_be_told_is_asked_for(kinds, rivals):
    with pytest.raises(ColumnsError, match="Choose the column to predict") as refusal:
        read_number_table(table(kinds))
    assert (refusal.value.field, refusal.value.rivals) == ("label_column", rivals)


@pytest.mark.parametrize("kind", ["mass", "count"])
def test_measurements_as_the_label_are_values(kind):
    found = read_number_table(table(f"size {kind}"))
    assert (found.classes, list(map(float, found.values))) == ((), KINDS[kind].tolist())


def test_the_kind_of_label_can_be_chosen():
    assert read_number_table(table("size grade"), label_kind="values").values == [*KINDS["grade"]]
    assert read_number_table("1,0.2\n2,0.7\n3,1.4", label_kind="classes").labels.tolist() == [
        0,
        1,
        2,
    ]


def test_given_classes_keep_their_order_even_with_no_row():
    found = read_number_table("1,Dog\n2,cat\n3,emu", classes=["cat", "ox", "dog"])
    assert (found.classes, found.labels.tolist()) == (("cat", "ox", "dog", "emu"), [2, 0, 3])


def test_yes_and_no_are_one_input_and_other_words_one_each():
    found = read_number_table("fur,sky,c\nTRUE,grey,a\nfalse,Clear,b\nTrue,clear,a\nFALSE,grey,b")
    assert found.input_names == ["fur", "sky = Clear", "sky = grey"]
    assert found.inputs == [[1, 0, 1], [0, 1, 0], [1, 1, 0], [0, 0, 1]]


def test_codes_can_be_read_as_words_and_words_left_out():
    text = table("grade word size bit", "g w s label")
    assert read_number_table(text, word_columns=[0]).input_names == ["g = 1", "g = 2", "s"]
    assert read_number_table(text, word_columns=[]).input_names == ["g", "s"]


def test_a_column_that_gives_the_label_away_is_left_out():
    rows = (f"{n % 2},{n / 7:.2f},{'yes' if n % 2 else 'no'}" for n in range(100))
    found = read_number_table("survived,age,alive\n" + "\n".join(rows))
    assert [(n.reason, n.examples) for n in found.skipped] == [
        ("column that repeats the label", ("alive",))
    ]


@pytest.mark.parametrize("mark", ["", "NA", "?", "nan", "N/A", "-"])
def test_rows_with_a_missing_value_are_listed_with_the_column_most_to_blame(mark):
    found = read_number_table("a,b,c\n1,_,0\n2,3,1\n4,_,1\n_,5,0\n6,7,0\n8,9,".replace("_", mark))
    assert found.inputs == [[2, 3], [6, 7]]
    assert found.skipped[0].examples == ("row 2", "row 4", "row 5", "row 7")
    assert found.gaps is None
    assert read_number_table(f"1,{mark},0\n2,3,1\n4,{mark},1\n5,6,0").gaps == (1, 2)


@given(
    st.lists(st.sampled_from(["size", "mass", "word", "bit", "grade"]), min_size=1, max_size=4),
    st.lists(st.tuples(st.integers(0, ROWS - 1), st.integers(0, 4)), max_size=6),
    st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("|", ".")]),
    st.sampled_from(["", "NA"]),
)
def test_inputs_are_what_pandas_makes_of_the_table(kinds, holes, marks, missing):
    frame = pd.read_csv(io.StringIO(table(" ".join([*kinds, "late"]))), header=None)
    frame.columns = [*"abcd"[: len(kinds)], "label"]
    for row, column in holes:
        name = frame.columns[column % frame.shape[1]]
        frame[name] = frame[name].mask(frame.index == row)
    found = read_number_table(
        frame.to_csv(sep=marks[0], decimal=marks[1], na_rep=missing, index=False)
    )
    whole = frame.dropna()
    each = [pd.get_dummies(whole[[name]], prefix_sep=" = ") for name in frame.columns[:-1]]
    expected = pd.concat(each, axis=1)
    assert found.input_names == list(expected.columns)
    assert np.array_equal(np.array(found.inputs, float), expected.to_numpy(float))
    assert found.labels.tolist() == (whole.label == "Yes").tolist()


@pytest.mark.parametrize(
    ("name", "label", "rows", "inputs"),
    [
        ("iris.data", 4, 150, 4),
        ("wdbc.data", 1, 569, 30),
        ("wine.data", 0, 178, 13),
        ("spambase.data", 57, 4601, 57),
        ("penguins.csv", 0, 333, 10),
        ("titanic.csv", 0, 712, 21),
        ("Heart.csv", 14, 297, 18),
        ("auto-mpg.tsv", 0, 392, 7),
        ("PlayTennis.csv", 4, 13, 10),
        ("weather.numeric.arff", 4, 14, 6),
        ("mnist_train_100.csv", 0, 100, 784),
        ("cs229-ds5_train.csv", 0, 200, 2),
        ("ex2data1.txt", 2, 100, 2),
        ("hw1_15_train.dat", 4, 400, 4),
    ],
)
def test_public_tables_are_read_on_their_published_labels(corpus, name, label, rows, inputs):
    found = read_number_table(table_text(name, corpus(f"tables/{name}").read_bytes()))
    assert (found.label_column, np.shape(found.inputs)) == (label, (rows, inputs))


def test_a_surveys_questions_are_a_header():
    header = "How many hours do you study a week?,Did you pass the exam this term?\n"
    assert read_number_table(header + table("count late")).has_header


def test_words_among_codes_do_not_make_a_row_a_header():
    found = read_number_table("5more,more,bad\n2,4,ok\n3,2,bad\n4,more,ok\n5more,4,ok\n2,2,bad")
    assert (found.has_header, len(found.labels)) == (False, 6)
