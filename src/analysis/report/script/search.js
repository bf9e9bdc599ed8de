// Finds nodes by name, whatever the case, the accents and the separators between words.

// Letters that Unicode does not take apart into a plain letter and an accent, and the final sigma.
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };

function folded(name) {
  const unaccented = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const plain = unaccented.replace(/[^\x00-\x7f]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
  // A separator at the start stays, so that -1 is not 1.
  return plain.slice(0, 1) + plain.slice(1).replace(/[\s_\p{Pd}]/gu, "");
}

const foldedNames = nodes.names.map(folded);

// The nodes whose names contain what was typed, the closest first.
function nodesNamed(typed) {
  const wanted = folded(typed);
  const isAsTyped = (node) => nodes.names[node] === typed || nodes.names[node] === typed.trim();
  const startsSo = (node) => foldedNames[node].startsWith(wanted);
  const found = pageNodes.filter((node) => foldedNames[node].includes(wanted));
  return found.sort((one, other) =>
    isAsTyped(other) - isAsTyped(one) || startsSo(other) - startsSo(one) || foldedNames[one].length - foldedNames[other].length);
}

// Lists the matches, and gives the node to show, or null for none.
function search(typed) {
  const MOST_LISTED = 6;
  const found = nodesNamed(typed);
  const isWholeName = found.length > 0 && foldedNames[found[0]] === folded(typed);
  // What was typed may be the whole name of a node that was left out. No other may pass for that one.
  const mayBeLeftOut = !holdsEveryNode && !isWholeName;
  byId("left-out").hidden = !mayBeLeftOut;

  const opening = mayBeLeftOut ? "Names that contain it:" : "Matches:";
  const more = found.length > MOST_LISTED ? `and ${whole(found.length - MOST_LISTED)} more` : "";
  if (found.length > 0) say("matches", opening, ...found.slice(0, MOST_LISTED).map(nodeButton), more);
  else say("matches", holdsEveryNode ? "No node has such a name." : "");
  return mayBeLeftOut ? null : found[0] ?? null;
}

function clearSearch() {
  byId("left-out").hidden = true;
  say("matches");
}

