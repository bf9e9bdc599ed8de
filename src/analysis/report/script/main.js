// Fills the page, and connects its parts.

// With null, no node is shown.
function showNode(node) {
  byId("node").hidden = node === null;
  if (node === null) return;
  showProfile(node);
  showNeighbourhood(node);
  showAlike(node);
}

function connectNodes() {
  const firstNode = nodes.unusual[0]?.node ?? pageNodes[0] ?? null;
  showNode(firstNode);
  if (!holdsEveryNode) {
    say("search-note", `To stay light, this page holds ${whole(pageNodes.length)} of the ${whole(sizes.nodes)} nodes: ` +
      "those of highest degree, the most unusual, and any that were asked for by name.");
  }
  byId("search").addEventListener("input", ({ target }) => {
    clearSearch();
    showNode(target.value.trim() ? search(target.value) : firstNode);
  });
  document.addEventListener("pick", ({ detail: node }) => {
    byId("search").value = "";
    clearSearch();
    showNode(node);
    // The button that was pressed may be gone, so the keyboard goes on from the node's name.
    byId("node-name").focus({ preventScroll: true });
    byId("node-section").scrollIntoView();
  });
}

showHeader();
showFindings();
showChance();
connectNodes();
showUnusual();
showCorrelations();
showMethods();
