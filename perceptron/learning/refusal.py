"""How any part of the product says no to its input."""


class InputError(ValueError):
    """Input that cannot be used. The message says what to change; `field` says where."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.message = message
        self.field = field

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle without `__init__`, so that a refusal in a worker process reaches its parent."""
        return ValueError.__new__, (type(self), *self.args), vars(self)
