"""A room's record, and the key and tokens that open it."""

import hashlib
import hmac
import json
import secrets
from dataclasses import dataclass, field
from functools import lru_cache

from perceptron.learning.refusal import InputError

# No vowels, so that a code spells no word, and nothing that looks like something else.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 6
PAIRING_DIGITS = 8


class NoRoomError(InputError):
    status = 404

    def __init__(self) -> None:
        super().__init__("No room has this code. Check it, or ask if the room has closed.", "code")


class UnknownError(InputError):
    """The request has no key or token of this room."""

    status = 401


class ForbiddenError(InputError):
    status = 403


class ConflictError(InputError):
    """The request is sound, but the room has moved on or is full."""

    status = 409


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """
    >>> read_code("bcd-234")
    'BCD234'
    """
    code = typed.upper().replace("-", "").replace(" ", "")
    if len(code) != CODE_LENGTH or not set(code) <= set(ALPHABET):
        raise NoRoomError
    return code


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


@dataclass(frozen=True)
class Room:
    """It is small, since every phone reads it every second or two. The rest is on shelves."""

    code: str
    secret: str  # signs the tokens, so that checking one needs no look-up
    expires: float
    keys: tuple[str, ...]  # as digests: the teacher's key, then those of their paired phones
    revision: int = 0
    locked: bool = False
    removed: tuple[str, ...] = ()
    activities: tuple[int, ...] = ()  # the last is the present one
    pools: tuple[int, ...] = ()  # those of them that gather a training set
    phase: str = "open"
    # By activity: the right option, where the teacher picks it after the vote.
    picked: dict[str, int] = field(default_factory=dict)

    @property
    def correct(self) -> int | None:
        """What the teacher picked in the present activity."""
        return self.picked.get(str(self.activities[-1])) if self.activities else None

    def packed(self) -> bytes:
        return json.dumps(vars(self)).encode()

    def _signature(self, text: str) -> str:
        # Keyed BLAKE2 is a signature as HMAC is, and is quicker, which counts on every poll.
        signed = hashlib.blake2s(text.encode(errors="replace"), key=self.secret.encode())
        return signed.hexdigest()[:24]

    @property
    def invitation(self) -> str:
        """What the QR code adds to the address. It shows only that the code was not guessed."""
        return self._signature("invitation")[:12]

    def member_for(self, device: str) -> str:
        return self._signature(f"device {device}")[:12]

    def token_of(self, member: str) -> str:
        return f"{member}.{self._signature(f'member {member}')}"

    def member_with(self, token: str) -> str | None:
        member = token.partition(".")[0]
        return (
            member
            if token.isascii() and hmac.compare_digest(token, self.token_of(member))
            else None
        )

    def pairing_number(self, member: str) -> str:
        """What the teacher's own phone shows, for them to type in on the computer."""
        return str(int(self._signature(f"pairing {member}"), 16))[-PAIRING_DIGITS:]

    def has_key(self, key: str) -> bool:
        return digest(key) in self.keys

    def knows(self, bearer: str) -> bool:
        return bool(self.member_with(bearer)) or self.has_key(bearer) or bearer == self.invitation


@lru_cache(maxsize=64)
def unpacked(record: bytes) -> Room:
    fields = json.loads(record)
    lists = {name: tuple(each) for name, each in fields.items() if isinstance(each, list)}
    return Room(**fields | lists)
