// What sets the chosen node apart: in words, and as a chart of its shares.

function profileInWords(node, peers) {
  const MOST_NAMED = 2;
  const degree = `Degree ${whole(nodes.degrees[node])}. `;
  if (!peers) return [degree, "It is in no pattern of 3 or more nodes."];
  const words = [degree, `Its peers are the ${counted(peers.count, "other node")} of degree ${peers.degrees}. `];
  const differences = differencesOf(node);
  if (differences.length === 0) return [...words, "Nothing sets it apart: its patterns are much like theirs."];
  const sentence = (opening, some) => {
    const items = some.slice(0, MOST_NAMED).map((one) => ["the ", mention(one.pattern), ` (${contrast(one)})`]);
    return some.length > 0 ? [opening, ...listed(items), ". "] : [];
  };
  return [
    ...words,
    ...sentence("Compared with them, it is more often in ", differences.filter(({ gap }) => gap > 0)),
    ...sentence("It is less often in ", differences.filter(({ gap }) => gap < 0).reverse()),
  ];
}

function profileChart(node, peers) {
  const BAR_HEIGHT = 14;
  const MARK_HEIGHT = 24;
  const TICK_SHARES = [0, 0.1, 0.5, 1];
  const own = sharesOf(node);
  const rows = nodePatterns.map((pattern, column) => {
    const usual = peers.shares[column];
    const marks = [span(0, Math.sqrt(own[column]), BAR_HEIGHT, { class: "bar", fill: "#7fa9d6" })];
    if (usual !== null) marks.push(stroke(Math.sqrt(usual), MARK_HEIGHT, { stroke: INK, "stroke-width": 2 }));
    return { pattern, marks, cells: [percent(own[column]), usual === null ? "–" : percent(usual)] };
  });
  const key = [
    "A bar is the pattern's share of those of the same size that the node is in, on a square-root scale.",
    `A line marks the mean of its peers, the ${counted(peers.count, "other node")} of degree ${peers.degrees}.`,
  ];
  if (!figures.exact) key.push(`The shares are estimates. Their error: ${figures.audit}.`);
  return {
    title: `${figures.title}: the patterns of ${nodes.names[node]}`,
    key,
    ticks: TICK_SHARES.map((share) => ({ level: Math.sqrt(share), text: percent(share) })),
    columns: [{ heading: "Node", width: 90 }, { heading: "Peers", width: 70 }],
    rows,
  };
}

function profileNumbers(node, peers) {
  // The page holds shares to about so many decimals.
  const DECIMALS = 4;
  const held = (share) => (share === null ? null : Number(share.toFixed(DECIMALS)));
  const own = sharesOf(node);
  const rows = nodePatterns.map(({ id, name }, column) => [nodes.names[node], id, name, held(own[column]), held(peers.shares[column])]);
  return [["node", "pattern", "name", "share", "peers_share"], ...rows];
}

function showProfile(node) {
  const peers = peersOf(node);
  say("node-name", nodes.names[node]);
  say("node-facts", ...profileInWords(node, peers));
  byId("profile-part").hidden = !peers;
  if (!peers) return;
  const chart = profileChart(node, peers);
  say("profile-key", chart.key.join(" "));
  // Two halves, side by side in a wide window. The first has more headings.
  const middle = Math.ceil(chart.rows.length / 2) - (columnsByOrder.length - 1) / 2;
  const halves = [chart.rows.slice(0, middle), chart.rows.slice(middle)];
  say("profile", ...halves.map((rows) => html("div", { class: "whole" }, ...barTables(chart, rows))));
  const content = { drawing: () => barPicture(chart), rows: () => profileNumbers(node, peers) };
  offerDownloads("profile-downloads", `patterns of ${nodes.names[node]}`, content);
}

