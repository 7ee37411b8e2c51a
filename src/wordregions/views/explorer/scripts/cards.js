// A card for each sense: its size, what is written about it, its examples and its nearest senses.

// What a word's figures rest on.
function basisOf(entry) {
  const { sampled } = recordOf(entry).senses;
  if (sampled >= entry.frequency) return `all its ${counted(sampled, "line")}`;
  return `a sample of ${number(sampled)} of its ${number(entry.frequency)} lines`;
}

function sizeText(entry, { size, share }) {
  const { sampled } = recordOf(entry).senses;
  if (!sampled || !entry.frequency) return "";
  const whole = sampled < entry.frequency ? `${number(sampled)} sampled` : counted(sampled, "line");
  return `${number(size)} of ${whole} (${percent(share)})`;
}

function description(entry, { name, key, pos, label, parent, definition }) {
  const isUnlisted = !key && sensesOf(entry).some((each) => each.key);
  const listing = isUnlisted ? "not in the inventory" : key && `key ${key}`;
  const facts = dotted([pos, label, parent !== null && `under #${parent}`, listing]);
  return [
    facts.length > 0 && html("p", { class: "quiet" }, facts),
    Boolean(definition) && definition !== name && html("p", { class: "definition", dir: "auto" }, definition),
  ];
}

function nearButton(key, [word, id, name, similarity]) {
  const entry = byWord.get(word);
  const text = [isolated(word), `#${id}`, name && quiet(" ", isolated(shortName(name)))];
  const title = `${name} (cosine ${similarity})`;
  if (!entry) return html("span", { title: `${title}; not on this page` }, text);
  const follow = async () => {
    await overlayWord(entry, id);
    focusOn(`lines ${word}#${id}`);
  };
  return button(`near ${key} ${word}#${id}`, follow, { class: "link", title }, text);
}

function example(entry, parts, isPinned) {
  const item = sentence("li", entry, parts);
  if (isPinned) item.append(" ", html("span", { class: "tag" }, "pinned"));
  return item;
}

const cardButton = (entry, { id }, verb, action) =>
  button(
    `${verb.toLowerCase()} ${entry.word}#${id}`,
    action,
    { "aria-label": `${verb}: ${entry.word}#${id}` },
    verb,
  );

function cardFoot(entry, sense) {
  if (!entry.frequency) return false;
  const lines = cardButton(entry, sense, "Lines", () => openLines(entry, { sense: sense.id }));
  return html("div", { class: "actions" }, lines, additions.toCard(entry, sense));
}

function senseCard(entry, sense, place) {
  const key = `${entry.word}#${sense.id}`;
  const examples = sense.examples.map((parts, rank) => example(entry, parts, rank < sense.pinned));
  const near =
    state.view === "map" ? recordOf(entry).nearest[place].map((each) => nearButton(key, each)) : [];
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
    description(entry, sense),
    html("ul", {}, examples),
    near.length > 0 && html("p", { class: "near" }, quiet("Nearest senses"), near),
    cardFoot(entry, sense),
  );
}

function wordCards(entry) {
  const count = entry.frequency
    ? `${counted(entry.frequency, "time")} in the corpus`
    : "not in the corpus; placed by the model alone";
  return html(
    "div",
    { class: "word", "data-word": entry.word },
    html("h2", {}, isolated(entry.word), " ", quiet(count)),
    recordOf(entry).lines.isBalanced &&
      html(
        "p",
        { class: "quiet balance" },
        "The sample is balanced by ",
        isolated(summary.balance),
        ", and weighted so that its shares are the corpus's.",
      ),
    sensesOf(entry).map((sense, place) => senseCard(entry, sense, place)),
  );
}

// Only the map shows several words.
const wordsWithCards = () => state.shown.filter((entry) => state.view === "map" || entry === state.current);

const renderCards = () => put($("senses"), wordsWithCards().map(wordCards));

// Scroll to a sense's card, or to the word's heading.
function revealCard(entry, id) {
  const cards = $("senses").children[wordsWithCards().indexOf(entry)];
  if (!cards) return;
  const card = [...cards.children].find(({ dataset }) => dataset.sense === `${entry.word}#${id}`);
  card?.classList.add("sought");
  if (isNarrow()) (card ?? cards.querySelector(".sense h3")).scrollIntoView({ block: "nearest" });
  else (card ?? cards).scrollIntoView({ block: "start" });
}
