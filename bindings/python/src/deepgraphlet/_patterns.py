"""The patterns whose copies substructures() counts."""

import os
from ctypes import c_char_p, c_uint64
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypeAlias, Unpack

from . import _abi
from ._abi import call
from ._arguments import c_string, choice
from ._collection import Collection, CollectionSource, as_collection
from ._graph import Graph, is_path
from ._job import Job, Resources
from ._library import Immutable
from ._notices import Notice

Identified: TypeAlias = Literal["nodes", "edges"]
IDENTIFIED = {of: _abi.OF[of] for of in ("nodes", "edges")}


class Patterns(Immutable):
    """Immutable, connected patterns, which ascend by size. Of isomorphic ones the first is kept.

    `source` is one of:

    - families and files with commas between them, such as "cycles:8,cliques:5,mine.g6". The
      families are cycles, cliques, paths, stars, trees and graphlets, each from 3 nodes on;
    - a path, a Collection, or whatever else Collection() takes. Each graph is a pattern.

    A pickle holds them all, and needs none of the files.
    """

    notices: tuple[Notice, ...]
    """The notes and warnings from reading them."""

    def __init__(self, source: CollectionSource, **resources: Unpack[Resources]) -> None:
        job = Job(**resources)
        self._handle = _abi.Patterns()
        self._legends: dict[Identified, dict[str, str]] = {}
        # The library cannot give the patterns back, so a pickle has what they were made from.
        self._origin: list[str | _Graphs] | _Graphs
        if is_path(source):
            job.run("dg_patterns_new", c_string(source), self._handle)
            self._origin = _items(os.fsdecode(source), job)
        else:
            graphs = as_collection(source, job)
            job.run("dg_patterns_from_collection", graphs._handle, self._handle)
            self._origin = _Graphs(graphs)
        self.notices = job.notices

    def legend(self, of: Identified = "nodes") -> dict[str, str]:
        """Each column's name, in order, with the nodes or edges of a pattern that it stands for."""
        if of not in self._legends:
            level = choice("of", of, IDENTIFIED)
            count = c_uint64()
            call("dg_patterns_columns", self._handle, level, count)
            legend = {}
            name = c_char_p()
            orbit = c_char_p()
            for column in range(count.value):
                call("dg_patterns_column", self._handle, level, column, name, orbit)
                legend[(name.value or b"").decode()] = (orbit.value or b"").decode()
            self._legends[of] = legend
        return dict(self._legends[of])

    @property
    def _families(self) -> str | None:
        """The list that they were made from, if it has no files."""
        if isinstance(self._origin, list) and all(isinstance(item, str) for item in self._origin):
            return ",".join(map(str, self._origin))
        return None

    def __getstate__(self) -> dict[str, Any]:
        return {"origin": self._origin, "notices": self.notices}

    def __setstate__(self, state: dict[str, Any]) -> None:
        origin = state["origin"]
        if isinstance(origin, _Graphs):
            Patterns.__init__(self, origin.collection())
        else:
            # Columns are named after their files, so the library must read files of those names.
            with TemporaryDirectory() as folder:
                items = (
                    item if isinstance(item, str) else item.write(Path(folder, str(place)))
                    for place, item in enumerate(origin)
                )
                Patterns.__init__(self, ",".join(items))
        self._origin = origin
        self.notices = state["notices"]


class _Graphs:
    """Patterns that came from a collection or a file, in a form that can be pickled."""

    def __init__(self, source: Collection | list[Graph] | None, file_name: str = "") -> None:
        self._source = source
        self._file_name = file_name

    def __reduce__(self) -> tuple[Any, ...]:
        return _Graphs, (list(self.collection()), self._file_name)

    def collection(self) -> Collection:
        if self._source is None:
            raise TypeError("cannot pickle Patterns that were not read from a regular file")
        return as_collection(self._source, Job())

    def write(self, folder: Path) -> str:
        """As graph6, which keeps the numbers of the nodes. Gives the file's path."""
        folder.mkdir()
        # A comma would end the item. In the columns' names it is an underscore anyway.
        path = folder / f"{self._file_name.replace(',', '_')}.g6"
        self.collection().write(path)
        return str(path)


def _items(patterns: str, job: Job) -> list[str | _Graphs]:
    """Each family of a list that the library has accepted, and what each of its files holds."""
    if job.resources["untrusted"]:
        return [patterns]
    # A file's name may itself have commas.
    items = [patterns] if os.path.exists(patterns) else map(str.strip, patterns.split(","))
    return [_file(Path(item)) if os.path.exists(item) else item for item in items]


def _file(path: Path) -> _Graphs:
    # A pipe cannot be read a second time.
    can_be_read = path.is_file() or path.is_dir()
    return _Graphs(Collection(path) if can_be_read else None, path.name)
