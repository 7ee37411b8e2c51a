// A word's senses, as the model has them.

// Largest first.
const sensesOf = (entry) => recordOf(entry).senses.cards;
const senseOf = (entry, id) => sensesOf(entry).find((sense) => sense.id === id);
const senseTitle = (sense) => (sense ? `#${sense.id} ${sense.name}`.trim() : "no sense");

// Each line's sense id.
const labelsOf = (entry) => recordOf(entry).senses.labels;
const rowsOf = (entry) => [...labelsOf(entry).keys()];

// The probability of a line's sense, or null if that is unknown.
const confidenceOf = (entry, row) => recordOf(entry).senses.confidence[row];

// The first parts of a name such as "foreign power: nation, country".
function shortName(name, parts = 1) {
  const kept = name.split(/(?=[,:] )/).slice(0, parts);
  const letters = [...kept.join("")];
  return letters.length > 32 ? `${letters.slice(0, 31).join("")}…` : letters.join("");
}
