// The findings, in a few plain sentences. Each is a list of texts and elements, or empty.

const withVerdict = (verdict, some = patterns) => some.filter((pattern) => pattern.verdict === verdict);

function overallFinding() {
  // With fewer, even a count beyond them all is often chance.
  const ENOUGH_RANDOM_GRAPHS = 20;
  if (nodes.peerGroups.length === 0) return ["Nothing stands out: the graph has no connected pattern of 3 or more nodes."];
  const against = `${counted(chance.randomGraphs, "random graph")} with the same degrees`;
  const more = withVerdict("more").length;
  const fewer = withVerdict("fewer").length;
  if (more + fewer === 0) {
    const caution = chance.randomGraphs < ENOUGH_RANDOM_GRAPHS ? " So few random graphs can show little." : "";
    return [html("b", {}, "Nothing stands out."), ` Against ${against}, the count of each of the ${patterns.length} patterns could be chance.${caution}`];
  }
  const are = (count) => (count === 0 ? "none is" : count === 1 ? "1 is" : `${count} are`);
  const headline = `${more + fewer} of the ${patterns.length} patterns ${more + fewer === 1 ? "stands" : "stand"} out.`;
  return [html("b", {}, headline), ` Against ${against}, ${are(more)} more common than chance, and ${are(fewer)} rarer.`];
}

// Such as "8.6 times as many".
function againstChance({ count, mean, sampled }) {
  const about = sampled ? "about " : "";
  if (mean < 1) return `${about}${brief(count)}, where chance gives ${mean === 0 ? "none" : "under 1"}`;
  if (count === 0) return `${sampled ? "none seen" : "none"}, where chance gives ${brief(mean)}`;
  if (count >= 2 * mean) return `${about}${rough(count / mean)} times as many`;
  if (2 * count <= mean) return `${about}1 for every ${rough(mean / count)} by chance`;
  return `${about}${percent(Math.abs(count / mean - 1))} ${count > mean ? "more" : "fewer"}`;
}

// The patterns with this verdict that are furthest from chance, by their ratio.
function furthest(some, verdict, opening) {
  const MOST_NAMED = 3;
  const found = withVerdict(verdict, some).sort((one, other) => Math.abs(excessOf(other)) - Math.abs(excessOf(one)));
  const items = found.slice(0, MOST_NAMED).map((pattern) => ["the ", mention(pattern), ` (${againstChance(pattern)})`]);
  return items.length > 0 ? [opening, ...listed(items), ". "] : [];
}

// With the degrees fixed, the triangles also settle the paths of 3 nodes. So one sentence covers both.
function triangleFinding(triangle) {
  if (triangle.verdict === "unclear") return [];
  const side = triangle.verdict === "more" ? "more common" : "rarer";
  const z = triangle.z === null ? "" : ` (z = ${zText(triangle.z)})`;
  return ["The ", mention(triangle), ` is ${side} than chance: the graph has ${copiesText(triangle)}, and the random graphs ${meanText(triangle.mean)} on average${z}.`];
}

function patternFindings() {
  const smallest = patterns.filter((pattern) => orderOf(pattern) === TRIAD_ORDER);
  const larger = patterns.filter((pattern) => orderOf(pattern) > TRIAD_ORDER);
  const ofSmallest = directed
    ? [furthest(smallest, "more", "The triads most in excess: "), furthest(smallest, "fewer", "The triads most lacking: ")]
    : [triangleFinding(smallest.at(-1))];
  const standsOut = (pattern) => pattern.verdict !== "unclear";
  const mayInherit = smallest.some(standsOut) && larger.some(standsOut);
  const caution = `Larger patterns contain smaller ones, so some of this may follow from the ${directed ? "triads" : "triangles"} alone.`;
  return [
    ...ofSmallest,
    furthest(larger, "more", "The larger patterns most in excess: "),
    furthest(larger, "fewer", "The larger patterns most lacking: "),
    mayInherit ? [caution] : [],
  ];
}

function nodeFinding() {
  const node = nodes.unusual[0]?.node;
  // Even a random graph has a most unusual node, which is no finding.
  const couldBeRandom = withVerdict("unclear").length === patterns.length;
  const most = node === undefined || couldBeRandom ? undefined : mostInExcess(node);
  if (!most) return [];
  return [
    "The node least like others of its degree is ", nodeButton(node), ". The ", mention(most.pattern),
    ` makes up ${percent(most.own)} of its ${orderOf(most.pattern)}-node patterns, against ${percent(most.usual)} of theirs.`,
  ];
}

function showFindings() {
  const warnings = chance.warnings.map((warning) => [html("b", {}, "Take care: "), `${warning}.`]);
  const findings = [overallFinding(), ...warnings, ...patternFindings(), nodeFinding()].filter((parts) => parts.length > 0);
  say("findings", ...findings.map((parts) => html("li", {}, ...parts)));
}

