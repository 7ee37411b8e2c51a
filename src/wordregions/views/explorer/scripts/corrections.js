// The list of corrections: adding, undoing, keeping it in the browser, and downloading it.

// A step is what one action did, and one Undo takes back: {text, edits}. Edits are lines of the downloaded file.
let steps = [];
let downloaded = ""; // the file as it was last downloaded
let isStored = true;

// Pages of other senses, such as the one written after these corrections are applied, have another key.
const STORAGE_KEY = `wordregions corrections ${summary.fingerprint}`;

const allEdits = () => steps.flatMap((step) => step.edits);
const editsOf = (entry) => allEdits().filter((edit) => edit.word === entry.word);
const correctionsFile = () => allEdits().map((edit) => `${JSON.stringify(edit)}\n`).join("");
const needsDownload = () => steps.length > 0 && correctionsFile() !== downloaded;

// An edit is recorded by some lines of each of its senses, so that it cannot land on others in another build.
// Its id keeps it from being applied twice.
function recorded(entry, edit) {
  const { record, labels } = corrected(entry);
  const keys = (edit.senses ?? [edit.sense]).map((id) => record.lines.key.filter((_, row) => labels[row] === id));
  return {
    word: entry.word,
    ...edit,
    id: [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(16)).join(""),
    shares: keys.map((own) => Math.round((1000 * own.length) / Math.max(labels.length, 1)) / 1000),
    anchors: keys.map((own) => own.sort().slice(0, summary.anchors).join(" ")),
  };
}

function store() {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ steps, downloaded }));
    isStored = true;
  } catch {
    isStored = false; // the browser forbids it, or is full
  }
  forgetCorrected();
}

function restore() {
  try {
    ({ steps, downloaded } = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? { steps, downloaded });
  } catch {
    isStored = false;
  }
  forgetCorrected();
}

const stepText = ({ text, edits }) => [isolated(edits[0].word), ": ", isolated(text)];

function correct(entry, text, edits) {
  steps.push({ text, edits: edits.map((edit) => recorded(entry, edit)) });
  store();
  tell(...stepText(steps.at(-1)), ". ", button("undo", undo, { class: "link" }, "Undo"));
}

function undo() {
  if (!steps.length) return;
  const step = steps.pop();
  store();
  tell("Undone. ", ...stepText(step), ".");
}

function moveLines(entry, rows, id) {
  const word = corrected(entry);
  const moved = rows.filter((row) => word.labels[row] !== id);
  if (!moved.length) return tell(`Already in #${id}.`);
  const { id: ids, key } = word.record.lines;
  const [usage, line] = [moved.map((row) => ids[row]), moved.map((row) => key[row]).join(" ")];
  const edits = [{ edit: "move", usage: usage.length > 1 ? usage : usage[0], sense: id, line }];
  correct(entry, `moved ${counted(moved.length, "line")} to #${id}`, edits);
}

// A list of the word's senses and a button, which moves the lines that `chosenRows()` gives.
function mover(key, entry, chosenRows) {
  const select = html("select", { "aria-label": "Sense to move to", "data-key": `${key} sense` });
  const { senses, labels } = corrected(entry);
  const other = senses.find(({ id }) => id !== labels[chosenRows()[0]]);
  setOptions(
    select,
    senses.map((sense) => [sense.id, senseTitle(sense)]),
    other?.id,
  );
  const move = () => moveLines(entry, chosenRows(), Number(select.value));
  return html("span", { class: "mover" }, "Move to ", select, button(key, move, {}, "Move"));
}

function downloadCorrections() {
  downloaded = correctionsFile();
  download("corrections.jsonl", "application/jsonl", [downloaded]);
  store();
  update({});
}

function renderCorrections() {
  put(
    $("corrections"),
    steps.map((step) => html("li", {}, stepText(step))),
  );
  $("undo").disabled = $("download-corrections").disabled = !steps.length;
  const where = isStored
    ? "Only this browser has them."
    : "This browser cannot keep them when the page closes.";
  put(
    $("kept"),
    !steps.length ? "No corrections yet." : needsDownload() ? `Not downloaded yet. ${where}` : "Downloaded.",
  );
}

function setUpCorrections() {
  restore();
  $("undo").onclick = undo;
  $("download-corrections").onclick = downloadCorrections;
  addEventListener("beforeunload", (event) => needsDownload() && event.preventDefault());
  addEventListener("storage", ({ key }) => {
    if (key !== STORAGE_KEY) return;
    restore(); // the same page is open in another tab
    update({});
  });
}
