import io
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers import number_table
from perceptron.readers.number_table import ColumnsError, TableFormat, read_number_table, table_text

INPUTS = [[Fraction(1, 2), 1], [-2, Fraction(5, 4)], [3, 1200]]
CLEAN = "x,y,label\n0.5,1,yes\n-2,1.25,no\n3,1200,yes\n"

FORMS = {
    "clean": CLEAN,
    "no header": "0.5,1,yes\n-2,1.25,no\n3,1200,yes",
    "semicolons": "x;y;label\n0,5;1;yes\n-2;1,25;no\n3;1200;yes",
    "semicolons and no header": "0,5; 1; 1\n-2,0; 1,25; 0\n3,0; 1200; 1",
    "a comma before three decimals": "0,5;1,000;1\n-2;1,250;0\n3;1.200,0;1",
    "thousands": 'x,y,c\n.5,1,1\n-2,1.25,0\n3,"1,200.0",1',
    "tabs": "sepal length\tsepal width\tclass\n0.5\t1\t+1\n-2\t1.25\t−1\n3\t1200\t1.0\n",
    "spaces": "  x   y  label\n 0.5   1  TRUE\n−2  5/4  false\n 3  1.2e3  True\n",
    "spaces and decimal commas": "0,5 1 1\n-2 1,25 0\n3 1200 1",
    "commas and spaces": "1/2, 1, spam\n-2, 1.25, ham\n3 , 1200 , Spam ",
    "points": "(0.5, 1) 1\n(-2,1.25) → 0\n(3, 1200), 1",
    "brackets": "[[0.5, 1, 1],\n [-2, 1.25, 0],\n [3, 1200, 1]]",
    "a list on one line": "[[0.5, 1, 1], [-2, 1.25, 0], [3, 1200, 1]]",
    "NumPy": "X = np.array([[0.5, 1, 1],\n [-2, 1.25, 0],\n [3, 1200, 1]])",
    "MATLAB": "[0.5 1 1; -2 1.25 0; 3 1200 1]",
    "R's row names": '"a" "b" "c"\n"1" 0.5 1 "yes"\n"2" -2 1.25 "no"\n"3" 3 1200 "yes"',
    "a doubled tab": "0.5\t1\t1\n-2\t\t1.25\t0\n3\t1200\t1",
    "tuples on one line": "[(0.5, 1, 1), (-2, 1.25, 0), (3, 1200, 1)]",
    "spaces, then a tab": "0.5 1\t1\n-2 1.25\t-1\n3 1200\t1",
    "years above yes and no": "2023,2024,passed\n0.5,1,yes\n-2,1.25,no\n3,1200,yes",
    "numbered columns": "0,1,2\n0.5,1,1\n-2,1.25,0\n3,1200,1",
    "units": 'x,y,c\n0.5%,$1,1\n-2%,$1.25,0\n3%,"$1,200",1',
    "a footnote": CLEAN + "Source: made up\n",
    "details above": "Exported,Monday\nRows,3\n\n" + CLEAN,
    "two header rows": "inputs,,result\n" + CLEAN,
    "fenced": f"```csv\n{CLEAN}```",
    "markdown": "| x | y | c |\r\n|:-:|--:|-|\r\n| 0.5 | 1 | 1 |\n| -2 | 1.25 | 0 |\r\n|3|1200|1|",
    "points between semicolons": "x;þýð;c\n0.5;1.000;1\n-2;1.25;0\n3;1200;1",
    "arff": "% made up\n@RELATION r\n@attribute x real\n@attribute 'y 2' numeric\n"
    "@attribute c {yes, no}\n@data\n0.5, 1, yes\n-2,1.25,no\n3,1200,yes\n",
    "libsvm": "+1 1:0.5 2:1\n-1 1:-2 2:1.25\n+1 1:3 2:1200\n",
    "json": '[{"a": 0.5, "b": 1, "c": true}, {"a": -2, "b": 1.25, "c": false},'
    '{"a": 3, "b": 1200, "c": true}]',
    "label first": "yes,0.5,1\nno,-2,1.25\nyes,3,1200",
    "label named": "class,x,y\n1,0.5,1\n0,-2,1.25\n1,3,1200",
    "years as names": "2023,2024,label\n0.5,1,yes\n-2,1.25,no\n3,1200,yes",
    "no-break space in thousands": "0,5;1;1\n-2;1,25;0\n3;1\u00a0200;1",
    "index": ",x,y,c\n0,0.5,1,1\n1,-2,1.25,0\n2,3,1200,1",
    "names": "name,x,y,c\nAnn,0.5,1,1\nBob,-2,1.25,0\nCy,3,1200,1",
    "title": "Results for 2024, term 1\n\n" + CLEAN,
    "padded title": "Results,,\n,,\n" + CLEAN,
    "comment": "# my points\n0.5 1 1\n-2 1.25 0\n3 1200 1",
    "trailing commas": "0.5,1,1,\n-2,1.25,0,\n3,1200,1",
    "empty rows": "\n" + CLEAN.replace("\n", "\r\n\r\n"),
}


@pytest.fixture(params=[number_table.EXACT_CELLS, 0], ids=["exact", "floats"])
def exact_or_in_floats(request, monkeypatch):
    monkeypatch.setattr(number_table, "EXACT_CELLS", request.param)


@pytest.mark.usefixtures("exact_or_in_floats")
@pytest.mark.parametrize("form", FORMS)
def test_rows_give_the_same_numbers_however_they_are_typed(form):
    table = read_number_table(FORMS[form])
    assert [list(row) for row in table.inputs] == INPUTS
    assert table.labels.tolist() == [1, 0, 1]


@pytest.mark.parametrize("form", FORMS)
def test_the_format_that_was_reported_reads_the_same(form):
    table = read_number_table(FORMS[form])
    again = read_number_table(FORMS[form], table_format=table.sheet.format)
    assert None not in vars(table.sheet.format).values()
    assert (again.inputs, again.classes, again.columns) == (INPUTS, table.classes, table.columns)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_is_read_in_the_encodings_that_spreadsheets_save(encoding):
    table = read_number_table(table_text("t.csv", CLEAN.replace("x", "µm").encode(encoding)))
    assert (table.columns, table.inputs) == (("µm", "y", "label"), INPUTS)


def test_a_workbook_keeps_its_row_numbers_and_shown_digits(workbook):
    rows = [["Results"], [], [None, "x", "y"], [None, 0.1 + 0.2, True], [None, 2, False]]
    table = read_number_table(table_text("t.xlsx", workbook(Notes=[["Hello"]], Data=rows)))
    assert (table.inputs, table.classes) == ([[Fraction(3, 10)], [2]], ("False", "True"))
    with pytest.raises(InputError, match=r"Row 6, column 2.*#DIV/0!"):
        read_number_table(table_text("t.xlsx", workbook(Data=[*rows, [None, "#DIV/0!", True]])))


def test_a_workbook_with_two_tables_is_refused(workbook):
    with pytest.raises(InputError, match="“A” and “B” both hold tables"):
        table_text("t.xlsx", workbook(A=[[1, 0]] * 4, B=[[1, 0]] * 3))


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("1 0 1.0", ("0", "1")),
        ("+1 −1", ("-1", "1")),
        ("Yes no YES", ("no", "Yes")),
        ("spam ham", ("ham", "spam")),
        ("dog cat dog", ("dog", "cat")),
        ("class1 class2", ("class1", "class2")),
        ("10 2 1 2", ("1", "2", "10")),
        ("b c a", ("b", "c", "a")),
        ("yes", ("yes",)),
    ],
)
def test_classes_come_in_order_with_the_negative_one_first(labels, classes):
    table = read_number_table("\n".join(f"0.5,{label}" for label in labels.split()))
    assert (table.classes, len(table.labels)) == (classes, len(labels.split()))


def test_what_is_left_out_is_reported():
    table = read_number_table("Title\nid,name,x,c\n1,Ann,0.5,a\n\n2,Bob,2,b\n")
    assert {note.reason.split(",")[0]: note.examples for note in table.skipped} == {
        "title above the table": ("row 1",),
        "empty row": ("row 4",),
        "column of row numbers or ids": ("id",),
        "column of text": ("name",),
    }


@pytest.mark.parametrize("labels", [("cat", "dog"), ("0", "1")])
def test_a_remark_that_never_varies_is_not_taken_for_the_label(labels):
    table = read_number_table("a,b,kind,note\n2,3,{0},ok\n4,5,{1},ok\n6,7,{1},ok".format(*labels))
    assert (table.classes, table.input_columns) == (labels, (0, 1))


def test_a_long_count_is_an_id_but_a_short_or_lone_one_is_an_input():
    def inputs(row, count):
        return read_number_table(
            "\n".join(row.format(n, n % 2) for n in range(count))
        ).input_columns

    assert inputs("{},0.5,{}", 50) == (1,)
    assert inputs("{},0.5,{}", 4) == (0, 1)
    assert inputs("{},{}", 50) == (0,)


def test_chosen_columns_override_the_reader():
    table = read_number_table("1,0.5,0,2.5\n0,1.5,0,3.5", input_columns=[3, 1], label_column=0)
    assert (table.inputs, table.labels.tolist()) == ([[2.5, 0.5], [3.5, 1.5]], [1, 0])
    assert table.columns == ("Column 1", "Column 2", "Column 3", "Column 4")


@pytest.mark.usefixtures("exact_or_in_floats")
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y,c\n\n1,2,0\n3,abc,1", "Row 4, column 2 .“y”.: “abc” is not a number"),
        ("1,abc,0\n3,4,1", "Row 1, column 2: “abc”"),
        ("abc,yes\n1,no\n2,yes", "Row 1, column 1: “abc”"),
        ("1,,0\n,3,1", "Every row has a value missing"),
        ("x;y;c\n1.200;2;ja\n2.500;4;nein\n900;4;nein", "Row 2, column 1.*mean 1200 or 1,200"),
        ("1,2,0\n3,1e999,1", "Row 2, column 2.*exponent"),
        ("1,234;0\n5;1", "Row 1, column 1.*could mean 1234 or 1.234"),
        ("0,5;1.234;0\n1;5;1", "Row 1, column 2.*could mean 1234 or 1,234"),
        ("1.5,0\n2,1\n3,l", "Row 3, column 2.*“l”"),
        ("1.5,0\n2,1\n3,l\n4,1\n5,0", "Row 3, column 2.*mix numbers and words"),
        ("x,label\n" + "".join(f"0.5,c{n}\n" for n in range(999)), "column 2.*than the limit"),
    ],
)
def test_a_bad_cell_is_named_and_the_columns_offered(text, cause):
    with pytest.raises(ColumnsError, match=cause) as refusal:
        read_number_table(text)
    assert refusal.value.field == "table"
    assert len(refusal.value.columns) > 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2,0\n3,4,1\n5,1", "Row 3 has 2 cells where the table has 3: column 3 is missing"),
        ("1,2,0\n3,4,1\n5,5,6,1", "Row 3 has 4 cells.*semicolons"),
        ("x,y,c\n1,2,0\n3,1", "Row 3 has 2 cells"),
        ("x,y,c\n3,1\n1,2,0", "Row 2 has 2 cells"),
        ("1\n2\n3", "at least one input and a label"),
        ("@relation r\n@attribute a string\n@data\nhi\n", "This ARFF file cannot be read"),
        ("1 1:2\n0 3:1 2:1\n", "This LIBSVM file cannot be read"),
        ("x,y,label", "no rows"),
        (" \n", "no rows"),
    ],
)
def test_a_misshapen_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_number_table(text)


@pytest.mark.parametrize(
    ("inputs", "label"), [([5], 2), ([0], -1), ([], 2), ([0, 2], 2), ([0, 0], 2)]
)
def test_an_impossible_choice_of_columns_is_refused(inputs, label):
    with pytest.raises(ColumnsError, match="olumn"):
        read_number_table(CLEAN, inputs, label)


@pytest.mark.parametrize("limit", ["rows", "columns", "cells"])
def test_each_limit_is_named(limit):
    with pytest.raises(InputError, match=rf"limit is (2|10) {limit}"):
        read_number_table(CLEAN, limits=Limits(**{limit: 2}))


def test_a_large_table_gives_the_floats_that_numpy_wrote():
    rng = np.random.default_rng(0)
    inputs, labels = rng.normal(size=(6000, 20)), rng.integers(3, size=6000)
    text = io.StringIO()
    np.savetxt(text, np.column_stack([inputs, labels]))
    table = read_number_table(text.getvalue())
    assert np.array_equal(table.inputs, inputs)
    assert table.labels.tolist() == labels.tolist()


NUMBERS = st.decimals(-999, 999, places=2) | st.integers(-3, 3)


@given(
    st.integers(1, 4).flatmap(
        lambda width: st.lists(
            st.tuples(*[NUMBERS] * width, st.sampled_from([0, 1])), min_size=1, max_size=8
        )
    ),
    st.sampled_from([(",", "."), (", ", "."), (" ", "."), ("\t", ","), (";", ","), ("; ", ",")]),
)
def test_typed_rows_are_read_exactly(rows, marks):
    between, point = marks
    text = "\n".join(between.join(str(cell).replace(".", point) for cell in row) for row in rows)
    table = read_number_table(text, label_column=len(rows[0]) - 1)
    assert table.inputs == [list(map(Fraction, row[:-1])) for row in rows]


def test_an_old_encoding_is_guessed_or_chosen():
    data = "рост;вес;класс\n1;2;да\n3;4;нет\n".encode("cp1251")
    assert read_number_table(table_text("a.csv", data)).classes == ("да", "нет")
    assert table_text("a.csv", data, encoding="cp1252") == data.decode("cp1252")


@pytest.mark.parametrize(("decimal", "first"), [(".", Fraction(6, 5)), (",", 1200)])
def test_a_chosen_decimal_mark_settles_a_doubt(decimal, first):
    table = read_number_table("1.200;ja\n900;nein", table_format=TableFormat(decimal=decimal))
    assert table.inputs == [[first], [900]]


def test_a_chosen_format_overrides_the_guesses():
    text, form = "9 9 9\n1 2 3\n4 5 0\n6 7 1", TableFormat(" ", skip=1, header=True)
    table = read_number_table(text, table_format=form)
    assert (table.columns, table.inputs) == (("1", "2", "3"), [[4, 5], [6, 7]])
    table = read_number_table("1,2,passed\n3,4,yes\n5,6,no", table_format=TableFormat(header=False))
    assert table.classes == ("passed", "yes", "no")


@pytest.mark.parametrize("form", FORMS)
def test_an_upload_gives_what_pasting_does(form):
    assert read_number_table(table_text("a.txt", FORMS[form].encode())).inputs == INPUTS


def test_a_short_second_sheet_that_could_be_more_rows_is_not_dropped(workbook):
    rows = [[1, 2, 1], [3, 4, 0], [5, 6, 0]]
    with pytest.raises(InputError, match="both hold tables"):
        table_text("a.xlsx", workbook(First=rows, More=[[7, 8, 1]]))
    assert table_text("a.xlsx", workbook(First=rows, About=[["version", 2]])).count("\n") == 3


@pytest.mark.parametrize("name", ["class_id", "ClassId", "label id"])
def test_a_column_of_class_ids_is_the_label_not_an_id(name):
    rows = "".join(f"{row}.5,{row * 7 % 11}.25,{row % 3}\n" for row in range(60))
    assert read_number_table(f"w,h,{name}\n{rows}").classes == ("0", "1", "2")


@pytest.mark.parametrize(
    "labels", [[*range(1, 11), 14, 15, 16], range(65, 91), [f"c{n}" for n in range(60)]]
)
def test_many_classes_under_that_name_are_not_taken_for_measurements(labels):
    rows = "".join(f"{row}.5,{label}\n" for row, label in enumerate([*labels] * 4))
    assert len(read_number_table(f"x,class\n{rows}").classes) == len(labels)


def test_a_table_that_its_words_make_large_is_read_in_floats():
    rows = "".join(
        ",".join("abcdefghijklmnopqrst"[(row + at) % 20] for at in range(4)) + f",{row % 2}\n"
        for row in range(1000)
    )
    assert np.asarray(read_number_table(f"p,q,r,s,label\n{rows}").inputs).dtype == float
