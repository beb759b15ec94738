"""A store for trained models, bounded in size and age, that all workers share.

It holds plain bytes under unguessable ids, and an entry never changes. Each has a time stamp, and
the oldest make room. Using an entry renews its stamp.
"""

import mmap
import os
import re
import secrets
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from flask import current_app

from perceptron.learning.refusal import InputError
from perceptron.limits import MEGABYTE
from perceptron.web.outages import Breaker, FullError, connect_to_redis
from perceptron.web.settings import HostSettings
from perceptron.web.turns import turns

SWEEP_SECONDS = 30
RECENT_MODELS = 8
# A new entry starts this share of its life behind, so that it cannot push out one that is in use.
NEWCOMERS_HANDICAP = 1 / 12
_ID = re.compile(r"[0-9a-f]{32}")
_PART = ".part"


class Swept(Protocol):
    faults: tuple[type[Exception], ...]

    def sweep(self) -> None: ...


class Cache(ABC):
    faults: tuple[type[Exception], ...] = (OSError,)

    def __init__(self, seconds: float, most_bytes: int) -> None:
        self.seconds, self.most_bytes = seconds, most_bytes
        self._breaker = Breaker(
            "The server cannot reach its store of models. Try again shortly.",
            "The server’s disk is full, so it cannot keep a model.",
        )

    def put(self, data: bytes, key: str | None = None) -> str:
        """Store the bytes and give their id."""
        if len(data) > self.most_bytes:
            room = f"{self.most_bytes // MEGABYTE:,} MB"
            raise InputError(f"The model is larger than this server's cache of {room}.", "data")
        key = key or secrets.token_hex(16)
        with self._reachable():
            self._write(key, data, time.time() - NEWCOMERS_HANDICAP * self.seconds)
            if key in self._make_room():
                message = "The server’s store is full of models in use. Try again in a few minutes."
                raise FullError(message)
        return key

    def get(self, key: str) -> bytes | memoryview | None:
        with self._reachable():
            return self._read(key) if self.has(key) else None

    def has(self, key: str) -> bool:
        """Whether the entry is still there, without reading it. This counts as a use."""
        with self._reachable():
            return bool(_ID.fullmatch(key)) and self._renew(key)

    def sweep(self) -> None:
        self._make_room()

    def _make_room(self) -> list[str]:
        """Delete what has expired, and the oldest entries past the size bound. Give their ids."""
        total, deleted = 0, []
        for stamp, size, name in sorted(self._entries(), reverse=True):
            if total + size > self.most_bytes or stamp < time.time() - self.seconds:
                self._delete(name)
                deleted.append(name[:32])
            else:
                total += size
        return deleted

    def _reachable(self) -> AbstractContextManager[None]:
        return self._breaker.guard(self.faults)

    @abstractmethod
    def _write(self, key: str, data: bytes, stamp: float) -> None: ...
    @abstractmethod
    def _read(self, key: str) -> bytes | memoryview | None: ...
    @abstractmethod
    def _renew(self, key: str) -> bool: ...
    @abstractmethod
    def _entries(self) -> Iterable[tuple[float, int, str]]: ...
    @abstractmethod
    def _delete(self, name: str) -> None: ...


class FolderCache(Cache):
    """For the workers of one machine. A file's time of change is its stamp."""

    def __init__(self, folder: Path, seconds: float, most_bytes: int) -> None:
        super().__init__(seconds, most_bytes)
        self.folder = folder

    def _write(self, key: str, data: bytes, stamp: float) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        part = self.folder / (secrets.token_hex(16) + _PART)  # nobody reads half a file
        try:
            part.write_bytes(data)
            os.utime(part, (stamp, stamp))
            part.replace(self.folder / key)
        finally:
            part.unlink(missing_ok=True)

    def _read(self, key: str) -> memoryview | None:
        """Mapped, so that only the parts that are used are read."""
        with suppress(FileNotFoundError), (self.folder / key).open("rb") as file:
            return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        return None

    def _renew(self, key: str) -> bool:
        with suppress(FileNotFoundError, NotADirectoryError):
            if (path := self.folder / key).stat().st_mtime >= time.time() - self.seconds:
                os.utime(path)
                return True
        return False

    def _entries(self) -> Iterator[tuple[float, int, str]]:
        for name in os.listdir(self.folder) if self.folder.is_dir() else []:  # noqa: PTH208
            with suppress(FileNotFoundError):  # another worker is sweeping too
                status = (self.folder / name).stat()
                if _ID.fullmatch(name.removesuffix(_PART)):
                    yield status.st_mtime, 0 if name.endswith(_PART) else status.st_size, name

    def _delete(self, name: str) -> None:
        with suppress(PermissionError):  # Windows keeps a mapped file until the next sweep
            (self.folder / name).unlink(missing_ok=True)


class RedisCache(Cache):
    """For several machines. A sorted set of `id:size` by stamp lets any of them sweep."""

    PREFIX = "perceptron:"
    INDEX = PREFIX + "index"

    def __init__(self, url: str, seconds: float, most_bytes: int) -> None:
        from redis import RedisError

        super().__init__(seconds, most_bytes)
        self.redis, self.faults = connect_to_redis(url), (RedisError,)
        # An entry never changes, so judging email after email need not fetch it each time.
        self._recent = lru_cache(RECENT_MODELS)(self._fetch)

    def sweep(self) -> None:
        self._recent.cache_clear()  # our copies must not outlast the entries
        super().sweep()

    @property
    def _milliseconds(self) -> int:
        return max(1, int(self.seconds * 1000))

    def _write(self, key: str, data: bytes, stamp: float) -> None:
        both = self.redis.pipeline()
        both.set(self.PREFIX + key, data, px=self._milliseconds)
        both.zadd(self.INDEX, {f"{key}:{len(data)}": stamp})
        both.execute()

    def _read(self, key: str) -> bytes | None:
        return self._recent(key)

    def _fetch(self, key: str) -> bytes | None:
        data = self.redis.get(self.PREFIX + key)
        return data if isinstance(data, bytes) else None

    def _renew(self, key: str) -> bool:
        turns.pass_on()
        both = self.redis.pipeline()
        both.strlen(self.PREFIX + key)
        both.pexpire(self.PREFIX + key, self._milliseconds)
        size, is_there = both.execute()
        if is_there:
            self.redis.zadd(self.INDEX, {f"{key}:{size}": time.time()})
        return bool(is_there)

    def _entries(self) -> Iterator[tuple[float, int, str]]:
        for member, stamp in self.redis.zscan_iter(self.INDEX, count=1000):
            name = member.decode()
            yield stamp, int(name.partition(":")[2]), name

    def _delete(self, name: str) -> None:
        self.redis.delete(self.PREFIX + name.partition(":")[0])
        self.redis.zrem(self.INDEX, name)


def open_cache(settings: HostSettings) -> Cache:
    bounds = (settings.cache_minutes * 60, settings.cache_megabytes * MEGABYTE)
    folder, url = settings.cache_dir / "models", settings.redis_url
    cache = RedisCache(url, *bounds) if url else FolderCache(folder, *bounds)
    keep_swept(cache)
    return cache


def keep_swept(cache: Swept) -> None:
    """Files do not expire by themselves, and mail must not outstay what the page says."""

    def sweep_for_ever() -> None:
        while True:
            with suppress(*cache.faults):
                cache.sweep()
            time.sleep(SWEEP_SECONDS)

    threading.Thread(target=sweep_for_ever, daemon=True).start()


def model_cache() -> Cache:
    """The cache of the app that is answering this request."""
    cache: Cache = current_app.extensions["cache"]
    return cache
