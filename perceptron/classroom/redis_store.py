"""Rooms in Redis, for several machines. Redis runs a script as one step, and expires keys itself.

A room is a hash of its `record`, `owner`, `expires` and `size`, with one more field for each of
its shelves. A shelf is a hash too. A sorted set lists `owner:code` by the time of expiry.
"""

import time
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from perceptron.classroom.store import Bounds, Opened, Put, RoomStore

INDEX = "perceptron:rooms"

OPEN = """
local room, index = unpack(KEYS)
local code, record, owner, expires, most, most_owned, now = unpack(ARGV)
redis.call('ZREMRANGEBYSCORE', index, '-inf', now)
local rooms, owned = redis.call('ZRANGE', index, 0, -1), 0
for _, each in ipairs(rooms) do
  if string.sub(each, 1, #owner + 1) == owner .. ':' then owned = owned + 1 end
end
if owned >= tonumber(most_owned) then return 'address_rooms' end
if #rooms >= tonumber(most) then return 'rooms' end
if redis.call('EXISTS', room) == 1 then return 'taken' end
redis.call('HSET', room, 'record', record, 'owner', owner, 'expires', expires, 'size', 0)
redis.call('PEXPIREAT', room, expires)
redis.call('ZADD', index, expires, owner .. ':' .. code)
return 'opened'
"""
REPLACE = """
if redis.call('HGET', KEYS[1], 'record') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'record', ARGV[2])
return 1
"""
PUT = """
local room, shelf = unpack(KEYS)
local record, size, expires = unpack(redis.call('HMGET', room, 'record', 'size', 'expires'))
if record ~= ARGV[1] then return 'changed' end
local added = 0
for at = 4, #ARGV, 2 do
  local old = redis.call('HGET', shelf, ARGV[at])
  size = size + #ARGV[at + 1] - (old and #old or -#ARGV[at])
  if not old then added = added + 1 end
end
if added > 0 and redis.call('HLEN', shelf) + added > tonumber(ARGV[2]) then return 'crowded' end
if tonumber(size) > tonumber(ARGV[3]) then return 'full' end
for at = 4, #ARGV, 2 do redis.call('HSET', shelf, ARGV[at], ARGV[at + 1]) end
redis.call('HSET', room, 'size', size, shelf, '')
redis.call('PEXPIREAT', shelf, expires)
return 'stored'
"""
ERASE = """
for at = 2, #KEYS do
  local old = redis.call('HGET', KEYS[at], ARGV[1])
  if old then
    redis.call('HDEL', KEYS[at], ARGV[1])
    redis.call('HINCRBY', KEYS[1], 'size', -(#old + #ARGV[1]))
  end
end
"""
DELETE = """
local room, index = unpack(KEYS)
local owner = redis.call('HGET', room, 'owner')
if not owner then return end
for _, field in ipairs(redis.call('HKEYS', room)) do
  if string.sub(field, 1, #room) == room then redis.call('DEL', field) end
end
redis.call('DEL', room)
redis.call('ZREM', index, owner .. ':' .. ARGV[1])
"""


def _key(*names: str) -> str:
    return ":".join(["perceptron:room", *names])


def _milliseconds(seconds: float) -> int:
    return int(1000 * seconds)


class RedisStore(RoomStore):
    def __init__(self, client: Any) -> None:
        from redis import RedisError

        self.redis, self.faults = client, (RedisError,)

    def _run(self, script: str, keys: Sequence[str], *values: str | bytes | int) -> Any:
        answer = self.redis.eval(script, len(keys), *keys, *values)
        return answer.decode() if isinstance(answer, bytes) else answer

    def open(
        self, code: str, record: bytes, owner: str, expires: float, most: int, most_owned: int
    ) -> Opened:
        then, now = _milliseconds(expires), _milliseconds(time.time())
        keys = [_key(code), INDEX]
        outcome: Opened = self._run(OPEN, keys, code, record, owner, then, most, most_owned, now)
        return outcome

    def record(self, code: str) -> bytes | None:
        record: bytes | None = self.redis.hget(_key(code), "record")
        return record

    def replace(self, code: str, old: bytes, new: bytes) -> bool:
        return bool(self._run(REPLACE, [_key(code)], old, new))

    def put(
        self, code: str, record: bytes, shelf: str, entries: Mapping[str, bytes], bounds: Bounds
    ) -> Put:
        keys = [_key(code), _key(code, shelf)]
        pairs: chain[Any] = chain.from_iterable(entries.items())
        outcome: Put = self._run(PUT, keys, record, bounds.entries, bounds.size, *pairs)
        return outcome

    def get(self, code: str, shelf: str, name: str) -> bytes | None:
        value: bytes | None = self.redis.hget(_key(code, shelf), name)
        return value

    def entries(self, code: str, shelf: str) -> dict[str, bytes]:
        return {name.decode(): each for name, each in self.redis.hgetall(_key(code, shelf)).items()}

    def count(self, code: str, shelf: str) -> int:
        return int(self.redis.hlen(_key(code, shelf)))

    def erase(self, code: str, shelves: Sequence[str], name: str) -> None:
        self._run(ERASE, [_key(code), *(_key(code, shelf) for shelf in shelves)], name)

    def delete(self, code: str) -> None:
        self._run(DELETE, [_key(code), INDEX], code)

    def sweep(self) -> None:
        self.redis.zremrangebyscore(INDEX, "-inf", _milliseconds(time.time()))
