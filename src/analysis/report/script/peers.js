// Compares a node with its peers: the other nodes of a like degree, as `peers.rs` grouped them.

const peerGroupOf = (node) => nodes.peerGroups.find(({ minDegree }) => minDegree <= nodes.degrees[node]);

// The peers' `count`, their `degrees` in words, and their mean `shares`: null in an order that none has.
// A node that is in no pattern has no peers.
function peersOf(node) {
  // Each node adds 1 to the sums of an order that it has. Less is what rounding left.
  const LEAST_WEIGHT = 0.5;
  if (!isInAPattern(node)) return null;
  const group = peerGroupOf(node);
  const own = sharesOf(node);
  const withoutOwn = (column) => Math.max(0, group.sums[column] - own[column]);
  const shares = columnsByOrder.flatMap((columns) => {
    const weight = sum(columns.map(withoutOwn));
    return columns.map((column) => (weight < LEAST_WEIGHT ? null : withoutOwn(column) / weight));
  });
  const degrees = [...new Set([group.minDegree, group.maxDegree])].map(whole).join(" to ");
  return { count: group.nodes - 1, degrees, shares };
}

// The patterns in which a node clearly differs from its peers, from the most in excess to the most lacking.
function differencesOf(node) {
  // The gap is Cohen's h, and this is his "small" one: such as 60% against 50%, or 1% against none.
  const LEAST_GAP = 0.2;
  const angle = (share) => 2 * Math.asin(Math.sqrt(share));
  const own = sharesOf(node);
  const usual = peersOf(node).shares;
  const hasOrder = (columns) => columns.some((column) => own[column] > 0) && usual[columns[0]] !== null;
  const differences = columnsByOrder.filter(hasOrder).flat().map((column) => ({
    pattern: nodePatterns[column],
    own: own[column],
    usual: usual[column],
    gap: angle(own[column]) - angle(usual[column]),
  }));
  return differences.filter(({ gap }) => Math.abs(gap) >= LEAST_GAP).sort((one, other) => other.gap - one.gap);
}

const contrast = ({ own, usual }) => `${percent(own)} against ${percent(usual)}`;

