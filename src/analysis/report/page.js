// Draws the figures. Names enter the page only as text nodes, never as markup.
"use strict";

const figures = JSON.parse(document.getElementById("figures").textContent);
const { graphlets, nodes, sizes } = figures;
const MORE = "#c8552b", LESS = "#2f6fb3", INK = "#1d2733", RULE = "#d9dfe6";
const COLUMNS = graphlets.length - 1, LEFT = 52, STEP = 35, GAP = 18, WIDTH = LEFT + COLUMNS * STEP + 2 * GAP;
const columns = [...Array(COLUMNS).keys()];

const byId = (id) => document.getElementById(id);
const say = (id, ...parts) => byId(id).replaceChildren(...parts);
const whole = (count) => (count < 1e15 ? Math.round(count).toLocaleString("en") : count.toPrecision(4));
const rough = (value) => Number(value.toPrecision(2)).toLocaleString("en", { maximumSignificantDigits: 2 });
const percent = (share) => (share > 0 && share < 1e-4 ? "under 0.01%" : `${rough(100 * share)}%`);
const orderOf = (column) => graphlets[column + 1].orbits.length;
const centre = (column) => LEFT + (column + 0.5) * STEP + (orderOf(column) - 3) * GAP;

function html(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

const row = (...cells) => html("tr", ...cells.map((cell) => html("td", cell)));
const picture = (width, height, label, parts) =>
  svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, ...parts);

function permutations(items) {
  if (items.length < 2) return [items];
  return items.flatMap((item) => permutations(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));
}

// Each graphlet's nodes on a circle, in the order that makes its edges shortest.
const layouts = graphlets.map(({ orbits, edges }) => {
  const angles = orbits.map((_, place) => 2 * Math.PI * (place / orbits.length - 0.25 + (orbits.length === 4) / 8));
  const length = (at) => edges.reduce((sum, [a, b]) => sum + Math.hypot(at[a][0] - at[b][0], at[a][1] - at[b][1]), 0);
  const orders = permutations(angles.map((angle) => [Math.cos(angle), Math.sin(angle)]));
  return orders.reduce((best, order) => (length(order) < length(best) - 1e-9 ? order : best));
});

// With an orbit, one node of it is filled.
function drawGraphlet(number, x, y, orbit) {
  const { orbits, edges } = graphlets[number];
  const at = layouts[number].map(([across, down]) => [x + 11.5 * across, y + 11.5 * down]);
  const fill = (node) => (orbit === undefined || node === orbits.indexOf(orbit) ? INK : "#fff");
  return svg("g", { class: "graphlet", stroke: INK },
    ...edges.map(([a, b]) => svg("path", { d: `M${at[a]}L${at[b]}`, "stroke-width": 0.9 })),
    ...at.map(([cx, cy], node) => svg("circle", { cx, cy, r: orbit === undefined ? 2 : 3, fill: fill(node) })));
}

// Bars over the drawn graphlets. `ticks` are heights from 0 to 1, each with its label.
function chart(label, height, ticks, drawColumn) {
  const y = (level) => 14 + (1 - level) * height;
  const rules = ticks.flatMap(([level, text]) => [
    svg("path", { d: `M${LEFT} ${y(level)}H${WIDTH}`, stroke: RULE }),
    svg("text", { x: LEFT - 6, y: y(level) + 4, "text-anchor": "end" }, text),
  ]);
  const bar = (column, from, to, attributes) =>
    svg("rect", { x: centre(column) - 11, width: 22, y: y(Math.max(from, to)), height: Math.abs(to - from) * height, ...attributes });
  const groups = columns.map((column) => {
    const { parts, tip } = drawColumn(column, bar, y);
    return svg("g", { class: "column" }, svg("title", {}, `G${column + 1}: ${tip}`), ...parts,
      drawGraphlet(column + 1, centre(column), height + 42),
      svg("text", { x: centre(column), y: height + 70 }, `G${column + 1}`));
  });
  return picture(WIDTH, height + 76, label, [...rules, ...groups]);
}

function showHeader() {
  document.title = `${figures.title}: graphlet report`;
  say("title", figures.title);
  const facts = { Nodes: sizes.nodes, Edges: sizes.edges, "Largest degree": sizes.maxDegree, "Nodes without an edge": sizes.isolated };
  say("sizes", ...Object.entries(facts).map(([name, count]) => html("div", html("dt", name), html("dd", whole(count)))));
  say("plan", html("b", "Plan: "), `${figures.plan}. `, html("b", "Error of the nodes' frequencies: "), `${figures.audit}.`);
  const dropped = [[sizes.loops, "loops"], [sizes.repeats, "repeated edges"]].filter(([count]) => count > 0);
  const notes = [...figures.notes, ...dropped.map(([count, things]) => `${things} dropped: ${whole(count)}`)];
  say("reading", notes.length ? `The file: ${notes.join("; ")}.` : "");
  say("footer", `Made by deepgraphlet ${figures.version}, with seed ${figures.seed}.`);
}

function showProfile() {
  const { totals, random } = figures;
  // One more of each keeps the ratio finite where a graph has none.
  const ratios = columns.map((column) => (totals.counts[column] + 1) / (random.counts[column] + 1));
  const powers = ratios.map(Math.log10);
  const high = Math.max(1, Math.ceil(Math.max(...powers))), low = Math.min(-1, Math.floor(Math.min(...powers)));
  const level = (power) => (power - low) / (high - low), every = Math.ceil((high - low) / 8);
  const times = (power) => (10 ** Math.abs(power)).toLocaleString("en", { notation: "compact" });
  const ticks = Array.from({ length: high - low + 1 }, (_, step) => low + step).filter((power) => power % every === 0)
    .map((power) => [level(power), power === 0 ? "same" : `${power > 0 ? "×" : "÷"}${times(power)}`]);
  const count = ({ counts, exact }, column) => (exact ? whole(counts[column]) : `about ${whole(Number(counts[column].toPrecision(3)))}`);
  say("profile", chart("Each graphlet's copies over those in a random graph", 190, ticks, (column, bar) => ({
    parts: [bar(column, level(0), level(powers[column]), { fill: powers[column] > 0 ? MORE : LESS })],
    tip: `${count(totals, column)} here, ${count(random, column)} in the random graph`,
  })));
  say("totals", ...columns.map((column) => row(`G${column + 1}`, count(totals, column), count(random, column), rough(ratios[column]))));
  const sampled = totals.exact ? "The random graph's counts" : "The counts";
  say("totals-note", `Ratios add 1 to both counts. ${random.exact ? "" : `${sampled} are estimated by sampling, and rough for rare graphlets.`}`);
}

function sharesOf(node) {
  const digit = (place) => nodes.digits.indexOf(nodes.shares[2 * COLUMNS * node + place]);
  return columns.map((column) => ((64 * digit(2 * column) + digit(2 * column + 1)) / 4095) ** 2);
}

const peersOf = (node) => Math.floor(Math.log2(Math.max(1, nodes.degrees[node])));

function showNode(node) {
  const own = sharesOf(node), usual = nodes.usual[peersOf(node)], least = 2 ** peersOf(node);
  const hasPeers = nodes.degrees[node] > 0 && usual[0] + usual[1] > 0;
  const degrees = least > 1 ? `${whole(least)} to ${whole(2 * least - 1)}` : "1";
  say("node-name", nodes.names[node]);
  say("node-facts", `Degree ${whole(nodes.degrees[node])}. Bars are its share of each graphlet, among those of the same size, on a square-root scale.`,
    hasPeers ? ` Lines mark the mean for degree ${degrees}.` : "");
  const ticks = [0, 0.01, 0.1, 0.25, 0.5, 1].map((share) => [Math.sqrt(share), `${100 * share}%`]);
  say("node-profile", chart("The node's graphlet frequencies", 150, ticks, (column, bar, y) => ({
    parts: [
      bar(column, 0, Math.sqrt(own[column]), { fill: "#7fa9d6" }),
      ...(hasPeers ? [svg("path", { d: `M${centre(column) - 14} ${y(Math.sqrt(usual[column]))}h28`, stroke: INK, "stroke-width": 2 })] : []),
    ],
    tip: percent(own[column]) + (hasPeers ? `, against a mean of ${percent(usual[column])}` : ""),
  })));
}

function nodeButton(node) {
  const button = html("button", nodes.names[node]);
  button.addEventListener("click", () => {
    showNode(node);
    byId("search").scrollIntoView({ block: "nearest" });
  });
  return button;
}

function search() {
  const typed = byId("search").value, wanted = typed.trim().toLowerCase();
  if (!wanted) return say("matches");
  const rank = (node) => (nodes.names[node] === typed ? -1 : nodes.names[node].length);
  const found = [...nodes.names.keys()].filter((node) => nodes.names[node].toLowerCase().includes(wanted));
  found.sort((a, b) => rank(a) - rank(b));
  if (!found.length) return say("matches", " No node on this page has such a name.");
  say("matches", ...found.slice(0, 6).map(nodeButton), found.length > 6 ? ` and ${whole(found.length - 6)} more` : "");
  showNode(found[0]);
}

function showNodes() {
  say("unusual", ...nodes.unusual.map(([node, distance]) => {
    const own = sharesOf(node), usual = nodes.usual[peersOf(node)];
    const excess = (column) => Math.sqrt(own[column]) - Math.sqrt(usual[column]);
    const most = columns.reduce((best, column) => (excess(column) > excess(best) ? column : best));
    const cause = `G${most + 1}: ${percent(own[most])}, against ${percent(usual[most])}`;
    return row(nodeButton(node), whole(nodes.degrees[node]), distance.toFixed(2), cause);
  }));
  if (!nodes.unusual.length) say("unusual", row("No node stands out."));
  if (nodes.names.length < sizes.nodes) {
    say("search-note", `To stay light, this page holds ${whole(nodes.names.length)} of the ${whole(sizes.nodes)} nodes: ` +
      "those of highest degree, the most unusual, and any that were asked for by name.");
  }
  byId("search").addEventListener("input", search);
  if (nodes.names.length) showNode(nodes.unusual.length ? nodes.unusual[0][0] : 0);
}

function showCorrelations() {
  const { orbits, values, exact } = figures.correlations, CELL = 40, EDGE = 58;
  if (!values) return say("correlations", "They need exact counts, which are costly on this graph, or the built-in model. A report made with the method exact has them.");
  if (!exact) say("correlations-note", "These are from estimated orbits, since exact ones are costly on this graph.");
  const middle = (place) => EDGE + (place + 0.5) * CELL;
  const axes = orbits.flatMap((orbit, place) => {
    const number = graphlets.findIndex((graphlet) => graphlet.orbits.includes(orbit));
    return [
      drawGraphlet(number, middle(place), 38, orbit), svg("text", { x: middle(place), y: 14 }, `O${orbit}`),
      drawGraphlet(number, 40, middle(place), orbit), svg("text", { x: 11, y: middle(place) + 4 }, `O${orbit}`),
    ];
  });
  const cells = values.map((value, cell) => {
    const x = middle(cell % orbits.length), y = middle(Math.floor(cell / orbits.length));
    const colour = { fill: value > 0 ? MORE : LESS, "fill-opacity": 0.75 * Math.abs(value) };
    return svg("g", { class: "cell" },
      svg("rect", { x: x - CELL / 2 + 1, y: y - CELL / 2 + 1, width: CELL - 2, height: CELL - 2, ...colour }),
      svg("text", { x, y: y + 4 }, value.toFixed(2)));
  });
  const side = EDGE + orbits.length * CELL;
  say("correlations", picture(side, side, "Correlations between orbits", [...axes, ...cells]));
}

showHeader();
showProfile();
showNodes();
showCorrelations();
