"""Zip, tar and compressed files, opened in memory. A member's name is never used as a path."""

import bz2
import gzip
import io
import lzma
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from perceptron.learning.refusal import InputError
from perceptron.limits import MEGABYTE, Limits, check_limit

Member = tuple[str, bytes]  # a path and what the file holds

_OPENERS: dict[str, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    "gzip": lambda file: gzip.GzipFile(fileobj=file),
    "bzip2": bz2.BZ2File,
    "xz": lzma.LZMAFile,
}
COMPRESSED = frozenset(_OPENERS)
ARCHIVES = COMPRESSED | {"zip", "tar"}

_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(OSError, EOFError, ValueError, OverflowError, IndexError, RuntimeError),
)
# Below this size a file does no harm, however tightly it was packed.
_HARMLESS_BYTES = 32 * MEGABYTE
_TIGHTEST_PACKING = 500


@dataclass
class Allowance:
    """How much one upload has unpacked so far."""

    limits: Limits
    field: str
    spent: int = 0

    def spend(self, size: int) -> None:
        """Count `size` more bytes, before they are unpacked."""
        self.spent += size
        self.limits.check("unpacked_bytes", self.spent, self.field)

    def check_packing(self, unpacked: int, packed: int) -> None:
        """Refuse a bomb early: no real mail or table shrinks so far."""
        if unpacked > _HARMLESS_BYTES:
            ratio, counts = (
                unpacked // max(packed, 1),
                "bytes unpacked for each byte of a large archive",
            )
            check_limit(_TIGHTEST_PACKING, counts, ratio, self.field)

    def check_files(self, count: int) -> None:
        """Beside its messages, an archive may hold folders and hidden files."""
        check_limit(3 * self.limits.messages, "files in an archive", count, self.field)


def decompress(
    data: bytes, kind: str, allowance: Allowance, report: Callable[[float], None]
) -> bytes:
    """What a gzip, bzip2 or xz file holds."""
    packed, unpacked = io.BytesIO(data), io.BytesIO()
    with _OPENERS[kind](packed) as file:
        while True:
            with _refusing_damage(allowance.field):
                piece = file.read(MEGABYTE)
            if not piece:
                return unpacked.getvalue()
            allowance.spend(len(piece))
            unpacked.write(piece)
            allowance.check_packing(unpacked.tell(), packed.tell())
            report(packed.tell() / len(data))


def zip_members(data: bytes, allowance: Allowance) -> Iterator[Member]:
    """The files of a zip archive, in order of name."""
    field = allowance.field
    allowance.check_files(data.count(b"PK\x01\x02"))
    with _refusing_damage(field), zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        if any(entry.flag_bits & 1 for entry in entries):
            raise InputError("This archive has a password. Pack it again without one.", field)
        # The other methods unpack without bound, whatever size the entry claims.
        if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise InputError("This zip uses rare compression. Pack it again with Deflate.", field)
        size = sum(entry.file_size for entry in entries)
        allowance.spend(size)
        allowance.check_packing(size, len(data))
        for entry in sorted(entries, key=lambda entry: entry.filename):
            yield entry.filename, _unzipped(data, entry)


def _unzipped(data: bytes, entry: zipfile.ZipInfo) -> bytes:
    """`ZipFile.read` takes longer to set up a stream than a small file takes to inflate."""
    name_length, extra_length = struct.unpack_from("<HH", data, entry.header_offset + 26)
    start = entry.header_offset + 30 + name_length + extra_length
    content = memoryview(data)[start : start + entry.compress_size]
    if entry.compress_type == zipfile.ZIP_DEFLATED:
        content = memoryview(zlib.decompressobj(-15).decompress(content, entry.file_size + 1))
    if len(content) != entry.file_size or zlib.crc32(content) != entry.CRC:
        raise zipfile.BadZipFile
    return bytes(content)


def tar_members(data: bytes, allowance: Allowance) -> Iterator[Member]:
    """The files of a tar archive, in order of name. A link counts as an empty file."""
    field = allowance.field
    with (
        _refusing_damage(field),
        tarfile.open(fileobj=io.BytesIO(data), mode="r:", errors="replace") as archive,
    ):
        entries = []
        for count, entry in enumerate(archive, 1):
            allowance.check_files(count)
            if entry.size < 0 or entry.issparse():
                raise tarfile.ReadError
            if not entry.isdir():
                entries.append(entry)
        # `tarfile` takes a damaged or missing header for the end, which is a block of zeros.
        if not data.startswith(bytes(tarfile.BLOCKSIZE), archive.offset):
            raise tarfile.ReadError
    for entry in sorted(entries, key=lambda entry: entry.name):
        end = entry.offset_data + (entry.size if entry.isfile() else 0)
        yield entry.name, data[entry.offset_data : end]


@contextmanager
def _refusing_damage(field: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE:
        problem = "This archive is damaged or cut short. Download it or pack it again."
        raise InputError(problem, field) from None
