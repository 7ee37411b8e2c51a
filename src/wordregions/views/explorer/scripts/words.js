// The words that the page holds, their data, and finding them by what is typed.

const summary = JSON.parse(document.querySelector("script.summary").textContent);
const NO_SENSE = -1;

// Without letter case; and `bare`, also without accents and unseen characters.
const lower = (text) => text.normalize("NFC").toLowerCase();
const OPTIONAL = /[\u0300-\u036f\u0591-\u05bd\u064b-\u0652\u0640\p{Cf}]/gu;
function bare(text) {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  const letters = legible(text).normalize("NFKD").replace(OPTIONAL, "").toLowerCase();
  return letters.replaceAll("ß", "ss").replaceAll("ς", "σ").replaceAll("’", "'");
}

// An entry is a word as it is stored, such as `jahr|jahre` or `run/VERB`, with the spellings that it covers
// and the forms that its lines have. `recordOf(entry)` is its data, as records.py writes it.
let entries = [];
let byWord = new Map();
let commonest = [];

// A word that was listed before keeps its entry.
function listWords() {
  entries = summary.words.map((word, index) =>
    Object.assign(byWord.get(word.word) ?? {}, word, { index, bare: bare(word.word) }),
  );
  byWord = new Map(entries.map((entry) => [entry.word, entry]));
  commonest = [...entries].sort((a, b) => b.frequency - a.frequency);
}

// The one entry that `typed` stands for, if there is one. Part of a word stands for nothing.
function entrySpelt(typed) {
  const namings = [(entry) => [entry.word], (entry) => entry.spellings, (entry) => entry.forms];
  for (const simplify of [(text) => text, lower, bare]) {
    const key = simplify(typed);
    for (const namesOf of namings) {
      const found = entries.filter((entry) => namesOf(entry).some((name) => simplify(name) === key));
      if (found.length) return found.length === 1 ? found[0] : undefined;
    }
  }
}

// Exports write `soft_drink#1` for a sense of `soft drink`.
const withoutSense = (typed) =>
  typed
    .trim()
    .replace(/(?<=.)#\d*$/, "")
    .replaceAll("_", " ");

// {entry, id}, where `id` is that of a sense if one is named; or undefined.
function lookUp(typed) {
  const whole = byWord.get(typed) ?? entrySpelt(typed.trim());
  if (whole) return { entry: whole };
  const entry = entrySpelt(withoutSense(typed));
  const id = typed.trim().match(/#(\d+)$/)?.[1];
  return entry && { entry, id: id && Number(id) };
}

// The entries that hold `typed`, closest first.
function matches(typed) {
  const exact = lookUp(typed)?.entry;
  const key = bare(withoutSense(typed));
  const rank = (entry) => (entry === exact ? 0 : entry.bare.startsWith(key) ? 1 : 2);
  return commonest
    .filter((entry) => entry === exact || entry.bare.includes(key) || entry.forms.includes(key))
    .sort((a, b) => rank(a) - rank(b));
}

function editDistance(a, b) {
  let row = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++)
      next.push(Math.min(row[j] + (a[i] !== b[j]), row[j + 1] + 1, next[j] + 1));
    row = next;
  }
  return row[b.length];
}

function nearSpellings(typed) {
  const key = bare(withoutSense(typed));
  return commonest.filter(
    ({ bare }) => Math.abs(bare.length - key.length) <= 2 && editDistance(bare, key) <= 2,
  );
}

// The parts of a notice about words that were asked for in vain.
function notHeld(typed) {
  const MOST = 8;
  const listed = (words) =>
    words.slice(0, MOST).flatMap((word, place) => [place ? ", " : "", isolated(word)]);
  const likely = [...new Set([...typed.flatMap(matches), ...typed.flatMap(nearSpellings), ...commonest])];
  return [
    "This page has no word “",
    ...listed(typed),
    `”. It holds ${counted(entries.length, "word")}`,
    entries.length > MOST ? ", among them " : ": ",
    ...listed(likely.map((entry) => entry.word)),
    ".",
  ];
}
