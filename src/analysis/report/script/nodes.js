// Reads the nodes' digits, which `digits.rs` and `neighbourhoods.rs` wrote. Here a node is its place on the page.

const pageNodes = indices(nodes.names.length);
const holdsEveryNode = pageNodes.length === sizes.nodes;
// The patterns that a node has a share of, in the order of its shares.
const nodePatterns = patterns.slice(0, nodes.sharesPerNode);
const columnsByOrder = ordersOf(nodePatterns).map((order) =>
  indices(nodePatterns.length).filter((column) => orderOf(nodePatterns[column]) === order));

const DIGIT_VALUES = Object.fromEntries([...nodes.digits].map((digit, value) => [digit, value]));

function numberAt(text, start, width) {
  let number = 0;
  for (let place = start; place < start + width; place++) number = number * nodes.digits.length + DIGIT_VALUES[text[place]];
  return number;
}

// The square root of every share, node after node.
const allRoots = new Float32Array(pageNodes.length * nodes.sharesPerNode).map((_, cell) => {
  const width = nodes.digitsPerShare;
  const maxLevel = nodes.digits.length ** width - 1;
  return numberAt(nodes.shares, cell * width, width) / maxLevel;
});

const rootsOf = (node) => allRoots.subarray(node * nodes.sharesPerNode, (node + 1) * nodes.sharesPerNode);
const sharesOf = (node) => Array.from(rootsOf(node), (root) => root ** 2);
const isInAPattern = (node) => rootsOf(node).some((root) => root > 0);

const drawnCount = (node) => Math.min(nodes.degrees[node], nodes.mostDrawn);

function recordLength(node) {
  const drawn = drawnCount(node);
  const pairs = ((drawn + 1) * drawn) / 2;
  const bits = directed ? 2 * pairs : pairs;
  return drawn * nodes.digitsPerPlace + Math.ceil(bits / nodes.bitsPerDigit);
}

// `members` has the node and then its drawn neighbours, with null for one that the page leaves out.
// Each of `edges` has two places in `members`.
function neighbourhoodOf(node) {
  const text = nodes.neighbourhoods;
  const width = nodes.digitsPerPlace;
  const start = sum(indices(node).map(recordLength));
  const places = indices(drawnCount(node)).map((index) => numberAt(text, start + index * width, width));
  const members = [node, ...places.map((place) => (place < pageNodes.length ? place : null))];

  const possible = indices(members.length).flatMap((later) =>
    indices(later).flatMap((earlier) => (directed ? [[later, earlier], [earlier, later]] : [[earlier, later]])));
  const startOfBits = start + places.length * width;
  const edges = possible.filter((_, bit) => {
    const digit = numberAt(text, startOfBits + Math.floor(bit / nodes.bitsPerDigit), 1);
    return (digit >> bit % nodes.bitsPerDigit) & 1;
  });
  return { members, edges };
}

// Any part of the page asks for a node by this event, and `main.js` shows it.
const pick = (node) => document.dispatchEvent(new CustomEvent("pick", { detail: node }));
const nodeButton = (node) => button(nodes.names[node], () => pick(node), { class: "node" });

