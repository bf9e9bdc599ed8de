"""Graphs that go straight to a file."""

from typing import Unpack

from ._arguments import Columns, FilePath, c_string, unsigned
from ._graph import Format, reading_options
from ._job import Job, Resources
from ._options import sampling_options
from ._tables import Outcome


def convert(
    source: FilePath,
    output: FilePath,
    *,
    format: Format = "auto",
    columns: Columns | None = None,
    two_mode: bool = False,
    directed: bool = False,
    **resources: Unpack[Resources],
) -> Outcome:
    """As Graph(source).write(output), for a graph that may be larger than memory."""
    job = Job(**resources)
    options = reading_options(format, columns, two_mode=two_mode, directed=directed)
    job.run("dg_file_convert", c_string(source), options, c_string(output))
    return Outcome(notices=job.notices)


def generate_rmat(
    output: FilePath, *, scale: int, edges: int, seed: int = 1, **resources: Unpack[Resources]
) -> Outcome:
    """Writes a random R-MAT graph of 2**scale nodes and this many distinct edges.

    It is a .dgg if `output` has that file extension, else text.
    """
    job = Job(**resources)
    scale = unsigned("scale", scale, bits=32)
    edges = unsigned("edges", edges, bits=64)
    options = sampling_options(samples=None, seed=seed)
    job.run("dg_file_generate_rmat", scale, edges, options, c_string(output))
    return Outcome(notices=job.notices)
