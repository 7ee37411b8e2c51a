// A card for each sense: its size, examples and nearest senses, and the forms that correct it.

const EXAMPLES = 3;
const READABLE = 200; // characters; a longer line is an example only for lack of others

// The saved examples that are in the sense now, or else its most typical lines.
function examplesOf(entry, sense) {
  const { record, labels } = corrected(entry);
  const belongs = (row, origin) => (row === null ? sense.origins.includes(origin) : labels[row] === sense.id);
  const bySense = record.senses.map(({ id, examples }) => examples.filter(({ row }) => belongs(row, id)));
  const saved = [0, 1, 2].flatMap((rank) => bySense.flatMap((examples) => examples[rank] ?? []));
  if (saved.length) return saved.slice(0, EXAMPLES).map(({ parts }) => parts);
  const rows = [...labels.keys()].filter((row) => labels[row] === sense.id);
  const isLong = (row) => partsOf(entry, row).join("").length > READABLE;
  return sortedBy(SORTS.typical.sort(entry, rows), isLong)
    .slice(0, EXAMPLES)
    .map((row) => partsOf(entry, row));
}

// What a word's figures rest on.
function basisOf(entry) {
  const { sampled } = recordOf(entry);
  if (sampled >= entry.frequency) return `all its ${counted(sampled, "line")}`;
  return `a sample of ${number(sampled)} of its ${number(entry.frequency)} lines`;
}

function sizeText(entry, sense) {
  const { sampled, weights } = recordOf(entry);
  if (!sampled || !entry.frequency) return "";
  const whole = sampled < entry.frequency ? `${number(sampled)} sampled` : counted(sampled, "line");
  const { labels } = corrected(entry);
  const share = weights
    ? sum(weights.filter((_, row) => labels[row] === sense.id)) / sum(weights)
    : sense.size / sampled;
  return `${number(sense.size)} of ${whole} (${percent(share)})`;
}

// A neighbour may have been renamed here, or merged into another sense.
function nearButton(key, [word, savedId, savedName, similarity]) {
  const entry = byWord.get(word);
  const now =
    entry &&
    editsOf(entry).length &&
    corrected(entry).senses.find(({ origins }) => origins.includes(savedId));
  const { id, name } = now || { id: savedId, name: savedName };
  const text = [isolated(word), `#${id}`, name && quiet(" ", isolated(shortName(name)))];
  const title = `${name} (cosine ${similarity})`;
  if (!entry) return html("span", { title: `${title}; not on this page` }, text);
  const follow = () => {
    overlayWord(entry, id);
    focusOn(`lines ${word}#${id}`);
  };
  return button(`near ${key} ${word}#${savedId}`, follow, { class: "link", title }, text);
}

function pendingNote({ awaitsSplit, isReshaped, isNamed }) {
  if (awaitsSplit) return html("p", { class: "pending" }, "It is split when the corrections are applied.");
  return (
    Boolean(isReshaped && !isNamed) &&
    html("p", { class: "quiet" }, "Rename it, or it is named anew when the corrections are applied.")
  );
}

function senseCard(entry, sense) {
  const key = `${entry.word}#${sense.id}`;
  const attributes = {
    class: "sense",
    style: colourStyle(entry, sense.id),
    "data-sense": key,
    onmouseenter: () => stressSense(key),
    onmouseleave: () => stressSense(undefined),
  };
  return html(
    "section",
    attributes,
    html("h3", {}, senseLabel(entry, sense.id)),
    html("p", { class: "size quiet" }, sizeText(entry, sense)),
    pendingNote(sense),
    html(
      "ul",
      {},
      examplesOf(entry, sense).map((parts) => sentence("li", entry, parts)),
    ),
    sense.near.length > 0 &&
      html(
        "p",
        { class: "near" },
        quiet("Nearest senses"),
        sense.near.map((each) => nearButton(key, each)),
      ),
    cardActions(entry, sense),
  );
}

function wordCards(entry) {
  const count = entry.frequency
    ? `${counted(entry.frequency, "time")} in the corpus`
    : "not in the corpus; placed by the model alone";
  const isBalanced = Boolean(recordOf(entry).weights);
  return html(
    "div",
    { class: "word", "data-word": entry.word },
    html("h2", {}, isolated(entry.word), " ", quiet(count)),
    isBalanced &&
      html(
        "p",
        { class: "quiet balance" },
        "The sample is balanced by ",
        isolated(summary.balance),
        ", and weighted so that its shares are the corpus's.",
      ),
    corrected(entry).senses.map((sense) => senseCard(entry, sense)),
  );
}

const renderCards = () => put($("senses"), state.shown.map(wordCards));

// Scroll to a sense's card, or to the word's heading.
function revealCard(entry, id) {
  const cards = $("senses").children[state.shown.indexOf(entry)];
  const card = [...cards.children].find(({ dataset }) => dataset.sense === `${entry.word}#${id}`);
  card?.classList.add("sought");
  if (!isNarrow()) return (card ?? cards).scrollIntoView({ block: "start" });
  (card ?? cards.querySelector(".sense h3")).scrollIntoView({ block: "nearest" });
}
