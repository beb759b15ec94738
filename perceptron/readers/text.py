"""Bytes to text. No guess at an encoding is safe, so the pages show it and let it be changed."""

import chardet

from perceptron.readers.report import ENCODINGS

BLOCK = 1 << 16


def guess_encoding(data: bytes) -> str:
    """ASCII is the same in all the encodings, so the evidence starts where it ends."""
    for start in range(0, len(data), BLOCK):
        if not data[start : start + BLOCK].isascii():
            evidence = data[start : start + 4 * BLOCK]
            guess = chardet.detect(evidence, include_encodings=ENCODINGS, compat_names=False)
            return guess["encoding"] or "cp1252"
    return "utf-8"


def decode(data: bytes, encoding: str | None = None) -> str:
    return data.decode(encoding or guess_encoding(data), "replace")
