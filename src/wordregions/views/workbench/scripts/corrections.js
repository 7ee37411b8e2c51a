// Send corrections to the model. The page works out nothing itself; it shows what the model then has.

const senseName = (id) => (id === NO_SENSE ? "no sense" : `#${id}`);
const quoted = (text) => ["“", isolated(text), "”"];

function describedText({ senses: [id, parent], written, hasNoParent }) {
  const names = { definition: "definition", pos: "part of speech", label: "label" };
  const parts = Object.entries(written).map(([key, text]) =>
    text ? [`${names[key]} `, quoted(text)] : `no ${names[key]}`,
  );
  if (parent !== undefined || hasNoParent) parts.push(hasNoParent ? "no subsense" : `under #${parent}`);
  return [`Described #${id}: `, parts.map((part, place) => [place ? ", " : "", part])];
}

const STEP_TEXTS = {
  merge: ({ senses: [kept, ...others] }) => `Merged ${others.map(senseName).join(" and ")} into #${kept}`,
  split: (step) => `Split #${step.senses[0]}${step.new === null ? "" : `, making #${step.new}`}`,
  rename: ({ senses, name }) => [`Named #${senses[0]} `, quoted(name)],
  move: ({ senses, lines }) => `Put ${counted(lines, "line")} in ${senseName(senses[0])}`,
  new: (step) => [
    `Made a sense${step.new === null ? "" : `, #${step.new},`} of ${counted(step.lines, "line")}`,
    Boolean(step.name) && [": ", quoted(step.name)],
  ],
  describe: describedText,
  pin: ({ lines }) => `Pinned ${counted(lines, "example")}`,
};
const stepText = (step) => STEP_TEXTS[step.edit](step);

// By entry: the requests that have no answer yet, as {mark, last, count}. The `mark` tells the server which
// senses the user saw. It follows only this page's own steps, so a change from elsewhere stops all of them.
const underWay = new Map();

// Gives the answer, or undefined if nothing was changed. `subject` names it if it fails.
async function change(entry, path, body, subject) {
  const queue = underWay.get(entry) ?? { mark: recordOf(entry)?.mark ?? "", count: 0 };
  if (queue.last === JSON.stringify(body)) return undefined; // a second press
  underWay.set(entry, Object.assign(queue, { last: JSON.stringify(body), count: queue.count + 1 }));
  const job = async () => {
    const answer = await ask(path, [], { ...body, mark: queue.mark }).catch((error) =>
      complain(error, subject),
    );
    queue.mark = answer?.mark ?? queue.mark;
    await catchUp(() => ({ ...state, shown: [entry] })).catch(complain);
    if (--queue.count === 0) underWay.delete(entry);
    return answer;
  };
  return inTurn(job);
}

function notSaved(entry, { edit, usage = [] }) {
  const row = usage.length === 1 ? recordOf(entry).lines.id.indexOf(usage[0]) : -1;
  if (row < 0) return `Not saved (${edit}): `;
  const [before, form, after] = partsOf(entry, row);
  return `Not saved (${edit} of “…${before.slice(-30)}${form}${after.slice(0, 30)}…”): `;
}

let made = []; // this page's corrections, for Ctrl+Z: {entry, saving, step}

// `edit` is as in a file of corrections. Gives the step that was saved, if one was.
async function correct(entry, edit) {
  const saving = change(
    entry,
    "correct",
    { correction: { word: entry.word, ...edit } },
    notSaved(entry, edit),
  );
  const own = { entry, saving };
  made.push(own);
  own.step = (await saving)?.step;
  if (!own.step) {
    made = made.filter((each) => each !== own);
    return undefined;
  }
  const back = button("undo", () => undo(entry, [own.step]), { class: "link", id: "undo" }, "Undo");
  tell(stepText(own.step), ". ", back);
  return own.step;
}

async function undo(entry, steps) {
  const ids = steps.map(({ id }) => id);
  const answer = await change(entry, "undo", { word: entry.word, steps: ids }, "Not undone: ");
  if (!answer) return;
  const listed = (some) => some.map((step) => [stepText(step), ". "]);
  if (!answer.resting.length) {
    made = made.filter(({ step }) => !ids.includes(step?.id));
    askAgain(ids);
    return tell("Undone: ", listed(steps));
  }
  const all = [...steps, ...answer.resting];
  const together = button("undo all", () => undo(entry, all), { class: "link" }, "Undo them together");
  await tell("Later steps rest on this one: ", listed(answer.resting), together);
  focusOn("undo all");
}

// The last correction of the word on show, which may still be on its way.
async function undoLast() {
  const last = made.findLast(({ entry }) => entry === state.current);
  made = made.filter((each) => each !== last);
  const answer = await last?.saving;
  if (answer) undo(last.entry, [answer.step]);
}

const usagesAt = (entry, rows) => rows.map((row) => recordOf(entry).lines.id[row]);
const moveLines = (entry, rows, sense) =>
  correct(entry, { edit: "move", usage: usagesAt(entry, rows), sense });
const pinLines = (entry, rows) => correct(entry, { edit: "pin", usage: usagesAt(entry, rows) });
const newSense = (entry, rows, name) =>
  correct(entry, { edit: "new", usage: usagesAt(entry, rows), ...(name && { name }) });

const oneLine = (text) => legible(text).trim().replace(/\s+/g, " ");

// A Map from a key of the keyboard to a sense's id. The key is the id, with letters from 10 on, so it stays.
function senseKeys(entry) {
  const all = [..."0123456789abcdefghijklmnopqrstuvwxyz"];
  const ids = sensesOf(entry).map(({ id }) => id);
  const free = all.filter((_, id) => !ids.includes(id));
  const pairs = ids.sort((a, b) => a - b).map((id) => [all[id] ?? free.shift(), id]);
  return new Map([...pairs.filter(([key]) => key), ["-", NO_SENSE]]);
}

// Whether a key was pressed once, by itself, and not to type or to choose from a list.
const isCommand = ({ target, repeat, altKey, ctrlKey, metaKey }) =>
  !(repeat || altKey || ctrlKey || metaKey || isTyping(target));
const isTyping = (target) => target.matches("input:not([type=checkbox]), textarea, select");

function setUpCorrections() {
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !event.repeat;
    if (isUndo && !isTyping(event.target)) undoLast();
  });
  addEventListener("beforeunload", (event) => underWay.size + openForms.size > 0 && event.preventDefault());
}
