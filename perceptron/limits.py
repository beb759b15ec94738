"""The one table of limits. A host changes any of them through the environment."""

from dataclasses import dataclass, field, fields
from typing import Any

from perceptron.learning.arithmetic import EXACT_LMS_WORK, EXACT_WORK
from perceptron.learning.refusal import InputError

MEGABYTE = 1_000_000


def _limit(default: int, counts: str) -> Any:
    return field(default=default, metadata={"counts": counts})


@dataclass(frozen=True)
class Limits:
    """Each limit, with the plural noun for what it counts."""

    logic_inputs: int = _limit(10, "inputs in a truth table")
    outputs: int = _limit(100, "outputs or classes")
    rows: int = _limit(100_000, "rows in a table")
    columns: int = _limit(1_000, "columns in a table")
    cells: int = _limit(2_000_000, "cells in a table")
    exact_cells: int = _limit(50_000, "cells in exact arithmetic")
    epochs: int = _limit(10_000, "epochs")
    work: int = _limit(200_000_000, "rows × columns × outputs × epochs")
    exact_work: int = _limit(EXACT_WORK, "rows × columns × outputs × epochs in exact arithmetic")
    exact_lms_work: int = _limit(EXACT_LMS_WORK, "rows × columns × outputs × epochs in exact LMS")
    online_steps: int = _limit(2_000_000, "rows × outputs × epochs in an online run")
    pocket_work: int = _limit(20_000_000_000, "updates × rows × columns for the pocket to try")
    export_length: int = _limit(5 * MEGABYTE, "characters, by estimate, in an export")
    number_length: int = _limit(40, "characters in a number")
    exponent: int = _limit(100, "powers of ten, up or down, in a number's exponent")
    expression_length: int = _limit(2_000, "characters in an expression")
    expression_depth: int = _limit(50, "levels of nesting in an expression")
    email_length: int = _limit(100_000, "characters in a typed email")
    json_bytes: int = _limit(50 * MEGABYTE, "bytes in a JSON request")
    json_values: int = _limit(5_000_000, "commas and brackets in a JSON request")
    upload_bytes: int = _limit(200 * MEGABYTE, "bytes in an upload")
    unpacked_bytes: int = _limit(500 * MEGABYTE, "bytes unpacked from an upload")
    messages: int = _limit(200_000, "messages in an upload")
    mail_epochs: int = _limit(100, "epochs on mail")
    chosen_words: int = _limit(10_000, "chosen words")
    archive_files: int = _limit(500_000, "files in an archive")
    packing: int = _limit(500, "bytes unpacked for each byte of a large archive")
    sheet_cells: int = _limit(50_000_000, "lines × columns in a text file")
    workbook_cells: int = _limit(5_000_000, "cells in a workbook, up to the furthest one used")
    students: int = _limit(200, "students in one print of worksheets")
    questions: int = _limit(20, "questions in a practice set")
    marked_steps: int = _limit(400, "steps in a table to mark")
    marked_inputs: int = _limit(20, "inputs in a table to mark")

    def check(self, name: str, amount: int, field: str) -> None:
        """Refuse `amount` if it is past the limit called `name`."""
        most = getattr(self, name)
        if amount > most:
            raise InputError(f"The limit is {most:,} {COUNTS[name]}; this has {amount:,}.", field)


COUNTS: dict[str, str] = {limit.name: limit.metadata["counts"] for limit in fields(Limits)}
DEFAULT_LIMITS = Limits()
