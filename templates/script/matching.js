// What a reader types into a filter or a search field.
/* exported compile */

// The page prints arrows and spaces in ways that the names themselves do not have.
const plain = (text) =>
  text
    .replace(/\s*(→|->)\s*/g, "->")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

function holdsInOrder(text, pieces) {
  let from = 0;
  return pieces.every((piece) => {
    const at = text.indexOf(piece, from);
    from = at + piece.length;
    return at >= 0;
  });
}

// Text matches as a regular expression, and also as the page would print it, since names are full
// of brackets and stars. An ellipsis stands for what a shortened name leaves out.
function compile(typed) {
  const pieces = plain(typed).split("…");
  const holdsText = (name) => holdsInOrder(plain(name), pieces);
  try {
    const pattern = new RegExp(typed.trim().replace(/\s*→\s*/g, " ?(?:->|→) ?"), "i");
    return { isValid: true, matches: (name) => holdsText(name) || pattern.test(name) };
  } catch (error) {
    return { isValid: false, matches: holdsText };
  }
}
