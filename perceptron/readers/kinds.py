"""Telling what a file is from its first bytes, since names are often missing or wrong."""

import re

_SIGNATURES = {
    "zip": rb"PK(?:\x03\x04|\x05\x06)",
    "gzip": rb"\x1f\x8b",
    "bzip2": rb"BZh[1-9](?:1AY&SY|\x17rE8P)",
    "xz": rb"\xfd7zXZ\x00",
    "tar": rb".{257}ustar(?:\x00|  \x00)",
    "rare_archive": rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
    "office": rb"\xd0\xcf\x11\xe0",
    "pst": rb"!BDN",
    "rtf": rb"\{\\rtf",
    "saved": rb'\s*\{\s*"format":\s*"perceptron-lab',
    "text": rb"\xff\xfe|\xfe\xff",  # UTF-16, whose zeros would pass for binary
    "binary": rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|(?:[^\x00]{0,256}+\x00){3}",
}
_SIGNATURE = re.compile(
    b"|".join(b"(?P<%b>%b)" % (kind.encode(), start) for kind, start in _SIGNATURES.items()),
    re.DOTALL,
)
_DOCUMENT = re.compile(r"\.(?:docx|pptx|xlsb|od[stp]|olm|numbers|pages)$", re.IGNORECASE)

# What to tell someone whose file is of a kind that is not read.
UNREAD = {
    "empty": "This file is empty.",
    "rare_archive": "7z, RAR and Zstandard archives are not read. Pack the files as zip or tar.",
    "office": (
        "This is an Office file of a kind that is not read, or it has a password. "
        "Save a table as xlsx or CSV, and mail as eml or mbox."
    ),
    "rtf": "This is rich text, which is not read. Save it as plain text.",
    "pst": "Outlook’s pst files are not read. Export each folder as Comma Separated Values.",
    "saved": (
        "This is a saved filter or experiment, not data to learn from. "
        "Open a filter with “Open a saved filter”, and an experiment under Share."
    ),
    "binary": "This is not text, a table or mail. If it is text, save it as UTF-8.",
}


def kind_of(name: str, data: bytes) -> str:
    """One of `text`, `xlsx`, the kinds of archive, or the keys of `UNREAD`."""
    if not data or data.isspace():
        return "empty"
    match = _SIGNATURE.match(data)
    if not match:
        return "text"
    if match.lastgroup == "zip":
        if _DOCUMENT.search(name):
            return "office"
        if _lists(data, b"xl/workbook.xml") or name.lower().endswith((".xlsx", ".xlsm")):
            return "xlsx"
    return str(match.lastgroup)


def _lists(archive: bytes, member: bytes) -> bool:
    """Whether the zip's own directory names the member, and not just a zip stored inside it."""
    end = archive.rfind(b"PK\x05\x06")
    directory = int.from_bytes(archive[end + 16 : end + 20], "little")
    return end >= 0 and archive.find(member, directory) >= 0
