from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron.learning.refusal import InputError
from perceptron.limits import DEFAULT_LIMITS
from perceptron.readers.logic import read_logic


def column(text):
    return "".join(map(str, read_logic(text, DEFAULT_LIMITS).targets[-1]))


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("A and not (B or C)", "00010000"),
        ("A & !B", "0100"),
        ("A ∧ ¬B", "0100"),
        ("a AND NOT b or A And False", "0100"),
        ("A -> B", "1011"),
        ("A->B->C", "10111111"),
        ("A <-> B", "1001"),
        ("A != B", "0110"),
        ("order nand android", "0111"),
        ("x₁₀ and not x₂", "0010"),
        ("x10 and not x2", "0010"),
        ("h = A or B\n\nout = H and (A nand B)", "0110"),
    ],
)
def test_an_expression_gives_its_truth_table(text, targets):
    assert column(text) == targets


expressions = st.recursive(
    st.sampled_from("ABC"),
    lambda inner: (
        st.builds("({})".format, inner)
        | st.builds("not {}".format, inner)
        | st.builds("{} {} {}".format, inner, st.sampled_from(["and", "or"]), inner)
    ),
    max_leaves=10,
)


@given(expressions)
def test_and_or_and_not_bind_as_in_python(text):
    names = sorted(set(text) & set("ABC"))
    rows = product((True, False), repeat=len(names))
    assert column(text) == "".join(
        str(int(eval(text, dict(zip(names, row, strict=True))))) for row in rows
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A and", "Line 1, character 6: an input is missing at the end"),
        ("A\n(A or B", "Line 2, character 8: a “\\)” is missing"),
        ("A B", "character 3: a word such as"),
        ("A and or B", "character 7: an input is missing before “or”"),
        ("A ? B", "character 3: “\\?” is not part"),
        ("A)", "closes nothing"),
        ("y = A\ny = B", "already names"),
        ("A or " + "b" * 41, "character 6: a name has at most 40"),
        ("true", "at least one input"),
        (" or ".join("abcdefghijk"), "10 inputs"),
        ("(" * 51 + "A" + ")" * 51, "50 levels"),
        ("!" * 1500 + "A", "50 levels"),
        ("A&" * 1000 + "A", "2,000 characters"),
    ],
)
def test_a_syntax_error_points_at_its_place(text, message):
    with pytest.raises(InputError, match=message):
        column(text)


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*"Ab()!=&|01_é \n\t#ſ", "->", "not ", " xor "]), max_size=12).map(
        "".join
    )
)
def test_any_text_gives_a_whole_table_or_a_refusal(text):
    try:
        table = read_logic(text, DEFAULT_LIMITS)
    except InputError as error:
        outcome = error.field == "logic"
    else:
        outcome = table.targets.shape[1] == 2 ** len(table.input_names)
    assert outcome
