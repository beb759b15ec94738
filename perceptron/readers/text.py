"""Bytes to text. No guess at an encoding is safe, so the pages show it and let it be changed."""

from codecs import BOM_UTF8, getincrementaldecoder

from perceptron.readers.report import ENCODINGS

BLOCK = 1 << 16


def guess_encoding(data: bytes) -> str:
    """ASCII is the same in all the encodings, so the evidence starts where it ends."""
    for start in range(0, len(data), BLOCK):
        if not data[start : start + BLOCK].isascii():
            return _encoding_of(data[start : start + 4 * BLOCK])
    return "utf-8"


def _encoding_of(evidence: bytes) -> str:
    if evidence.startswith(BOM_UTF8):
        return "utf-8-sig"
    if _is_utf8(evidence):
        return "utf-8"
    import chardet  # late, since it takes 25 MB once it is used, and most files are UTF-8

    guess = chardet.detect(evidence, include_encodings=ENCODINGS, compat_names=False)
    return guess["encoding"] or "cp1252"


def _is_utf8(evidence: bytes) -> bool:
    """Accents in an older encoding are hardly ever valid UTF-8. Zero bytes suggest UTF-16."""
    try:
        text = getincrementaldecoder("utf-8")().decode(evidence)  # it may end within a character
    except UnicodeDecodeError:
        return False
    return not text.isascii() and "\0" not in text


def decode(data: bytes, encoding: str | None = None) -> str:
    return data.decode(encoding or guess_encoding(data), "replace")
