// A word's senses as the corrections leave them. This follows what `wordregions edit --apply` does.

const cached = new Map(); // by entry; `forgetCorrected` empties it
const forgetCorrected = () => cached.clear();

// {senses, labels}: the senses, largest first, and each line's sense id.
function corrected(entry) {
  if (!cached.has(entry)) {
    const record = recordOf(entry);
    const word = {
      record,
      senses: record.senses.map((sense) => ({
        ...sense,
        origins: [sense.id],
        isNamed: record.named.includes(sense.id),
      })),
      labels: Int32Array.from(record.lines.sense),
      moved: new Set(), // rows
      nextId: record.nextId,
    };
    for (const edit of editsOf(entry)) EDITS[edit.edit](word, edit);
    word.senses.sort((a, b) => b.size - a.size);
    cached.set(entry, word);
  }
  return cached.get(entry);
}

const senseOf = (word, id) => word.senses.find((sense) => sense.id === id);
const senseTitle = (sense) => (sense ? `#${sense.id} ${sense.name}`.trim() : "no sense");

// The first parts of a name such as "foreign power: nation, country".
function shortName(name, parts = 1) {
  const letters = [
    ...name
      .split(/(?=[,:] )/)
      .slice(0, parts)
      .join(""),
  ];
  return letters.length > 32 ? `${letters.slice(0, 31).join("")}…` : letters.join("");
}

// A sense `isChanged` once it has other lines than it was saved with, and `isNamed` once the user has named it.
const EDITS = {
  rename(word, { sense, name }) {
    Object.assign(senseOf(word, sense), { name, isNamed: true });
  },

  merge(word, { senses: ids }) {
    const senses = ids.map((id) => senseOf(word, id));
    const { name, isNamed } = senses.find((sense) => sense.isNamed) ?? senses[0];
    const [size, origins] = [sum(senses, (sense) => sense.size), senses.flatMap((sense) => sense.origins)];
    Object.assign(senses[0], { name, isNamed, size, origins, isChanged: true, isReshaped: true });
    word.senses = word.senses.filter((sense) => !senses.slice(1).includes(sense));
    word.labels = word.labels.map((label) => (ids.includes(label) ? ids[0] : label));
  },

  move(word, { usage, sense }) {
    word.record.rowById ??= new Map(word.record.lines.id.map((id, row) => [id, row]));
    for (const row of [usage].flat().map((id) => word.record.rowById.get(id))) {
      moveLine(word, row, sense);
      word.moved.add(row);
    }
  },

  // The page has no vectors. It knows only how a sense splits as it was saved; any other split has to wait.
  split(word, { sense: id }) {
    const [sense, newId] = [senseOf(word, id), word.nextId++];
    const leaving = !sense.isChanged && word.record.splits?.[id];
    if (!leaving) return void (sense.awaitsSplit = true);
    word.senses.push({
      id: newId,
      name: `split from #${id}`,
      size: 0,
      near: [],
      origins: [],
      isReshaped: true,
    });
    sense.isReshaped = true;
    for (const row of leaving) moveLine(word, row, newId);
  },
};

// A sense that loses its last line is gone.
function moveLine(word, row, id) {
  const [from, to] = [senseOf(word, word.labels[row]), senseOf(word, id)];
  Object.assign(to, { size: to.size + 1, isChanged: true });
  if (from) Object.assign(from, { size: from.size - 1, isChanged: true });
  if (from?.size === 0) word.senses.splice(word.senses.indexOf(from), 1);
  word.labels[row] = id;
}

// Why a sense cannot be split, or "" if it can. One edit that fails would stop the whole file.
function obstacleToSplit(entry, sense) {
  if (sense.awaitsSplit)
    return "This sense is to be split already. Apply the corrections before you split it again.";
  const { record, labels } = corrected(entry);
  const rows = [...labels.keys()].filter((row) => labels[row] === sense.id);
  const isKnown = record.splits && !sense.isChanged;
  const isPossible = isKnown ? sense.id in record.splits : hasDifferent(entry, rows, summary.fewestToSplit);
  return isPossible ? "" : `A split needs ${summary.fewestToSplit} different lines or more.`;
}

// The probability that tagging gave a line's saved sense, or null if that is unknown. A moved line is certain.
const confidenceOf = (entry, row) =>
  corrected(entry).moved.has(row) ? 1 : recordOf(entry).lines.confidence[row];
