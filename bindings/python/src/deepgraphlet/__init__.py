"""The counts and frequencies of the 3-, 4- and 5-node graphlets around every node of a graph."""

from . import errors
from ._analysis import compare, similar
from ._batch import count_many
from ._collection import Collection
from ._compress import Compressed, compress, decompress
from ._count import Counter, count, count_stream
from ._estimate import estimate, estimate_stream, tuples
from ._estimator import Estimator
from ._files import convert, generate_rmat
from ._graph import Graph
from ._html import html_report
from ._legend import LegendEntry, directed_legend
from ._library import library as _c_library
from ._mmd import orbit_mmd
from ._model import Model, load_runtime
from ._motifs import Motifs, motifs
from ._notices import Notice
from ._patterns import Patterns
from ._predict import predict
from ._queries import Queries
from ._score import score, score_counts
from ._substructures import substructures
from ._tables import (
    Batch,
    CountAudit,
    Estimate,
    Forecast,
    Matches,
    Outcome,
    Page,
    Predictions,
    Report,
    Table,
)

__version__: str = _c_library.dg_version().decode()

__all__ = [
    "Batch",
    "Collection",
    "Compressed",
    "CountAudit",
    "Counter",
    "Estimate",
    "Estimator",
    "Forecast",
    "Graph",
    "LegendEntry",
    "Matches",
    "Model",
    "Motifs",
    "Notice",
    "Outcome",
    "Page",
    "Patterns",
    "Predictions",
    "Queries",
    "Report",
    "Table",
    "compare",
    "compress",
    "convert",
    "count",
    "count_many",
    "count_stream",
    "decompress",
    "directed_legend",
    "errors",
    "estimate",
    "estimate_stream",
    "generate_rmat",
    "html_report",
    "load_runtime",
    "motifs",
    "orbit_mmd",
    "predict",
    "score",
    "score_counts",
    "similar",
    "substructures",
    "tuples",
]
