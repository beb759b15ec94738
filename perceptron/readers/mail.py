"""Raw mail to the subject and text that a reader would see."""

import email
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from typing import Any

import webencodings

from perceptron.readers.html_text import html_text
from perceptron.readers.text import decode

LONGEST_HEADER = 4000
GONE = "deleted or moved to another folder"

_NAME = rb"[\w.-]{1,80}+:"
_FIRST_ENVELOPE = re.compile(rb"From [^\n]*+\n(?=%b)" % _NAME)
_NEXT_ENVELOPE = re.compile(
    rb"\nFrom (?:(?=[^\n]{0,200}\d:\d\d)[^\n]*+|(?:-|[^\s@]++@\S++)? *+\r?)\n(?=%b)" % _NAME
)
_ESCAPED_FROM = re.compile(rb"\n>(?=>*From )")
_HEADERS = re.compile(rb"(?:(?:[!-9;-~]{1,80}+:|[ \t])[^\n]*+\n?)*+")
_USUAL = re.compile(
    rb"^(from|to|date|subject|received|return-path|(?:message|mime|content|x)-[\w-]+):"
    rb"[^\n]*+\n?(?:[ \t][^\n]*+\n?)*+",
    re.IGNORECASE | re.MULTILINE,
)
_EMPTY_LINE = re.compile(rb"(?:\A|\n)\r?\n")
_WANTED = re.compile(
    rb"\n((?:subject|content-[\w-]+|x-gmail-labels|x-mozilla-status2?):"
    rb"[^\n]*+(?:\n[ \t][^\n]*+)*+)",
    re.IGNORECASE,
)
_EMLX_LENGTH = re.compile(rb"(\d{1,10}) *\n")
_HTML_CHARSET = re.compile(rb"""<meta[^>]{0,200}charset\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE)
_BASE64_LINE = re.compile(r"^[A-Za-z0-9+/=]+(?=[ \t\r]*$)", re.MULTILINE)
# What a filter writes into a subject would give the label away.
_FILTER_TAG = re.compile(
    r"(?:\*{2,9}|[\[{]) ?(?:(?:possible|probable|suspected|likely) )?(?:spam|junk)\b"
    r"[^\]}*]{0,20}(?:\*+|[\]}]) ?|^\* ?spam ?\*|^spam:",
    re.IGNORECASE,
)
# Thunderbird leaves a moved or deleted message in its file, with one of these bits set.
_GONE_BITS = {"x-mozilla-status": 0x8, "x-mozilla-status2": 0x200000}


class _Policy(Compat32):
    """Gives each header as it came, but on one line and of a bounded length."""

    def header_fetch_parse(self, name: str, value: str) -> str:  # noqa: ARG002
        return value[:LONGEST_HEADER].replace("\r", "").replace("\n", "").strip()


_POLICY: Any = _Policy()


@dataclass(frozen=True)
class Email:
    text: str
    gmail_labels: tuple[str, ...] = ()
    left_out: str | None = None  # the reason


def is_mail(data: bytes) -> bool:
    """Whether the text opens with the headers of a message."""
    names = {name.lower() for name in _USUAL.findall(data, 0, _end_of_headers(data, 0))}
    verdict = data.startswith((b"X-Spam", b"X-Gmail-Labels:"))
    return len(names) > 1 or verdict or bool(_FIRST_ENVELOPE.match(data))


def without_apple_wrapping(data: bytes) -> bytes:
    """An emlx file holds the length of its message, the message, and then a property list."""
    length = data[-20:].rstrip().endswith(b"</plist>") and _EMLX_LENGTH.match(data)
    return data[length.end() : length.end() + int(length[1])] if length else data


def split_messages(data: bytes) -> Iterator[tuple[bytes, float]]:
    """Each message of an mbox, or a lone message, with the share of the file that lies before."""
    envelope = _FIRST_ENVELOPE.match(data)
    if not envelope:
        yield data, 0.0
    while envelope:
        start, envelope = envelope.end(), _NEXT_ENVELOPE.search(data, envelope.end())
        message = data[start : envelope.start() if envelope else None]
        yield _ESCAPED_FROM.sub(b"\n", message), start / len(data)


def read_message(raw: bytes, encoding: str | None = None) -> Email:
    """`encoding` serves for the parts that declare no charset."""
    try:
        message = email.message_from_bytes(_without_other_headers(raw), policy=_POLICY)
        body = _text(message, encoding)
        charset = next(filter(None, message.get_charsets()), None)
    except (RecursionError, ValueError):
        return Email("", left_out="message cannot be read")
    subject = _FILTER_TAG.sub("", _header(message, "subject", charset, encoding)).strip()
    labels = _header(message, "x-gmail-labels", "utf-8", None).split(",")
    gone = any(
        re.fullmatch("[0-9a-fA-F]+", message.get(name, "")) and int(message[name], 16) & bit
        for name, bit in _GONE_BITS.items()
        if name in message
    )
    return Email(
        f"{subject}\n{body}".strip(),
        tuple(filter(None, map(str.strip, labels))),
        GONE if gone else None,
    )


def _without_other_headers(raw: bytes) -> bytes:
    """Most lines of a message are headers that play no part, and the parser is slow on each."""
    end = _end_of_headers(raw, 0)
    if not (gap := _EMPTY_LINE.search(raw, max(end - 1, 0))):
        # In typed mail with no empty line, `Warning: your account…` is the text.
        end = max((usual.end() for usual in _USUAL.finditer(raw, 0, end)), default=0)
    elif (verdict := raw.rfind(b"\nX-", end, gap.start())) >= 0:
        # A broken line must not end the headers while a filter's verdict is still to come.
        end = _end_of_headers(raw, verdict + 1)
    wanted = _WANTED.findall(b"\n" + raw[:end])
    body = raw[end:].removeprefix(b"\r").removeprefix(b"\n")
    return b"".join(header + b"\n" for header in wanted) + b"\n" + body


def _end_of_headers(data: bytes, start: int) -> int:
    headers = _HEADERS.match(data, start)
    return headers.end() if headers else start


def _text(part: Message, encoding: str | None) -> str:
    kind = part.get_content_type()
    if part.is_multipart():
        parts: Any = part.get_payload()
        if kind.startswith("message/") and kind != "message/rfc822":  # a delivery report
            return ""
        # SpamAssassin wraps what it catches in a report, which would give the label away.
        parts = [each for each in parts if each.get_param("x-spam-type") == "original"] or [
            each for each in parts if each.get_content_disposition() != "attachment"
        ]
        if kind == "multipart/alternative":  # plainest first, and the last is the one on screen
            return next(filter(None, (_text(each, encoding) for each in reversed(parts))), "")
        return "\n".join(filter(None, (_text(each, encoding) for each in parts)))
    if not kind.startswith(("text/plain", "text/html", "multipart/")):
        return ""
    body, charset = _body(part), part.get_content_charset()
    if kind.startswith("text/html"):
        meta = _HTML_CHARSET.search(body, 0, 2000)
        return html_text(_in_charset(body, charset or (meta and meta[1].decode()), encoding))
    return _in_charset(body, charset, encoding).replace("\r\n", "\n").strip()


def _body(part: Message) -> Any:
    """The part's bytes. Spam may claim base64 and be plain text, or stop in mid-letter."""
    if part.get("content-transfer-encoding", "").lower() == "base64":
        del part["content-transfer-encoding"]
        plain: Any = part.get_payload(decode=True)
        letters = "".join(_BASE64_LINE.findall(plain.decode("latin-1")))
        if 2 * len(letters) < len(plain.strip()):
            return plain
        part["content-transfer-encoding"] = "base64"
        part.set_payload(letters[:-1] if len(letters) % 4 == 1 else letters)
    return part.get_payload(decode=True)


def _header(message: Message, name: str, charset: str | None, encoding: str | None) -> str:
    """A header's text. Raw bytes in it are taken to be in the body's charset."""
    raw = message.get(name, "").encode("ascii", "surrogateescape")
    plain = raw.isascii() and b"\x1b" not in raw  # ISO-2022 writes Japanese in ASCII's bytes
    text = " ".join(_in_charset(raw, None if plain else charset, encoding).split())
    try:
        pieces = decode_header(text) if text.isascii() else [(text, None)]
    except HeaderParseError:
        return text
    return "".join(p if isinstance(p, str) else _in_charset(p, own, encoding) for p, own in pieces)


def _in_charset(data: bytes, label: str | None, encoding: str | None) -> str:
    """The text under the meaning that browsers give the label. ASCII is what senders leave in."""
    known = webencodings.lookup(label) if label and label != "us-ascii" else None
    if known and known.name not in ("replacement", "x-user-defined"):
        encoding = "gb18030" if known.name == "gbk" else known.codec_info.name
    return decode(data, encoding)
