// Draws the chosen node amid a ring of its neighbours.

// The neighbours' places in `members`, in an order that keeps linked ones side by side: each is
// followed by the one that shares the most links with it.
function ringOrder({ members, edges }) {
  const circles = members.map((_, member) => new Set([member]));
  for (const [one, other] of edges) {
    circles[one].add(other);
    circles[other].add(one);
  }
  const overlap = (one, other) => {
    const shared = [...circles[one]].filter((member) => circles[other].has(member)).length;
    return shared / (circles[one].size + circles[other].size - shared);
  };
  const CENTRE = 0;
  const ring = [];
  let left = indices(members.length).slice(1);
  while (left.length > 0) {
    const last = ring.at(-1) ?? CENTRE;
    const next = left.reduce((best, member) => (overlap(last, member) > overlap(last, best) ? member : best));
    ring.push(next);
    left = left.filter((member) => member !== next);
  }
  return ring;
}

function shortened(name) {
  const MOST_CHARACTERS = 13;
  const characters = [...name];
  return characters.length > MOST_CHARACTERS ? `${characters.slice(0, MOST_CHARACTERS - 1).join("")}…` : name;
}

function roomForNames(members) {
  // Enough for capitals.
  const CHARACTER_WIDTH = 8;
  const MARGIN = 24;
  const named = members.slice(1).filter((member) => member !== null);
  return MARGIN + CHARACTER_WIDTH * Math.max(0, ...named.map((node) => shortened(nodes.names[node]).length));
}

// A dot, with its name along the ray from the centre and never upside down.
function drawNeighbour(node, point, radius) {
  const LABEL_GAP = 9;
  const dot = svg("circle", { cx: point.x, cy: point.y, r: radius, stroke: INK, fill: node === null ? PAPER : INK });
  if (node === null) return svg("g", { class: "neighbour" }, dot);
  const side = point.x < 0 ? -1 : 1;
  const degrees = (Math.atan2(side * point.y, side * point.x) * 180) / Math.PI;
  const placing = { transform: `translate(${point.x} ${point.y}) rotate(${degrees})`, "text-anchor": side < 0 ? "end" : "start" };
  const name = nodes.names[node];
  const group = svg("g", { class: "neighbour named" }, svg("title", {}, name), dot, label(side * LABEL_GAP, 0, shortened(name), placing));
  group.addEventListener("click", () => pick(node));
  return group;
}

function drawNeighbourhood(neighbourhood, description) {
  const SIDE = 480;
  const DOT_RADIUS = 4;
  const CENTRE_RADIUS = 8;
  // Few names lie flattest if the first is to the right.
  const QUARTER_TURN = 0.25;
  // More links than this are drawn fainter, or they would merge.
  const MOST_DARK_LINKS = 60;
  const { members, edges } = neighbourhood;
  const ringRadius = SIDE / 2 - roomForNames(members);
  const ring = ringOrder(neighbourhood);
  const points = [{ x: 0, y: 0 }];
  // With an odd number of places, no link runs through the centre.
  const places = pointsOnCircle(ring.length % 2 === 1 ? ring.length : ring.length + 1, ringRadius, QUARTER_TURN);
  ring.forEach((member, place) => (points[member] = places[place]));

  const isSpoke = (edge) => edge.includes(0);
  const lines = (some, margin, style) => svg("g", style, ...drawEdges(some, points, { margin, length: 7 }));
  const links = edges.filter((edge) => !isSpoke(edge));
  const opacity = Math.min(1, Math.sqrt(MOST_DARK_LINKS / links.length));
  const parts = [
    // Their heads are part of the way along, since they would pile up at the centre.
    lines(edges.filter(isSpoke), ringRadius / 3, { class: "spokes", stroke: "#b4bec9", fill: FAINT_INK }),
    lines(links, DOT_RADIUS, { class: "links", stroke: FEWER, fill: FEWER, "stroke-opacity": opacity, "stroke-width": 0.7 }),
    ...ring.map((member) => drawNeighbour(members[member], points[member], DOT_RADIUS)),
    svg("circle", { r: CENTRE_RADIUS, fill: MORE, stroke: INK }, svg("title", {}, nodes.names[members[0]])),
  ];
  // In the centre, the node's own name would hide edges.
  const caption = label(0, FONT_SIZE, shortened(nodes.names[members[0]]), { "font-weight": "bold" });
  const centred = svg("g", { transform: `translate(${SIDE / 2} ${SIDE / 2})` }, ...parts);
  return picture(SIDE, SIDE, description, [centred, caption]);
}

function neighbourhoodInWords(node, { members, edges }) {
  const drawn = members.length - 1;
  const degree = nodes.degrees[node];
  if (degree === 0) return "It has no neighbours.";
  const which = drawn < degree ? `the ${drawn} of its ${whole(degree)} neighbours that have the highest degrees` : `its ${counted(degree, "neighbour")}`;
  const links = edges.filter((edge) => !edge.includes(0)).length;
  const among = drawn > 1 ? `, with ${counted(links, directed ? "arc" : "edge")} among them` : "";
  const hollow = members.includes(null) ? " Hollow ones are not on this page." : "";
  return `The node is in the centre, and around it ${drawn > 1 ? "are" : "is"} ${which}${among}.${hollow}`;
}

function showNeighbourhood(node) {
  const neighbourhood = neighbourhoodOf(node);
  const { members, edges } = neighbourhood;
  const description = neighbourhoodInWords(node, neighbourhood);
  const drawing = () => drawNeighbourhood(neighbourhood, description);
  say("neighbourhood-key", description);
  say("neighbourhood", drawing());
  // The drawing is for the mouse, and this list for the keyboard.
  const named = members.slice(1).filter((member) => member !== null);
  say("neighbours", ...named.reverse().map(nodeButton));
  const nameAt = (place) => (members[place] === null ? `(unnamed neighbour ${place})` : nodes.names[members[place]]);
  const rows = () => [["source", "target"], ...edges.map((edge) => edge.map(nameAt))];
  offerDownloads("neighbourhood-downloads", `neighbourhood of ${nodes.names[node]}`, { drawing, rows });
}

