"""The inputs that each fuzz target starts from. A target's source says how they are laid out."""

import bz2
import gzip
import io
import lzma
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STORED = ROOT / "tests/data"
PROGRAM = ROOT / "target/release/deepgraphlet"

# At least the length of READERS in targets/graphs.rs.
READER_CHOICES = 32
# Places in FORMS of targets/collections.rs.
GRAPH6 = b"\0"
ZIP = b"\1"
TU_FOLDER = b"\2"
FILE_SEPARATOR = "\f"

# The tags of fields in an ONNX file.
MODEL_METADATA = b"\x72"
ENTRY_KEY = b"\x0a"
ENTRY_VALUE = b"\x12"
CHECKSUM_DIGITS = 8

EDGES = b"1 2\n2 3\n3 1\n3 4\n"
GRAPH_TEXTS = [
    "4 4\n0 1\n1 2\n2 0\n2 3\n",
    "# Directed graph\n# Nodes: 4 Edges: 3\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n3\t4\n",
    "% bip unweighted\n% 3 2 2\n1 1\n1 2\n2 2 0.5\n",
    'Title\nid,Source,Target,note\n1,a,"b, c","x\ny"\n2,"b, c",d,\n3,d,é,\n',
    '"";"from";"to"\r\n"1";7.0;8\r\n"2";8;007\r\n',
    "".join(f"{node} {node * 7 % 12} 1e3\n" for node in range(14)),
    "%%MatrixMarket matrix coordinate real symmetric\n% c\n4 4 3\n2 1 1\n3 2 .5\n4 3 1\n",
    "%%MatrixMarket matrix array integer skew-symmetric\n3 3\n1\n0\n1\n",
    "% c\n4 2 11 1\n7 2 1\n7 1 1 3 1\n7 2 1\n7\n",
    "c c\np edge 4 2\nn 1 9\ne 1 2\na 2 3 5\n",
    "LEDA.GRAPH\nstring\nint\n-2\n3\n|{a}|\n|{a}|\n|{}|\n2\n1 2 0 |{}|\n2 3 0 |{4}|\n",
    '*Network n\n*Vertices 4 2\n1 "a b" 0.1\n2 b\n*Arcs\n1 3 1\n*Edgeslist\n4 1 2\n*Partition p\n',
    "*Vertices 3\n*Matrix\n0 1 1\n0 0 1\n0 0 0\n",
    "a\tpp\tb\tc d\nb\tpp\tc d\ne\n",
    'Creator "x" graph [ directed 1 # c\nnode [ id 1 label "a&amp;&#233;" graphics [ x 1 ] ]\n'
    'node [ id 2 name "b" ] edge [ source 1 target 2 weight 2.5 ] ]',
    "<?xml version='1.0'?><!DOCTYPE g><graphml><key id='k' for='node' attr.name='name'/>"
    "<graph edgedefault='directed'><node id='n1'><data key='k'>a&lt;<![CDATA[b]]></data></node>"
    "<node id='n2'><graph><node id='n3'><y:NodeLabel>c</y:NodeLabel></node></graph></node>"
    "<!-- c --><edge source='n1' target='n3'/></graph></graphml>",
    "<?xml version='1.0' encoding='Shift_JIS'?><graphml><graph>"
    "<node id='g' yfiles.foldertype='group'><graph><node id='a'/></graph></node>"
    "<edge source='a' target='b'><graph><node id='b'/></graph></edge></graph></graphml>",
    "<gexf><graph mode='dynamic'><nodes><node id='1' label='a'><nodes><node id='2'/></nodes></node>"
    "</nodes><edges><edge source='1' target='2' type='directed'/></edges></graph></gexf>",
    'strict digraph "g" { // c\nnode [shape=box]; rank=same /* c */ a:p:n->b [weight=-1, x=<<b/>>]'
    '\nsubgraph s { a, b } -> "c" + "\\"" -> { 4 5 6 }; e [label="x"] }',
    '{"multigraph": false, "links": [{"source": 0, "target": {"id": 1}, "value": NaN}, [1, 2, 3]],'
    '"nodes": [{"id": 1, "name": "a"}, {"id": 0, "x": [{}, null]}, {"id": 2.0}]}',
    '{"nodes": [{"id": [0, ["a"]]}, {"id": "b"}], "adjacency": [[{"id": "b"}], []]}',
    '{"graphs": [{"directed": true, "nodes": {"a": {}, "b": {}}, "edges": [["a", "b"]]}]}',
    '{"elements": [{"data": {"id": "a"}}, {"data": {"source": "a", "target": "a"}}]}',
    '[{"CXVersion": "2.0"}, {"nodes": [{"@id": 1, "v": {"name": "a"}}, {"id": 2}]},'
    '{"edges": [{"s": 1, "t": 2}]}, {"status": [{"success": true}]}]',
    "t 3 2\nv 0 1\nv 1 1\nv 2 0\ne 0 1 7\nd 1 2\nt # -1\n",
    "% bip dynamic\n% 3 2 2\n1 2 +1 5\n2 2 +1 6\n1 2 -1 7\n",
    "%%MatrixMarket matrix array real general\n2 3\n1\n0\n1\n1\n0\n2\n",
]
# A triangle, an edge and a lone node, in the order of TU_FILES in targets/collections.rs.
TU_FILES = {
    "X_A.txt": "1, 2\n2, 3\n3, 1\n4, 5\n5, 4\n",
    "X_graph_indicator.txt": "1\n1\n1\n2\n2\n3\n",
    "X_node_labels.txt": "0\n1\n1\n2\n0\n-7\n",
    "X_edge_labels.txt": "1\n1\n2\n3\n3\n",
    "X_graph_labels.txt": "1\n-1\n1\n",
    "X_node_attributes.txt": "0.5, 1\n" * 6,
    "X_edge_attributes.txt": "1e-3\n2\n2\nnan\nnan\n",
    "X_graph_attributes.txt": "0.25\n3\n4\n",
    "indexes_train_val_test.csv": "train,val,test\n0,1,2\n",
    "10fold_idx/train_idx-1.txt": "0\n",
    "10fold_idx/test_idx-1.txt": "1\n",
    "10fold_idx/val_idx-1.txt": "2\n",
    "10fold_idx/train_idx-2.txt": "1\n2\n",
    "10fold_idx/test_idx-2.txt": "0\n",
}
# Small graphs, with an empty one. Then rings, often enough that they become a dictionary's atoms.
GRAPH6_TEXTS = [">>graph6<<Bw\nCF\n?\n", "IheA@GUAo\nF~~~w\n", "KhEG?C@?G?_P\nGhEK?C\n" * 12]


def graphs() -> Iterator[bytes]:
    files = [text.encode() for text in GRAPH_TEXTS]
    files += [EDGES.decode().encode(encoding) for encoding in ("utf-16", "utf-8-sig")]
    files += [gzip.compress(EDGES, mtime=0), bz2.compress(EDGES), lzma.compress(EDGES)]
    files += [zstd_frame(EDGES), *(path.read_bytes() for path in STORED.glob("*.dgg"))]
    for file in files:
        yield from (bytes([reader]) + file for reader in range(READER_CHOICES))


def zstd_frame(content: bytes) -> bytes:
    """Of under 256 bytes, as one raw block (RFC 8878)."""
    magic_and_single_segment = b"\x28\xb5\x2f\xfd\x20"
    last_raw_block = (len(content) << 3 | 1).to_bytes(3, "little")
    return magic_and_single_segment + bytes([len(content)]) + last_raw_block + content


def collections() -> Iterator[bytes]:
    yield from (GRAPH6 + text.encode() for text in GRAPH6_TEXTS)
    yield TU_FOLDER + FILE_SEPARATOR.join(TU_FILES.values()).encode()
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, text in list(TU_FILES.items())[:3]:
                archive.writestr(zipfile.ZipInfo(f"X/{name}"), text, method)
        yield ZIP + file.getvalue()


def decoder() -> Iterator[bytes]:
    yield from (path.read_bytes() for path in STORED.glob("*.dgc"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "X")
        for name, text in TU_FILES.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
        yield compressed(folder)
        for text in GRAPH6_TEXTS:
            file = Path(scratch, "graphs.g6")
            file.write_text(text)
            yield compressed(file)


def compressed(collection: Path) -> bytes:
    output = collection.with_suffix(".dgc")
    subprocess.run([PROGRAM, "compress", collection, "--quiet", "-o", output], check=True)
    return output.read_bytes()


def models() -> Iterator[bytes]:
    for name in ("constant", "tuples", "trees", "gsn", "partitioner"):
        yield (STORED / f"{name}.onnx").read_bytes()
    yield with_checksum((STORED / "constant.onnx").read_bytes())


def with_checksum(model: bytes) -> bytes:
    """Appends the metadata entry of src/model/checksum.rs."""
    key = protobuf_field(ENTRY_KEY, b"deepgraphlet.checksum")
    blank_value = protobuf_field(ENTRY_VALUE, b"0" * CHECKSUM_DIGITS)
    covered = (model + protobuf_field(MODEL_METADATA, key + blank_value))[:-CHECKSUM_DIGITS]
    return covered + f"{zlib.crc32(covered):0{CHECKSUM_DIGITS}x}".encode()


def protobuf_field(tag: bytes, content: bytes) -> bytes:
    """Of under 128 bytes."""
    return tag + bytes([len(content)]) + content


SEEDS: dict[str, Callable[[], Iterator[bytes]]] = {
    "graphs": graphs,
    "collections": collections,
    "decoder": decoder,
    "models": models,
}
