// Saves a figure as SVG, and its numbers as CSV.

// As in the library's own CSV: no spreadsheet runs a name as a formula.
function csvCell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const bare = value.replace(/^'+/, "");
  const isFormula = /^[=+\-@\t\r]/.test(bare) && !/^-[1-9][0-9]*$/.test(bare);
  const text = isFormula ? `'${value}` : value;
  // A semicolon separates cells in some locales.
  const needsQuotes = /["\n\r\t,;]/.test(value) || value.trim() !== value;
  return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
}

const csvText = (rows) => rows.map((cells) => `${cells.map(csvCell).join(",")}\n`).join("");

function svgText(drawing) {
  const FORBIDDEN_IN_XML = /[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;
  return new XMLSerializer().serializeToString(drawing).replace(FORBIDDEN_IN_XML, "\ufffd");
}

function save(fileName, type, text) {
  // A browser may still be reading the file after the click.
  const MILLISECONDS_KEPT = 60_000;
  const address = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  html("a", { href: address, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(address), MILLISECONDS_KEPT);
}

// Puts buttons into the element `id`. `drawing` and `rows` make the content once it is asked for.
function offerDownloads(id, subject, { drawing, rows }) {
  const LONGEST_STEM = 100;
  const stem = `${subject} ${figures.title}`.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, LONGEST_STEM);
  const offer = (format, type, text) => {
    const action = () => save(`${stem}.${format.toLowerCase()}`, type, text());
    return button(format, action, { "aria-label": `Save ${subject} as ${format}` });
  };
  const asSvg = drawing ? [offer("SVG", "image/svg+xml", () => svgText(drawing()))] : [];
  say(id, "Save as", ...asSvg, offer("CSV", "text/csv", () => csvText(rows())));
}

