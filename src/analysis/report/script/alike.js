// The nodes most like the chosen one, among those on the page.

// 1 − the mean over the orders of the Hellinger distance, as `similar` has it for frequencies.
function similarityOf(ownRoots, otherRoots) {
  let distances = 0;
  for (const columns of columnsByOrder) {
    let squares = 0;
    for (const column of columns) squares += (ownRoots[column] - otherRoots[column]) ** 2;
    const hasOrder = (roots) => columns.some((column) => roots[column] > 0);
    distances += hasOrder(ownRoots) === hasOrder(otherRoots) ? Math.sqrt(squares / 2) : 1;
  }
  return 1 - distances / columnsByOrder.length;
}

// Shares say nothing of size: a hub has much the same as its leaves. So a match must have a like degree.
function hasLikeDegree(node, other) {
  const MOST_RATIO = 2;
  const degrees = [nodes.degrees[node], nodes.degrees[other]];
  return Math.max(...degrees) <= MOST_RATIO * Math.min(...degrees) || peerGroupOf(node) === peerGroupOf(other);
}

// Of equally similar nodes, the nearest in degree come first.
function mostAlike(node) {
  const MOST_LISTED = 8;
  const ownRoots = rootsOf(node);
  const degreeGap = (match) => Math.abs(nodes.degrees[match.node] - nodes.degrees[node]);
  const others = pageNodes.filter((other) => other !== node && hasLikeDegree(node, other) && isInAPattern(other));
  const matches = others.map((other) => ({ node: other, similarity: similarityOf(ownRoots, rootsOf(other)) }));
  matches.sort((one, other) => other.similarity - one.similarity || degreeGap(one) - degreeGap(other));
  return matches.slice(0, MOST_LISTED);
}

function showAlike(node) {
  const DECIMALS = 3;
  byId("alike-part").hidden = !isInAPattern(node);
  if (!isInAPattern(node)) return;
  const matches = mostAlike(node);
  const shown = (match) => match.similarity.toFixed(DECIMALS);
  say("alike-scope", holdsEveryNode ? "" : "Only the nodes on this page were compared.");
  say("alike", ...matches.map((match) => tableRow(nodeButton(match.node), whole(nodes.degrees[match.node]), shown(match))));
  const cells = (match) => [nodes.names[node], nodes.names[match.node], nodes.degrees[match.node], Number(shown(match))];
  const rows = () => [["node", "match", "degree", "similarity"], ...matches.map(cells)];
  offerDownloads("alike-downloads", `nodes like ${nodes.names[node]}`, { rows });
}

