"""Bytes to text."""

import codecs

from charset_normalizer import CharsetMatch, from_bytes


def _read(data: bytes) -> CharsetMatch:
    # One character is too few to judge style by, so the first encoding that fits wins. Given
    # more, the library takes the odd spelling of spam for a sign of the wrong encoding.
    return from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252", "latin_1"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    )[0]


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    return str(_read(data))


def as_utf8(data: bytes) -> bytes:
    """The same text in UTF-8 with no byte-order mark, as Arrow needs it."""
    text = _read(data)
    return data.removeprefix(codecs.BOM_UTF8) if text.encoding == "utf_8" else str(text).encode()
