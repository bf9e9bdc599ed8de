"""Models, and the runtime that runs them."""

import os
from ctypes import c_char_p
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Unpack

from . import _abi
from ._abi import call
from ._arguments import FilePath, c_string
from ._failures import file_errors
from ._job import Job, Resources
from ._library import Immutable, library


class Model(Immutable):
    """A network as deepgraphlet-train writes it. Any number of threads may share one.

    A pickle holds the whole network.
    """

    def __init__(self, path: FilePath, **resources: Unpack[Resources]) -> None:
        self._handle = _abi.Model()
        Job(**resources).run("dg_model_load", c_string(path), self._handle)
        # The library cannot give them back, and the file may be gone or retrained by then.
        file = Path(os.fsdecode(path))
        self._file_name = file.name
        with file_errors(path):
            self._bytes = file.read_bytes() if file.is_file() else None

    def __getstate__(self) -> dict[str, Any]:
        if self._bytes is None:
            raise TypeError("cannot pickle a Model that was not read from a regular file")
        return {"file_name": self._file_name, "bytes": self._bytes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with TemporaryDirectory() as folder:
            path = Path(folder, state["file_name"])
            path.write_bytes(state["bytes"])
            Model.__init__(self, path)

    @property
    def description(self) -> str:
        """The model's recipe, and what it was trained on."""
        return str(library.dg_model_description(self._handle), "utf-8")


def as_model(source: Model | FilePath, job: Job) -> Model:
    if isinstance(source, Model):
        return source
    return Model(source, untrusted=job.resources["untrusted"])


def load_runtime(path: FilePath | None = None) -> tuple[Path, str]:
    """Loads ONNX Runtime, as the first use of a model would, and gives its file and version.

    The default is $ORT_DYLIB_PATH if that is set, else the package's own. A process loads only one.
    """
    context = _abi.Context()
    file = c_char_p()
    version = c_char_p()
    call("dg_context_new", context)
    if path is not None:
        call("dg_context_set_runtime_path", context, c_string(path))
    call("dg_runtime_load", context, file, version)
    return Path(os.fsdecode(file.value or b"")), (version.value or b"").decode()
