"""A store for trained models, bounded in size and age, that all workers share.

It holds plain bytes under unguessable ids, and an entry never changes.
"""

import mmap
import os
import re
import secrets
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from flask import current_app
from werkzeug.exceptions import ServiceUnavailable

from perceptron.learning.refusal import InputError
from perceptron.limits import MEGABYTE
from perceptron.web.settings import HostSettings

SWEEP_SECONDS = 30
RECENT_MODELS = 8
_ID = re.compile(r"[0-9a-f]{32}")


class Cache(ABC):
    def __init__(self, seconds: float, most_bytes: int) -> None:
        self.seconds, self.most_bytes = seconds, most_bytes

    def put(self, data: bytes) -> str:
        """Store the bytes and give their id. The oldest entries make room."""
        if len(data) > self.most_bytes:
            room = f"{self.most_bytes // MEGABYTE:,} MB"
            raise InputError(f"The model is larger than this server's cache of {room}.", "data")
        key = secrets.token_hex(16)
        with self._reachable():
            self._write(key, data)
            self.sweep()
        return key

    def get(self, key: str) -> bytes | memoryview | None:
        with self._reachable():
            return self._read(key) if self.has(key) else None

    def has(self, key: str) -> bool:
        """Whether the entry is still there, without the cost of reading it."""
        with self._reachable():
            return bool(_ID.fullmatch(key)) and self._has(key)

    def sweep(self) -> None:
        """Delete what has expired, and the oldest entries past the size bound."""
        total = 0
        for stored, size, name in sorted(self._entries(), reverse=True):
            total += size
            if total > self.most_bytes or stored < time.time() - self.seconds:
                self._delete(name)

    faults: tuple[type[Exception], ...] = (OSError,)

    @contextmanager
    def _reachable(self) -> Iterator[None]:
        try:
            yield
        except self.faults as error:
            message = "The server cannot reach its store of models. Try again shortly."
            raise ServiceUnavailable(message, retry_after=5) from error

    @abstractmethod
    def _write(self, key: str, data: bytes) -> None: ...
    @abstractmethod
    def _read(self, key: str) -> bytes | memoryview | None: ...
    @abstractmethod
    def _has(self, key: str) -> bool: ...
    @abstractmethod
    def _entries(self) -> Iterable[tuple[float, int, str]]: ...
    @abstractmethod
    def _delete(self, name: str) -> None: ...


class FolderCache(Cache):
    """For the workers of one machine."""

    def __init__(self, folder: Path, seconds: float, most_bytes: int) -> None:
        super().__init__(seconds, most_bytes)
        self.folder = folder

    def _write(self, key: str, data: bytes) -> None:
        # Nobody knows the id until `put` returns, so nobody can read a half-written file.
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self.folder / key).write_bytes(data)

    def _read(self, key: str) -> memoryview | None:
        """Mapped, so that only the parts that are used are read."""
        with suppress(FileNotFoundError), (self.folder / key).open("rb") as file:
            return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        return None

    def _has(self, key: str) -> bool:
        with suppress(FileNotFoundError):
            return (self.folder / key).stat().st_mtime >= time.time() - self.seconds
        return False

    def _entries(self) -> Iterator[tuple[float, int, str]]:
        for name in os.listdir(self.folder) if self.folder.is_dir() else []:  # noqa: PTH208
            with suppress(FileNotFoundError):  # another worker is sweeping too
                status = (self.folder / name).stat()
                if _ID.fullmatch(name):
                    yield status.st_mtime, status.st_size, name

    def _delete(self, name: str) -> None:
        (self.folder / name).unlink(missing_ok=True)


class RedisCache(Cache):
    """For several machines. A sorted set of `id:size` by time lets any of them sweep."""

    PREFIX = "perceptron:"
    INDEX = PREFIX + "index"

    def __init__(self, url: str, seconds: float, most_bytes: int) -> None:
        import redis

        super().__init__(seconds, most_bytes)
        self.redis = redis.Redis.from_url(url, socket_timeout=5, socket_connect_timeout=2)
        self.faults = (redis.RedisError,)
        # An entry never changes, so judging email after email need not fetch it each time.
        self._recent = lru_cache(RECENT_MODELS)(self._fetch)

    def sweep(self) -> None:
        self._recent.cache_clear()  # our copies must not outlast the entries
        super().sweep()

    def _write(self, key: str, data: bytes) -> None:
        both = self.redis.pipeline()
        both.set(self.PREFIX + key, data, px=max(1, int(self.seconds * 1000)))
        both.zadd(self.INDEX, {f"{key}:{len(data)}": time.time()})
        both.execute()

    def _read(self, key: str) -> bytes | None:
        return self._recent(key)

    def _fetch(self, key: str) -> bytes | None:
        data = self.redis.get(self.PREFIX + key)
        return data if isinstance(data, bytes) else None

    def _has(self, key: str) -> bool:
        return bool(self.redis.exists(self.PREFIX + key))

    def _entries(self) -> Iterator[tuple[float, int, str]]:
        for member, stored in self.redis.zscan_iter(self.INDEX, count=1000):
            name = member.decode()
            yield stored, int(name.partition(":")[2]), name

    def _delete(self, name: str) -> None:
        self.redis.delete(self.PREFIX + name.partition(":")[0])
        self.redis.zrem(self.INDEX, name)


def open_cache(settings: HostSettings) -> Cache:
    bounds = (settings.cache_minutes * 60, settings.cache_megabytes * MEGABYTE)
    folder, url = settings.cache_dir / "models", settings.redis_url
    cache = RedisCache(url, *bounds) if url else FolderCache(folder, *bounds)
    threading.Thread(target=_sweep_for_ever, args=(cache,), daemon=True).start()
    return cache


def _sweep_for_ever(cache: Cache) -> None:
    """Files do not expire by themselves, and mail must not outstay what the page says."""
    while True:
        with suppress(*cache.faults):
            cache.sweep()
        time.sleep(SWEEP_SECONDS)


def model_cache() -> Cache:
    """The cache of the app that is answering this request."""
    cache: Cache = current_app.extensions["cache"]
    return cache
