// The orders in which a word's lines can be shown.

const collator = new Intl.Collator(summary.language, { sensitivity: "accent", numeric: true });
const WORDS = /[\p{L}\p{M}\p{N}]+/gu;
const SORT_REACH = 60; // characters of context that decide an order

const wordsOf = (text) => text.replace(/\p{Cf}/gu, "").match(WORDS) ?? [];
const leftKey = (before) => wordsOf(before.slice(-SORT_REACH)).reverse().join(" ");
const rightKey = (after) => wordsOf(after.slice(0, SORT_REACH)).join(" ");

function sortedBy(rows, keyOf, compare = (a, b) => a - b) {
  const keyed = rows.map((row) => [keyOf(row), row]);
  return keyed.sort((a, b) => compare(a[0], b[0])).map(([, row]) => row);
}

// By name: {text, sort}. Lines without a value come last. A field's codes are in the order of its values.
function sortsOf(entry) {
  const { before, after, fields } = recordOf(entry).lines;
  const { labels, typicality, confidence } = recordOf(entry).senses;
  const by = (text, keyOf, compare) => ({ text, sort: (rows) => sortedBy(rows, keyOf, compare) });
  return {
    corpus: by("corpus order", (row) => row),
    left: by("left context", (row) => leftKey(before[row]), collator.compare),
    right: by("right context", (row) => rightKey(after[row]), collator.compare),
    typical: by("most typical", (row) => -(typicality[row] ?? -1)),
    doubtful: by("least confident", (row) => confidence[row] ?? 2),
    sense: by("sense", (row) => labels[row]),
    ...Object.fromEntries(fields.map(({ name, codes }) => [`field ${name}`, by(name, (row) => codes[row])])),
  };
}
