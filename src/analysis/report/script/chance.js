// The chart of each pattern's copies against those in the random graphs.

// 95% of a normal distribution lies within so many standard deviations.
const DEVIATIONS_95 = 1.96;
const VERDICTS = {
  more: { text: "▲ more", style: { fill: MORE } },
  fewer: { text: "▼ fewer", style: { fill: FEWER } },
  unclear: { text: "no", style: { fill: PAPER, stroke: FAINT_INK } },
};

// The 95% interval of an estimated count. It is even on a log scale, so it never reaches below 0.
function intervalOf({ count, error }) {
  const factor = count > 0 ? Math.exp((DEVIATIONS_95 * error) / count) : 1;
  return { low: count / factor, high: count * factor };
}

function copiesText(pattern) {
  if (pattern.error === 0) return pattern.sampled && pattern.count === 0 ? "none seen" : fullCount(pattern.count);
  const { low, high } = intervalOf(pattern);
  return `${brief(low)} to ${brief(high)}`;
}

// With enough digits to show a small difference from the count.
function meanText(mean) {
  const WHOLE_FROM = 100;
  const DIGITS_OF_LARGE = 4;
  if (mean >= MILLION) return brief(mean, DIGITS_OF_LARGE);
  return mean >= WHOLE_FROM ? whole(mean) : brief(mean);
}

function zText(z) {
  const WITHOUT_DECIMALS = 100;
  if (z === null) return "–";
  return signed(Math.abs(z) < WITHOUT_DECIMALS ? z.toFixed(1).replace("-0.0", "0.0") : brief(Math.round(z)));
}

// The power of ten by which `count` exceeds the random mean. One more of each keeps it finite.
const excessOf = (pattern, count = pattern.count) => Math.log10((count + 1) / (pattern.mean + 1));

// An axis of powers of ten that holds these.
function ratioAxis(powers) {
  const MOST_STEPS = 5;
  const step = Math.ceil((Math.max(1, ...powers) - Math.min(-1, ...powers)) / MOST_STEPS);
  // Each side has a tick.
  const lowest = Math.min(-step, ...powers);
  const highest = Math.max(step, ...powers);
  const level = (power) => Math.min(1, Math.max(0, (power - lowest) / (highest - lowest)));
  const ticks = [];
  for (let power = Math.ceil(lowest / step) * step; power <= highest; power += step) {
    const times = rounded(10 ** Math.abs(power), 1, { notation: "compact" });
    ticks.push({ level: level(power), text: power === 0 ? "same" : `${power > 0 ? "×" : "÷"}${times}` });
  }
  return { level, ticks };
}

function chanceRow(pattern, axis) {
  const BAND_HEIGHT = 26;
  const BAR_HEIGHT = 14;
  const level = (count) => axis.level(excessOf(pattern, count));
  const { count, mean, sd } = pattern;
  const verdict = VERDICTS[pattern.verdict];
  const marks = [
    span(level(Math.max(0, mean - 2 * sd)), level(mean + 2 * sd), BAND_HEIGHT, { class: "spread", fill: "#c3cbd4" }),
    span(level(mean), level(count), BAR_HEIGHT, { class: "bar", ...verdict.style }),
    stroke(level(mean), ROW_HEIGHT, { stroke: FAINT_INK }),
  ];
  if (pattern.error > 0) {
    const ends = Object.values(intervalOf(pattern)).map(level);
    marks.push(span(...ends, 1, { class: "interval", fill: INK }));
    marks.push(...ends.map((end) => stroke(end, BAR_HEIGHT / 2, { stroke: INK })));
  }
  const random = `${meanText(mean)} ± ${brief(sd, 2)}`;
  const p = `${pattern.beyondAll ? "≤" : ""}${rough(pattern.p)}`;
  return { pattern, marks, cells: [copiesText(pattern), random, zText(pattern.z), p, verdict.text] };
}

function chanceChart(some) {
  const axis = ratioAxis(some.map((pattern) => excessOf(pattern)));
  const key = [
    "A bar is the ratio of the copies here to the random mean, after adding 1 to both. It is hollow if the count could be chance.",
    "The grey band is the random mean ± 2 standard deviations (sd). z is the distance from that mean, in deviations.",
    "A p with ≤ is the lowest that so many random graphs can give: the count is beyond them all.",
  ];
  const sampled = some.filter((pattern) => pattern.sampled);
  if (sampled.length > 0) {
    key.push(`From ${orderOf(sampled[0])} nodes on, copies are estimated by sampling: ranges and whiskers are 95% intervals. One that was not seen may be there.`);
  }
  return {
    title: `${figures.title}: patterns against ${counted(chance.randomGraphs, "random graph")} with the same degrees`,
    key,
    ticks: axis.ticks,
    columns: [
      { heading: "Copies", width: 150 },
      { heading: "Random mean ± sd", width: 140 },
      { heading: "z", width: 70 },
      { heading: "p", width: 85 },
      { heading: "Stands out", width: 85 },
    ],
    rows: some.map((pattern) => chanceRow(pattern, axis)),
  };
}

function chanceNumbers(some) {
  const header = ["pattern", "name", "count", "count_low", "count_high", "random_mean", "random_sd", "z", "p", "fitted_p", "profile", "stands_out"];
  const rows = some.map((pattern) => {
    const { id, name, count, mean, sd, z, p, fittedP, profile, verdict } = pattern;
    // A sample without a copy sets no upper limit.
    const { low, high } = pattern.sampled && count === 0 ? { low: 0, high: null } : intervalOf(pattern);
    return [id, name, count, low, high, mean, sd, z, p, fittedP, profile, verdict === "unclear" ? "no" : verdict];
  });
  return [header, ...rows];
}

// Fills the elements `id` and `id`-downloads, and gives the chart.
function showChanceChart(id, subject, some) {
  const chart = chanceChart(some);
  say(id, ...barTables(chart));
  offerDownloads(`${id}-downloads`, subject, { drawing: () => barPicture(chart), rows: () => chanceNumbers(some) });
  return chart;
}

function showChance() {
  // The 199 directed patterns of 4 nodes would bury the triads, so they are folded away.
  const isFolded = (pattern) => directed && orderOf(pattern) > TRIAD_ORDER;
  const chart = showChanceChart("chance", "patterns", patterns.filter((pattern) => !isFolded(pattern)));
  say("chance-key", chart.key.join(" "));
  say("random-graphs", counted(chance.randomGraphs, "random graph"));
  const folded = patterns.filter(isFolded);
  if (folded.length === 0) return;
  showChanceChart("larger", "patterns of 4 nodes", folded);
  say("larger-summary", `The ${folded.length} patterns of 4 nodes`);
  byId("larger-patterns").hidden = false;
  addEventListener("beforeprint", () => (byId("larger-patterns").open = true));
}

