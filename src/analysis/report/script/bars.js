// A chart with a row for each pattern: as a table that fits any width, and as a picture to save.
//
// A chart has a `title`, a `key` that explains its marks, `ticks`, `columns` and `rows`. A *level* is a
// place along the axis, from 0 to 1. A tick has a `level` and a `text`. A column has a `heading` and a
// `width` in the picture. A row has a `pattern`, its `cells`, and `marks`, each made by `span` or `stroke`.

const ROW_HEIGHT = 34;

// A rectangle between two levels.
function span(from, to, height, style) {
  const y = (ROW_HEIGHT - height) / 2;
  return (length) => svg("rect", { x: length(Math.min(from, to)), width: length(Math.abs(to - from)), y, height, ...style });
}

// An upright line at a level.
function stroke(level, height, style) {
  const y1 = (ROW_HEIGHT - height) / 2;
  return (length) => svg("line", { x1: length(level), x2: length(level), y1, y2: y1 + height, ...style });
}

// `length` turns a level into a length in SVG.
function drawMarks(chart, row, length) {
  const grid = chart.ticks.map((tick) => stroke(tick.level, ROW_HEIGHT, { stroke: RULE }));
  return [...grid, ...row.marks].map((mark) => mark(length));
}

const drawTicks = (chart, length) =>
  chart.ticks.map((tick) => label(length(tick.level), ROW_HEIGHT / 2, tick.text, { "text-anchor": "middle", fill: FAINT_INK }));

// Each order that the rows have, with its rows.
const byOrder = (rows) =>
  ordersOf(rows.map((row) => row.pattern)).map((order) => ({ order, rows: rows.filter((row) => orderOf(row.pattern) === order) }));

function barTable(chart, { order, rows }) {
  const percentage = (level) => `${100 * level}%`;
  const plot = (parts) => svg("svg", { height: ROW_HEIGHT, "aria-hidden": true }, ...parts);
  const headings = html("tr", {},
    html("th", { class: "pattern", scope: "col" }, headingOf(order)),
    html("td", { class: "plot" }, plot(drawTicks(chart, percentage))),
    ...chart.columns.map((column) => html("th", { scope: "col" }, column.heading)));
  const body = rows.map((row) => {
    const { pattern } = row;
    const name = html("span", {}, pattern.name, " ", html("small", {}, pattern.id));
    return html("tr", { "data-pattern": pattern.id },
      html("th", { class: "pattern", scope: "row" }, html("div", {}, patternIcon(pattern), name)),
      html("td", { class: "plot" }, plot(drawMarks(chart, row, percentage))),
      ...row.cells.map((cell, place) => html("td", { "data-heading": chart.columns[place].heading }, cell)));
  });
  return html("table", { class: "bars" }, html("thead", {}, headings), html("tbody", {}, ...body));
}

// A table for each order.
const barTables = (chart, rows = chart.rows) => byOrder(rows).map((group) => barTable(chart, group));

function barPicture(chart) {
  const MARGIN = 12;
  const NAME_WIDTH = directed ? 340 : 210;
  const PLOT_WIDTH = 340;
  const LINE_HEIGHT = 18;
  const middle = ROW_HEIGHT / 2;
  const pixels = (level) => level * PLOT_WIDTH;
  const endOf = (place) => NAME_WIDTH + PLOT_WIDTH + sum(chart.columns.slice(0, place + 1).map((column) => column.width));
  const line = (start, plot, cells) => [
    ...start,
    svg("g", { transform: `translate(${NAME_WIDTH} 0)` }, ...plot),
    ...cells.map((cell, place) => label(endOf(place), middle, cell, { "text-anchor": "end" })),
  ];

  const lines = [[label(MARGIN, middle, chart.title, { "font-weight": "bold" })]];
  for (const { order, rows } of byOrder(chart.rows)) {
    const heading = label(MARGIN, middle, headingOf(order), { "font-weight": "bold" });
    lines.push(line([heading], drawTicks(chart, pixels), chart.columns.map((column) => column.heading)));
    for (const row of rows) {
      const { id, name, shape } = row.pattern;
      const icon = drawShape(shape, MARGIN + SHAPE_SIZE / 2, middle);
      const text = label(2 * MARGIN + SHAPE_SIZE, middle, name ? `${name} (${id})` : id);
      lines.push(line([icon, text], drawMarks(chart, row, pixels), row.cells));
    }
  }
  const body = lines.map((parts, place) => svg("g", { transform: `translate(0 ${place * ROW_HEIGHT})` }, ...parts));
  const bottom = lines.length * ROW_HEIGHT;
  const key = chart.key.map((sentence, place) => label(MARGIN, bottom + (place + 1) * LINE_HEIGHT, sentence, { fill: FAINT_INK }));
  const width = endOf(chart.columns.length) + MARGIN;
  return picture(width, bottom + (key.length + 1) * LINE_HEIGHT, chart.title, [...body, ...key]);
}

