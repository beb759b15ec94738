"""Raw mail to the subject and text that a reader would see.

`email.parser` walks every line of every header and attachment in Python. Only five headers and
the text parts matter here, so they are cut out whole and the rest is never looked at.
"""

import binascii
import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header

from perceptron.readers.html_text import html_text
from perceptron.readers.report import Label
from perceptron.readers.text import decode

# The headers that matter, by lower-case name, and the body.
Part = tuple[dict[bytes, bytes], bytes]

DEEPEST = 10
MOST_PARTS = 1000
LONGEST_HEADER = 4000

_NAME = rb"[\w.-]{1,80}+:"
_ENVELOPE = rb"From (?:(?=[^\n]{0,200}\d:\d\d)[^\n]*+|(?:-|[^\s@]++@\S++)? *+\r?)\n(?=%b)" % _NAME
_FIRST_ENVELOPE = re.compile(rb"From [^\n]*+\n(?=%b)" % _NAME)
_NEXT_ENVELOPE = re.compile(rb"\n" + _ENVELOPE)
_HEADER_LINE = rb"(?:[!-9;-~]{1,80}+:|[ \t])[^\n]*+\n?"
_HEADERS = re.compile(rb"(?:%b)*+" % _HEADER_LINE)
# A broken line must not end the headers while a filter's verdict is still to come.
_BROKEN_LINES = rb"(?:[^\r\n][^\n]*+\n){1,50}?(?=X-[\w-]{1,80}:)"
_HEAD = re.compile(rb"(?:%b|%b)*+" % (_HEADER_LINE, _BROKEN_LINES))
_WANTED = re.compile(
    rb"\n(subject|content-(?:type|transfer-encoding|disposition)|x-gmail-labels):"
    rb"([^\n]*+(?:\n[ \t][^\n]*+)*+)",
    re.IGNORECASE,
)
_USUAL_NAMES = rb"from|to|date|subject|received|return-path|(?:message|mime|content|x)-[\w-]+"
_USUAL = re.compile(rb"^(?:%b):" % _USUAL_NAMES, re.MULTILINE)
_UP_TO_THE_LAST_USUAL = re.compile(
    rb"(?s:.*)^(?:%b|cc|bcc|sent|reply-to):[^\n]*+\n?(?:[ \t][^\n]*+\n?)*+" % _USUAL_NAMES,
    re.IGNORECASE | re.MULTILINE,
)
_EMPTY_LINE = re.compile(rb"(?:\A|\n)\r?\n")
_LENGTH = re.compile(rb"(\d{1,10}) *\n")
_BOUNDARY = re.compile(rb'boundary\s*=\s*(?:"([^"]+)|([^\s;"]+))', re.IGNORECASE)
_CHARSET = re.compile(rb"""charset\s*=\s*["']?([\w:.-]{1,40})""", re.IGNORECASE)
_ESCAPED_FROM = re.compile(rb"\n>(?=>*From )")
_NOT_BASE64 = re.compile(rb"[^A-Za-z0-9+/]")
# What a filter writes into a subject would give the label away.
_FILTER_TAG = re.compile(r"^(?:\s*(?:\*+ ?spam ?\*+|[\[{]spam\??[\]}]))+", re.IGNORECASE)
_VERDICTS = (b"X-Spam", b"X-Gmail-Labels:")
_GMAIL_SPAM = {"spam", "junk", "спам", "迷惑メール", "垃圾邮件", "垃圾郵件", "스팸함"}
# Mail that claims these holds whatever its sender's machine wrote.
_DEFAULTS = {"ascii", "iso8859-1"}
_NOT_CHARSETS = {"punycode", "idna", "unicode-escape", "raw-unicode-escape"}
# Mail programs use these names for wider charsets than Python does, or than it knows by them.
_WIDER = {"gb2312": "gb18030", "ks_c_5601-1987": "cp949", "windows-874": "cp874"}


def is_mail(data: bytes) -> bool:
    """Whether the text opens with the headers of a message."""
    names = set(_USUAL.findall(_start(_HEADERS, data).lower()))
    return len(names) > 1 or data.startswith(_VERDICTS) or bool(_FIRST_ENVELOPE.match(data))


def without_apple_wrapping(data: bytes) -> bytes:
    """An emlx file holds the length of its message, the message, and then a property list."""
    length = _LENGTH.match(data)
    if length and data.endswith(b"</plist>\n"):
        return data[length.end() : length.end() + int(length[1])]
    return data


def split_messages(data: bytes) -> Iterator[tuple[bytes, float]]:
    """Each message of an mbox, or a lone message, with the share of the file that lies before."""
    envelope = _FIRST_ENVELOPE.match(data)
    if not envelope:
        yield data, 0.0
        return
    start = envelope.end()
    while start < len(data):
        envelope = _NEXT_ENVELOPE.search(data, start)
        end, following = envelope.span() if envelope else (len(data), len(data))
        yield _ESCAPED_FROM.sub(b"\n", data[start:end]), start / len(data)
        start = following


def read_message(message: bytes) -> tuple[str, Label | None]:
    """The subject and text of a message, and the class that Gmail gave it, if any."""
    headers, body = _split_part(message)
    subject = _FILTER_TAG.sub("", _header_text(headers.get(b"subject", b""))).strip()
    text = f"{subject}\n{_part_text(headers, body, 0)}".strip()
    if b"x-gmail-labels" not in headers:
        return text, None
    labels = _header_text(headers[b"x-gmail-labels"]).lower().split(",")
    return text, "spam" if _GMAIL_SPAM.intersection(map(str.strip, labels)) else "ham"


def _start(pattern: re.Pattern[bytes], data: bytes) -> bytes:
    match = pattern.match(data)
    return match[0] if match else b""


def _split_part(part: bytes) -> Part:
    head = _start(_HEAD, part)
    if len(head) < len(part) and not _EMPTY_LINE.search(part):
        head = _start(_UP_TO_THE_LAST_USUAL, head)  # `Warning: your account…` is the text
    found = reversed(_WANTED.findall(b"\n" + head))  # the first of a repeated header wins
    headers = {name.lower(): value[:LONGEST_HEADER].strip() for name, value in found}
    return headers, part[len(head) :].removeprefix(b"\r").removeprefix(b"\n")


def _part_text(headers: dict[bytes, bytes], body: bytes, depth: int) -> str:
    content_type = headers.get(b"content-type", b"")
    kind = content_type.lower()
    attached = headers.get(b"content-disposition", b"").lower().startswith(b"attachment")
    if (attached and depth) or depth > DEEPEST:
        return ""
    if kind.startswith(b"message/rfc822"):
        return _part_text(*_split_part(body), depth + 1)
    if kind.startswith(b"multipart/"):
        if parts := [_split_part(part) for part in _parts(content_type, body)]:
            return _multipart_text(kind, parts, depth + 1)
    elif b"/" in kind and not kind.startswith((b"text/plain", b"text/html")):
        return ""
    charset = _CHARSET.search(content_type)
    body = _undo_transfer(body, headers.get(b"content-transfer-encoding", b"").lower())
    text = _in_charset(body, charset[1].decode() if charset else None)
    return html_text(text) if kind.startswith(b"text/html") else text.replace("\r\n", "\n").strip()


def _multipart_text(kind: bytes, parts: list[Part], depth: int) -> str:
    for headers, body in parts:
        # SpamAssassin wraps what it catches in a report, which would give the label away.
        if b"x-spam-type=original" in headers.get(b"content-type", b""):
            return _part_text(*_split_part(body), depth)
    if kind.startswith(b"multipart/alternative"):
        # Alternatives come plainest first, and a mail program shows the last that it can.
        return next(filter(None, (_part_text(*part, depth) for part in reversed(parts))), "")
    return "\n".join(filter(None, (_part_text(*part, depth) for part in parts)))


def _parts(content_type: bytes, body: bytes) -> list[bytes]:
    match = _BOUNDARY.search(content_type)
    if not match:
        return []
    boundary = b"\n--" + (match[1] or match[2]).rstrip()
    parts: list[list[bytes]] = []
    for piece in (b"\n" + body).split(boundary, MOST_PARTS)[1:]:
        rest_of_line, _, part = piece.partition(b"\n")
        if rest_of_line.strip() == b"--":
            break
        if not rest_of_line.strip():
            parts.append([part])
        elif parts:  # the boundary of an inner part, which starts as this one does
            parts[-1].append(piece)
    return [boundary.join(pieces) for pieces in parts]


def _undo_transfer(body: bytes, encoding: bytes) -> bytes:
    if encoding.startswith(b"quoted-printable"):
        return binascii.a2b_qp(body)
    if not encoding.startswith(b"base64"):
        return body
    try:
        return binascii.a2b_base64(body + b"==")
    except binascii.Error:  # cut short, one letter into a group of four
        return binascii.a2b_base64(_NOT_BASE64.sub(b"", body)[:-1] + b"==")


def _header_text(value: bytes) -> str:
    text = " ".join(_in_charset(value, None).split())
    if "=?" not in text or not text.isascii():
        return text
    try:
        pieces = decode_header(text)
    except HeaderParseError:
        return text
    return "".join(
        piece if isinstance(piece, str) else _in_charset(piece, charset)
        for piece, charset in pieces
    )


def _in_charset(data: bytes, charset: str | None) -> str:
    """The text in its declared charset, which by the standard is ASCII if there is none."""
    charset = (charset or "ascii").lower()
    with suppress(LookupError, ValueError):  # real mail declares charsets that do not exist
        codec = codecs.lookup(_WIDER.get(charset, charset)).name
        if codec in _DEFAULTS:
            return data.decode("ascii")
        if codec not in _NOT_CHARSETS:
            return data.decode(codec, "replace")
    return decode(data)
