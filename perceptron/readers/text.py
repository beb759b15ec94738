"""Bytes to text."""

from charset_normalizer import from_bytes


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    # One character is too few to judge style by, so the first encoding that fits wins. Given
    # more, the library takes the odd spelling of spam for a sign of the wrong encoding.
    matches = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252", "latin_1"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    )
    return str(matches.best())
