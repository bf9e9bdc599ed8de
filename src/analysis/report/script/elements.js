// Makes elements. Names enter the page only as text nodes, never as markup.

const INK = "#1d2733";
const FAINT_INK = "#5a6878";
const RULE = "#d9dfe6";
const PAPER = "#fff";
const MORE = "#c8552b";
const FEWER = "#2f6fb3";
const FONT_SIZE = 12;

const byId = (id) => document.getElementById(id);
const say = (id, ...parts) => byId(id).replaceChildren(...parts);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const tableRow = (...cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));

// Text that is centred on the height `y`. Not every drawing program knows `dominant-baseline`.
function label(x, y, text, attributes = {}) {
  const HALF_A_DIGIT = 4;
  return svg("text", { x, y: y + HALF_A_DIGIT, fill: INK, ...attributes }, text);
}

// All its styles are attributes, so that it looks the same in a file of its own.
function picture(width, height, description, parts) {
  const frame = { viewBox: `0 0 ${width} ${height}`, width, height, role: "img", "aria-label": description };
  const font = { "font-family": "Helvetica, Arial, sans-serif", "font-size": FONT_SIZE };
  return svg("svg", { ...frame, ...font }, svg("rect", { width, height, fill: PAPER }), svg("g", {}, ...parts));
}

function button(text, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", action);
  return element;
}

