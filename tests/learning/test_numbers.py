from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron.learning.numbers import parse_number, show_number, write_number


@pytest.mark.parametrize("text", ["-0.5", "−.5", "-0,5", " -1/2 ", "–5e-1", "- 1 / 2", "-0,500"])
def test_a_number_may_be_typed_as_people_write_it(text):
    assert parse_number(text) == F(-1, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "missing"),
        ("nan", "not a number"),
        ("1/0", "zero"),
        ("1e101", "±100"),
        ("9" * 41, "40 char"),
        ("1,000", "1000 or 1.000"),
        ("1 2", "not a number"),
    ],
)
def test_a_bad_number_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_number(text)


@given(st.fractions() | st.decimals(allow_nan=False, allow_infinity=False, places=9).map(F))
def test_a_written_number_reads_back_the_same(value):
    assert F(write_number(value)) == value


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (F(3, 10), "0.3"),
        (F(-1, 3), "−1/3"),
        (-0.0, "0"),
        (0.1 + 0.2, "0.3…"),
        (2.0**-58, "3.46944695…e−18"),
        (F(10**400), "1e400"),
        (123456.789012345, "123457…"),
        (F(2, 3) + F(1, 10**12), "0.6667…"),
    ],
)
def test_a_shown_number_is_short_and_admits_to_rounding(value, shown):
    assert show_number(value) == shown
