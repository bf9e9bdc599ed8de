// The matrix of correlations between orbits.

function drawCorrelations({ orbits, values }) {
  const CELL = 40;
  // Room for an orbit's name and its drawing, above the matrix and to its left.
  const TOP = 56;
  const LEFT = 76;
  const NAME_MARGIN = 10;
  // Dark text stays readable on a colour of this opacity.
  const MOST_OPACITY = 0.7;
  const across = (column) => LEFT + (column + 0.5) * CELL;
  const down = (row) => TOP + (row + 0.5) * CELL;
  const centred = { "text-anchor": "middle" };

  const axes = orbits.flatMap(({ id, shape, node }, place) => [
    label(across(place), NAME_MARGIN, id, centred),
    drawShape(shape, across(place), TOP - CELL / 2, node),
    label(0, down(place), id),
    drawShape(shape, LEFT - CELL / 2, down(place), node),
  ]);
  const cells = values.map((value, cell) => {
    const x = across(cell % orbits.length);
    const y = down(Math.floor(cell / orbits.length));
    const side = CELL - 2;
    const square = (style) => svg("rect", { x: x - side / 2, y: y - side / 2, width: side, height: side, ...style });
    if (value === null) return svg("g", { class: "cell" }, square({ fill: "none", stroke: RULE }));
    const colour = { fill: value > 0 ? MORE : FEWER, "fill-opacity": MOST_OPACITY * Math.abs(value) };
    const text = signed(value.toFixed(2).replace("-0.00", "0.00"));
    return svg("g", { class: "cell" }, square(colour), label(x, y, text, centred));
  });
  const matrixSide = orbits.length * CELL;
  const description = "Correlations between orbits. The CSV file has the numbers.";
  return picture(LEFT + matrixSide, TOP + matrixSide, description, [...axes, ...cells]);
}

function correlationNumbers({ orbits, values }) {
  const rows = orbits.map(({ id }, row) => [id, ...values.slice(row * orbits.length, (row + 1) * orbits.length)]);
  return [["orbit", ...orbits.map(({ id }) => id)], ...rows];
}

function showCorrelations() {
  const { correlations } = figures;
  if (!correlations) {
    return say("correlations", "They need exact counts, which are costly on this graph, or the built-in model. A report made with the method exact has them.");
  }
  const notes = [];
  if (correlations.values.includes(null)) notes.push("An orbit is blank if every node has the same count of it, such as none.");
  if (!correlations.exact) notes.push("These are from estimated orbits, since exact ones are costly on this graph.");
  if (directed) notes.push("Here a mutual pair counts as an arc each way.");
  say("correlations-note", notes.join(" "));
  const drawing = () => drawCorrelations(correlations);
  say("correlations", drawing());
  offerDownloads("correlations-downloads", "correlations", { drawing, rows: () => correlationNumbers(correlations) });
}

