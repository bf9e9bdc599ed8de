// Draws a pattern, or an orbit in it, from its shape: a number of nodes, and edges or arcs.

const SHAPE_SIZE = 32;

function permutations(items) {
  if (items.length < 2) return [items];
  const without = (item) => items.filter((other) => other !== item);
  return items.flatMap((item) => permutations(without(item)).map((rest) => [item, ...rest]));
}

// So many points around (0, 0), clockwise from `start`, which is in turns from the top.
function pointsOnCircle(count, radius, start = 0) {
  return indices(count).map((place) => {
    const angle = 2 * Math.PI * (start + place / count);
    return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  });
}

const gapBetween = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

// The nodes go on a circle, in the order that makes the edges shortest.
function layOut({ order, edges }) {
  const RADIUS = 12.5;
  const ROUNDING = 1e-9;
  // A square stands on a side.
  const start = order === 4 ? 1 / 8 : 0;
  const length = (points) => sum(edges.map(([one, other]) => gapBetween(points[one], points[other])));
  const layouts = permutations(pointsOnCircle(order, RADIUS, start));
  return layouts.reduce((best, layout) => (length(layout) < length(best) - ROUNDING ? layout : best));
}

// The head of an arc from `from` to `to`. Its tip stays `margin` short of `to`.
function arrowhead(from, to, { margin, length }) {
  const WIDTH_PER_LENGTH = 0.42;
  const gap = gapBetween(from, to);
  const along = { x: (to.x - from.x) / gap, y: (to.y - from.y) / gap };
  const corner = (back, aside) => [to.x - back * along.x - aside * along.y, to.y - back * along.y + aside * along.x];
  const halfWidth = WIDTH_PER_LENGTH * length;
  const corners = [corner(margin, 0), corner(margin + length, halfWidth), corner(margin + length, -halfWidth)];
  return svg("polygon", { points: corners.join(" "), stroke: "none" });
}

// A line for each edge, with its head if the graph is directed.
function drawEdges(edges, points, head) {
  return edges.flatMap(([tail, tip]) => {
    const from = points[tail];
    const to = points[tip];
    const line = svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
    return directed ? [line, arrowhead(from, to, head)] : [line];
  });
}

// Around (x, y). With a `markedNode`, only that node is filled.
function drawShape(shape, x, y, markedNode) {
  const isOrbit = markedNode !== undefined;
  const radius = isOrbit ? 2.8 : 2;
  const points = layOut(shape);
  const dots = points.map((point, node) => {
    const fill = !isOrbit || node === markedNode ? INK : PAPER;
    return svg("circle", { cx: point.x, cy: point.y, r: radius, fill });
  });
  const edges = drawEdges(shape.edges, points, { margin: radius, length: 5.5 });
  const style = { stroke: INK, "stroke-width": 0.9, fill: INK };
  return svg("g", { class: "graphlet", transform: `translate(${x} ${y})`, ...style }, ...edges, ...dots);
}

// To stand beside the pattern's name.
function patternIcon(pattern) {
  const frame = { class: "icon", viewBox: `0 0 ${SHAPE_SIZE} ${SHAPE_SIZE}`, "aria-hidden": true };
  return svg("svg", frame, drawShape(pattern.shape, SHAPE_SIZE / 2, SHAPE_SIZE / 2));
}

// A pattern within a sentence.
const mention = (pattern) => html("span", { class: "mention" }, html("b", {}, nameOf(pattern)), patternIcon(pattern));

