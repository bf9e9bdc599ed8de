// Puts numbers and patterns into words.

const MILLION = 1e6;
const MINUS = "−";
const signed = (text) => text.replace(/^-/, MINUS);
const rounded = (value, digits, options = {}) =>
  value.toLocaleString("en", { maximumSignificantDigits: digits, ...options });
const whole = (count) => Math.round(count).toLocaleString("en");
const rough = (value) => rounded(value, 2);
const counted = (count, thing) => `${whole(count)} ${thing}${count === 1 ? "" : "s"}`;

// From a million on, such as 1.23M.
function brief(value, digits = 3) {
  const BEYOND_TRILLIONS = 1e15;
  if (value >= BEYOND_TRILLIONS) return rounded(value, digits, { notation: "scientific" });
  return rounded(value, digits, { notation: value >= MILLION ? "compact" : "standard" });
}

// In full while it fits a column.
function fullCount(count) {
  const TRILLION = 1e12;
  return count < TRILLION ? whole(count) : brief(count);
}

function percent(share) {
  const LEAST_SHOWN = 0.001;
  const MOST_SHOWN = 0.99;
  if (share > 0 && share < LEAST_SHOWN) return "<0.1%";
  if (share > MOST_SHOWN && share < 1) return ">99%";
  return `${rough(100 * share)}%`;
}

// Such as "a, b and c". Each item is a list of texts and elements, and so is the result.
function listed(items) {
  const joint = (place) => (place === 0 ? "" : place === items.length - 1 ? " and " : ", ");
  return items.flatMap((item, place) => [joint(place), ...item]);
}

const nameOf = (pattern) => pattern.name || `pattern ${pattern.id}`;
const headingOf = (order) => (directed && order === TRIAD_ORDER ? "Triads: 3 nodes" : `${order} nodes`);

