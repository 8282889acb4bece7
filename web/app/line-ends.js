// A text area turns every line end into \n. These keep the file's own.

/** @param {string} text */
const asShown = (text) => text.replace(/\r\n?/g, "\n");

/** @param {string} text */
export function lineEndOf(text) {
  return text.match(/\r\n?|\n/)?.[0];
}

/**
 * The exact text with the one change that was made to it in the text area.
 * @param {string} exact
 * @param {HTMLTextAreaElement} area
 * @param {string} lastWithLines The latest exact text that had a line end, for when all of it has been cut since.
 */
export function withTyping(exact, { value, selectionEnd }, lastWithLines) {
  if (!lineEndOf(exact) && value === asShown(lastWithLines)) return lastWithLines;
  const before = asShown(exact);
  const shorter = Math.min(before.length, value.length);
  // The caret stands where the change ends, which tells one blank line from the next.
  let tail = 0;
  while (tail < Math.min(shorter, value.length - selectionEnd) && before.at(-1 - tail) === value.at(-1 - tail)) tail++;
  let head = 0;
  while (head < shorter - tail && before[head] === value[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === value.at(-1 - tail)) tail++;
  const [start, end] = [head, before.length - tail].map((place) => exactPlace(exact, place));
  const lineEnd = lineEndOf(exact.slice(end)) ?? lineEndOf(exact) ?? lineEndOf(lastWithLines) ?? "\n";
  const pieces = [exact.slice(0, start), value.slice(head, value.length - tail).replaceAll("\n", lineEnd), exact.slice(end)];
  // A \r that comes to stand before a \n would make one line end of two.
  return pieces.reduce((text, piece) => text + (text.endsWith("\r") && piece.startsWith("\n") ? "\n" : "") + piece);
}

/**
 * @param {string} exact
 * @param {number} shownPlace
 */
function exactPlace(exact, shownPlace) {
  let place = shownPlace;
  for (let at = exact.indexOf("\r\n"); at >= 0 && at < place; at = exact.indexOf("\r\n", at + 2)) place++;
  return place;
}
