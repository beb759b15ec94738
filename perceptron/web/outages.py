"""Reaching a store that may be down, or may hang."""

import errno
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from werkzeug.exceptions import ServiceUnavailable

if TYPE_CHECKING:
    from redis import Redis

REST_SECONDS = 3  # for which a store that failed is not asked again


class FullError(ServiceUnavailable):
    pass


class Breaker:
    """A store that hangs would hold a thread for each request, so after a fault none waits."""

    def __init__(self, if_down: str, if_full: str) -> None:
        self._if_down, self._if_full, self._resting_until = if_down, if_full, 0.0

    @contextmanager
    def guard(self, faults: tuple[type[Exception], ...]) -> Iterator[None]:
        if time.monotonic() < self._resting_until:
            raise ServiceUnavailable(self._if_down, retry_after=REST_SECONDS)
        try:
            yield
        except faults as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                raise FullError(self._if_full) from error
            self._resting_until = time.monotonic() + REST_SECONDS
            raise ServiceUnavailable(self._if_down, retry_after=REST_SECONDS) from error


def connect_to_redis(url: str) -> "Redis":
    import redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    once_more = Retry(NoBackoff(), 1, (redis.ConnectionError,))  # Redis may have restarted
    return redis.Redis.from_url(
        url, socket_timeout=2, socket_connect_timeout=1, retry=once_more, max_connections=1_000
    )
