"""The files of a run, on storage that the client and all workers share."""

import errno
import fcntl
import io
import os
import shutil
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from .._failures import file_errors
from .._graph import Graph
from .._quantity import Quantity
from ..errors import ArgumentError, FileError

DGG_MAGIC = b"\x89DGG\r\n\x1a\n"
DGG_HEADER_BYTES = 128
# Fields of that header. Its checksum covers all that follows it there.
DGG_HEADER_CHECKSUM = slice(12, 16)
DGG_NODE_COUNT = slice(16, 24)


def graph_header(path: Path) -> bytes:
    """It identifies the graph, for it holds a checksum of the rest, which opening verifies."""
    with file_errors(path), path.open("rb") as file:
        header = file.read(DGG_HEADER_BYTES)
    if not header.startswith(DGG_MAGIC):
        raise ArgumentError(f"{path} is not a .dgg file; deepgraphlet.convert() makes one")
    checksum = int.from_bytes(header[DGG_HEADER_CHECKSUM], "little")
    if checksum != zlib.crc32(header[DGG_HEADER_CHECKSUM.stop :]):
        # The library says what is wrong with it.
        Graph(path)
    return header


def node_count(graph_header: bytes) -> int:
    return int.from_bytes(graph_header[DGG_NODE_COUNT], "little")


@dataclass(frozen=True)
class Npy:
    """Where a table's bytes lie in its file."""

    rows: int
    quantity: Quantity

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(self.quantity.dtype).newbyteorder("<")

    def header(self) -> bytes:
        file = io.BytesIO()
        shape = (self.rows, self.quantity.width)
        fields = {"descr": self.dtype.str, "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(file, fields)
        return file.getvalue()

    def offset(self, row: int) -> int:
        return len(self.header()) + row * self.quantity.width * self.dtype.itemsize

    def size(self) -> int:
        return self.offset(self.rows)


@dataclass(frozen=True)
class Scratch:
    """Two hidden files beside the output. Only the client creates them, so no late task can."""

    output: Path
    states: Path
    draft: Path

    def check_room(self, needed: int) -> None:
        with file_errors(self.output.parent):
            disk = shutil.disk_usage(self.output.parent)
        # Some file systems do not tell their size.
        if disk.total and disk.free < needed:
            failure = FileError(
                f"{self.output.parent}: the run needs at least {needed:,} bytes of disk, "
                f"but {disk.free:,} are free"
            )
            failure.file = str(self.output.parent)
            failure.needed = needed
            failure.allowed = disk.free
            raise failure

    def lay_out(self, state_bytes: int, table: Npy) -> None:
        self.check_room(state_bytes + table.size())
        for path, size in [(self.states, state_bytes), (self.draft, table.size())]:
            with file_errors(path):
                os.truncate(path, size)
        write_at(self.draft, 0, np.frombuffer(table.header(), np.uint8))

    def publish(self) -> None:
        with file_errors(self.output):
            with suppress(FileNotFoundError):
                self.draft.chmod(stat.S_IMODE(self.output.stat().st_mode))
            _sync(self.draft)
            self.draft.replace(self.output)
            _sync(self.output.parent)


def _sync(path: Path) -> None:
    """Waits until a file or a folder would outlast a power cut, where that can be asked."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as failure:
        if failure.errno not in (errno.EACCES, errno.EINVAL, errno.ENOTSUP):
            raise


@contextmanager
def scratch_beside(output: Path, inputs: Iterable[Path]) -> Iterator[Scratch]:
    """A third file is locked meanwhile, so that later runs can tell if this one was killed."""
    # A link keeps pointing at the result.
    target = Path(os.path.realpath(output)) if output.is_symlink() else output
    if target.exists() and not target.is_file():
        raise ArgumentError(f"{output} is not a plain file")
    for path in inputs:
        if target.exists() and path.exists() and target.samefile(path):
            raise ArgumentError(f"the output would replace the input {path}")
    prefix = f".deepgraphlet-{zlib.crc32(os.fsencode(target.name)):08x}-"
    for earlier in target.parent.glob(f"{prefix}*.lock"):
        with suppress(OSError), earlier.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _remove_scratch(earlier)
    lock = target.with_name(f"{prefix}{uuid4().hex}.lock")
    scratch = Scratch(target, lock.with_suffix(".states"), lock.with_suffix(".draft"))
    with file_errors(target.parent):
        locked = lock.open("xb")
    try:
        # Where there are no locks, no run takes another for killed.
        with suppress(OSError):
            fcntl.flock(locked, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with file_errors(target.parent):
            scratch.states.touch(exist_ok=False)
            scratch.draft.touch(exist_ok=False)
        yield scratch
    finally:
        locked.close()
        _remove_scratch(lock)


def _remove_scratch(lock: Path) -> None:
    for extension in (".states", ".draft", ".lock"):
        with suppress(OSError):
            lock.with_suffix(extension).unlink()


def write_at(path: Path, offset: int, values: NDArray[Any]) -> None:
    """Once this returns, any machine that opens the file sees the bytes."""
    left = values.reshape(-1).view(np.uint8).data
    with file_errors(path):
        # Without O_DSYNC, Linux's NFS client may widen a write to whole cached pages, and so undo
        # what another machine wrote to the neighbouring range.
        descriptor = os.open(path, os.O_WRONLY | os.O_DSYNC)
        try:
            while left:
                written = os.pwrite(descriptor, left, offset)
                left = left[written:]
                offset = offset + written
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
