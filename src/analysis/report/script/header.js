// The graph's name and sizes, and how the page was made.

function showHeader() {
  document.title = `${figures.title}: graphlet report`;
  say("title", figures.title);
  const links = directed ? { Arcs: sizes.edges + sizes.mutualPairs, "Mutual pairs": sizes.mutualPairs } : { Edges: sizes.edges };
  const facts = { Nodes: sizes.nodes, ...links, "Largest degree": sizes.maxDegree, "Nodes without an edge": sizes.isolated };
  const entry = ([name, count]) => html("div", {}, html("dt", {}, name), html("dd", {}, whole(count)));
  say("sizes", ...Object.entries(facts).map(entry));

  const notes = [...figures.notes];
  if (sizes.loops > 0) notes.push(`${counted(sizes.loops, "loop")} dropped`);
  if (sizes.repeats > 0) notes.push(`${counted(sizes.repeats, "repeated edge")} dropped`);
  say("reading", notes.length > 0 ? `The file: ${notes.join("; ")}.` : "");
}

function showMethods() {
  const kept = directed ? "its numbers of arcs in, arcs out and mutual pairs" : "its degree";
  say("random-method", `Each is made by swapping edges, so that every node keeps ${kept}: ${chance.method}.`);
  say("correction",
    `${patterns.length} patterns are tested at once, so some would have a p under ${chance.falseAlarmRate} by luck. ` +
    `By Bonferroni's correction, a pattern stands out only if its p is under ${chance.falseAlarmRate} / ${patterns.length}. ` +
    `The p in the table counts random graphs, so it cannot be below 2 / ${whole(chance.randomGraphs + 1)}. ` +
    "Where it is that low, the count is beyond every random graph's, and the test uses the p of a curve fitted to " +
    "the random counts: normal below their mean, and gamma above it, since copies of a rare pattern come in clumps.");
  say("plan", `Plan: ${figures.plan}. Error of the nodes' frequencies: ${figures.audit}.`);
  say("footer", `Made by deepgraphlet ${figures.version}, with seed ${figures.seed}.`);
}

