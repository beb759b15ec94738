"""A property that is worked out once.

Python 3.11's `functools.cached_property` holds one lock for all instances of a class, so one
visitor's slow run would make every other visitor's wait. Python 3.12 dropped that lock.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class remembered(Generic[Value]):  # noqa: N801 - it is used as `property` is
    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self.work_out, self.__doc__ = work_out, work_out.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = vars(instance)[self.work_out.__name__] = self.work_out(instance)
        return value
