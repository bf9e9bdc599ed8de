// The list of the nodes that differ most from their peers.

const mostInExcess = (node) => differencesOf(node).find(({ gap }) => gap > 0);

function showUnusual() {
  if (nodes.unusual.length === 0) return say("unusual", html("tr", {}, html("td", { colspan: 4 }, "No node stands out.")));
  say("unusual", ...nodes.unusual.map(({ node, distance }) => {
    const most = mostInExcess(node);
    const cause = most ? html("span", {}, mention(most.pattern), html("br", {}), contrast(most)) : "–";
    return tableRow(nodeButton(node), whole(nodes.degrees[node]), distance.toFixed(2), cause);
  }));
  const cells = ({ node, distance }) => [nodes.names[node], nodes.degrees[node], distance, mostInExcess(node)?.pattern.id];
  const rows = () => [["node", "degree", "distance", "most_in_excess"], ...nodes.unusual.map(cells)];
  offerDownloads("unusual-downloads", "unusual nodes", { rows });
}

