"""Numbers as people type them and as the blackboard shows them."""

import math
import re
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from functools import lru_cache

from perceptron.learning.refusal import InputError

Number = Fraction | float

MINUS = "−"
SHOWN_DIGITS = 10
CUT_DIGITS = 4
RESIDUE = 1e-12
LONGEST_NUMBER = 40  # characters, as typed
LARGEST_EXPONENT = 100
# Charts and JSON need floats, and an exact number may be larger than any.
LARGEST_FLOAT = 1e300
# Python will not write or read more than 4,300 digits, and a sum is longer than its weights.
MOST_DIGITS = 3_500
_TOO_LONG: int = 10**MOST_DIGITS

_DECIMAL = r"(?:\d+[.,]?\d*|[.,]\d+)"
_NUMBER = re.compile(rf"([+-]?) ?({_DECIMAL}(?:[eE]([+-]?\d+))?)(?: ?/ ?({_DECIMAL}))?", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_DASHES = str.maketrans("−–", "--")


class TooManyDigitsError(InputError):
    """An exact run has outgrown what can be written down."""

    def __init__(self, digits: int = MOST_DIGITS) -> None:
        super().__init__(
            f"Exact numbers in this run pass the limit of {digits:,} digits. "
            "Choose float64 arithmetic, or fewer epochs.",
            "arithmetic",
        )


def is_writable(value: Number) -> bool:
    if isinstance(value, float):
        return abs(value) < LARGEST_FLOAT
    return max(abs(value.numerator), value.denominator) < _TOO_LONG


@lru_cache(maxsize=4096)
def parse_number(text: str) -> Fraction:
    """Read `0.5`, `.5`, `0,5`, `1/2`, `−2` or `1e-3` exactly, or raise ValueError saying why not.

    >>> parse_number("0,1") == Fraction(1, 10)
    True
    """
    text = text.strip()
    if len(text) > LONGEST_NUMBER:
        raise ValueError(
            f"The limit is {LONGEST_NUMBER} characters in a number; this has {len(text):,}."
        )
    match = _NUMBER.fullmatch(text.translate(_DASHES))
    if not match:
        problem = f"“{text}” is not a number." if text else "A number is missing."
        raise ValueError(f"{problem} Write it like 0.5, −2 or 1/3.")
    sign, top, exponent, bottom = match.groups()
    if _THOUSANDS.fullmatch(top):
        raise ValueError(two_readings(text))
    if abs(int(exponent or 0)) > LARGEST_EXPONENT:
        raise ValueError(f"“{text}” is past the limit of ±{LARGEST_EXPONENT} on an exponent.")
    value = Fraction(*Decimal(sign + top.replace(",", ".")).as_integer_ratio())
    if bottom is None:
        return value
    divisor = Fraction(bottom.replace(",", "."))
    if not divisor:
        raise ValueError(f"“{text}” divides by zero.")
    return value / divisor


def two_readings(text: str) -> str:
    """What to say of 1,200 or 1.200, where the mark may or may not part the thousands."""
    mark, other = ",." if "," in text else ".,"
    readings = f"{text.replace(mark, '')} or {text.replace(mark, other)}"
    return f"“{text}” could mean {readings}. Write the one you mean."


def write_number(value: Number) -> str:
    """The whole number, as text that `Fraction` reads back: `0.3`, `-2` or `1/3`."""
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0")  # adding 0.0 turns −0.0 into 0.0
    return write_ratio(*value.as_integer_ratio())


@lru_cache(maxsize=1024)
def write_ratio(top: int, bottom: int) -> str:
    """As `write_number`, for a fraction that need not be in its lowest terms."""
    common = math.gcd(top, bottom)
    top, bottom = top // common, bottom // common
    if bottom == 1:
        return str(top)
    places = _decimal_places(bottom)
    if places is None:
        return f"{top}/{bottom}"
    whole, rest = divmod(abs(top), bottom)
    return f"{'-' if top < 0 else ''}{whole}.{str(rest * 10**places // bottom).zfill(places)}"


@lru_cache(maxsize=256)
def _decimal_places(bottom: int) -> int | None:
    """How many places this denominator takes, or None if it is best left a fraction."""
    twos = (bottom & -bottom).bit_length() - 1
    fives = round(math.log(bottom >> twos, 5))
    # Python reads no more than 4,300 digits in a row, and the fraction is the shorter form.
    return max(twos, fives) if 5**fives << twos == bottom and max(twos, fives) <= 2000 else None


def show_number(value: Number, digits: int = SHOWN_DIGITS) -> str:
    """The number for reading: a true minus sign, and `…` where digits are left off."""
    if not isinstance(value, float):
        return _show_ratio(*value.as_integer_ratio(), digits)
    text = write_number(value)
    if _fits(text, digits):
        return text.replace("-", MINUS)
    # Rounding's residue is shown as NumPy prints it, so that a student can match the two.
    kept = 9 if abs(value) < RESIDUE else _kept_digits(Decimal(value), digits)
    return _cut(f"{value:.{kept}g}", "…")


@lru_cache(maxsize=4096)  # a trace shows the same few numbers again and again
def _show_ratio(top: int, bottom: int, digits: int) -> str:
    if max(abs(top), bottom) < 10**40 and _fits(text := write_ratio(top, bottom), digits):
        return text.replace("-", MINUS)
    context = Context(prec=_kept_digits(Decimal(top) / bottom, digits))
    rounded = context.divide(top, bottom).normalize(context)
    plain = -5 < rounded.adjusted() < digits
    return _cut(format(rounded, "f" if plain else "e"), "…" if context.flags[Inexact] else "")


def _kept_digits(value: Decimal, digits: int) -> int:
    """A few, or the whole part if that is longer and still fits."""
    whole = value.adjusted() + 1
    return whole if CUT_DIGITS < whole <= digits else min(digits, CUT_DIGITS)


def _fits(text: str, digits: int) -> bool:
    return len(text.lstrip("-0.")) <= digits + 1 and len(text) <= digits + 8


def _cut(text: str, mark: str) -> str:
    mantissa, e, exponent = text.partition("e")
    return f"{mantissa}{mark}{e}{exponent.lstrip('+')}".replace("-", MINUS)


def to_float(value: Number) -> float:
    """The nearest float, held within what a chart or JSON can carry."""
    try:
        return max(-LARGEST_FLOAT, min(LARGEST_FLOAT, float(value)))
    except OverflowError:
        return LARGEST_FLOAT if value > 0 else -LARGEST_FLOAT
