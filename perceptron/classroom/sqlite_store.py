"""Rooms in one SQLite file, which all the workers of a machine share."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from perceptron.classroom.store import Bounds, Opened, Put, RoomStore

PATIENCE_SECONDS = 3
RETRY_SECONDS = 0.001
# With a write-ahead log, NORMAL hands each commit to the operating system, which is what outlives
# a killed server. Waiting for the disk as well would guard only against a power cut.
SET_UP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = ON;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY, record BLOB, owner TEXT, expires REAL, size INTEGER DEFAULT 0);
CREATE TABLE IF NOT EXISTS entries (
    code TEXT REFERENCES rooms ON DELETE CASCADE, shelf TEXT, name TEXT, value BLOB,
    PRIMARY KEY (code, shelf, name));
"""
ON_THE_SHELF = "FROM entries WHERE code = ? AND shelf = ?"


class _Connection:
    """One for all a worker's threads, of which there may be thousands. It opens on first use."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._opened: sqlite3.Connection | None = None

    @contextmanager
    def use(self) -> Iterator[sqlite3.Connection]:
        if not self._lock.acquire(timeout=PATIENCE_SECONDS):
            raise sqlite3.OperationalError("The database is busy.")
        try:
            yield self._opened or self._open()
        finally:
            self._lock.release()

    def _open(self) -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(
            self._path, timeout=0, isolation_level=None, check_same_thread=False
        )
        try:
            for statement in SET_UP.split(";"):
                _when_free(database, statement)
        except sqlite3.Error:
            database.close()
            raise
        self._opened = database
        return database


def _when_free(database: sqlite3.Connection, statement: str, *values: Any) -> sqlite3.Cursor:
    """SQLite's own waiting sleeps for up to 100 ms at a time, and a hall's answers pile up."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return database.execute(statement, values)
        except sqlite3.OperationalError as error:
            busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
            if not busy or time.monotonic() > give_up:
                raise
        time.sleep(RETRY_SECONDS)


class SqliteStore(RoomStore):
    faults = (sqlite3.DatabaseError, OSError)

    def __init__(self, path: Path) -> None:
        self.path = path
        # Phones go on reading while a write waits for another worker's.
        self._reader, self._writer = _Connection(path), _Connection(path)

    def _read(self, query: str, *values: Any) -> list[Any]:
        with self._reader.use() as database:
            return _when_free(database, query, *values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._writer.use() as database, database:
            _when_free(database, "BEGIN IMMEDIATE")
            yield database

    def open(
        self, code: str, record: bytes, owner: str, expires: float, most: int, most_owned: int
    ) -> Opened:
        with self._writing() as database:
            rooms, owned = database.execute(
                "SELECT count(*), total(owner = ?) FROM rooms WHERE expires > ?",
                (owner, time.time()),
            ).fetchone()
            if owned >= most_owned:
                return "address_rooms"
            if rooms >= most:
                return "rooms"
            added = database.execute(
                "INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, ?, 0)", (code, record, owner, expires)
            )
            return "opened" if added.rowcount else "taken"

    def record(self, code: str) -> bytes | None:
        query = "SELECT record FROM rooms WHERE code = ? AND expires > ?"
        return next((record for (record,) in self._read(query, code, time.time())), None)

    def replace(self, code: str, old: bytes, new: bytes) -> bool:
        with self._writing() as database:
            query = "UPDATE rooms SET record = ? WHERE code = ? AND record = ?"
            return bool(database.execute(query, (new, code, old)).rowcount)

    def put(
        self, code: str, record: bytes, shelf: str, entries: Mapping[str, bytes], bounds: Bounds
    ) -> Put:
        with self._writing() as database:
            query = "SELECT size FROM rooms WHERE code = ? AND record = ?"
            room = database.execute(query, (code, record)).fetchone()
            if not room:
                return "changed"
            size, added = room[0], 0
            for name, value in entries.items():
                query = f"SELECT length(value) {ON_THE_SHELF} AND name = ?"
                old = database.execute(query, (code, shelf, name)).fetchone()
                size += len(value) - (old[0] if old else -len(name))
                added += not old
            if added:
                query = f"SELECT count(*) {ON_THE_SHELF}"
                if database.execute(query, (code, shelf)).fetchone()[0] + added > bounds.entries:
                    return "crowded"
            if size > bounds.size:
                return "full"
            rows = [(code, shelf, name, value) for name, value in entries.items()]
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)
            database.execute("UPDATE rooms SET size = ? WHERE code = ?", (size, code))
            return "stored"

    def get(self, code: str, shelf: str, name: str) -> bytes | None:
        query = f"SELECT value {ON_THE_SHELF} AND name = ?"
        return next((value for (value,) in self._read(query, code, shelf, name)), None)

    def entries(self, code: str, shelf: str) -> dict[str, bytes]:
        # Python gives up its turn at each row that it fetches, so thousands are sent as one.
        query = f"SELECT group_concat(name || ' ' || hex(value), ' ') {ON_THE_SHELF}"
        words = joined.split(" ") if (joined := self._read(query, code, shelf)[0][0]) else []
        return dict(zip(words[::2], map(bytes.fromhex, words[1::2]), strict=True))

    def count(self, code: str, shelf: str) -> int:
        return int(self._read(f"SELECT count(*) {ON_THE_SHELF}", code, shelf)[0][0])

    def erase(self, code: str, shelves: Sequence[str], name: str) -> None:
        with self._writing() as database:
            for place in ((code, shelf, name) for shelf in shelves):
                query = f"SELECT total(length(name) + length(value)) {ON_THE_SHELF} AND name = ?"
                (freed,) = database.execute(query, place).fetchone()
                database.execute(f"DELETE {ON_THE_SHELF} AND name = ?", place)
                database.execute("UPDATE rooms SET size = size - ? WHERE code = ?", (freed, code))

    def delete(self, code: str) -> None:
        self._delete_where("code = ?", code)

    def sweep(self) -> None:
        if self.path.exists():
            self._delete_where("expires <= ?", time.time())

    def _delete_where(self, condition: str, value: str | float) -> None:
        with self._writing() as database:
            database.execute(f"DELETE FROM rooms WHERE {condition}", (value,))
        # The log still has the deleted text. If a reader is in the way, the next sweep empties it.
        with self._writer.use() as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
