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

const underWay = new Set(); // the requests that have no answer yet, so that a second press adds none

// Gives the answer, or undefined if nothing was changed. The word's `mark` tells the server what the user saw.
async function change(entry, path, body) {
  const key = JSON.stringify(body);
  if (underWay.has(key)) return undefined;
  underWay.add(key);
  const job = async () => {
    try {
      return await ask(path, [], { ...body, mark: recordOf(entry)?.mark ?? "" });
    } finally {
      await catchUp(() => ({ ...state, shown: [entry] }));
    }
  };
  try {
    return await inTurn(job);
  } catch (error) {
    complain(error);
    return undefined;
  } finally {
    underWay.delete(key);
  }
}

// `edit` is as in a file of corrections. Gives the step that was saved, if one was.
async function correct(entry, edit) {
  const answer = await change(entry, "correct", { correction: { word: entry.word, ...edit } });
  if (!answer) return undefined;
  const back = button("undo", () => undo(entry, [answer.step]), { class: "link", id: "undo" }, "Undo");
  tell(stepText(answer.step), ". ", back);
  return answer.step;
}

async function undo(entry, steps) {
  const answer = await change(entry, "undo", { word: entry.word, steps: steps.map(({ id }) => id) });
  if (!answer) return;
  const listed = (some) => some.map((step) => [stepText(step), ". "]);
  if (!answer.resting.length) return tell("Undone: ", listed(steps));
  const all = [...steps, ...answer.resting];
  const together = button("undo all", () => undo(entry, all), { class: "link" }, "Undo them together");
  await tell("Later steps rest on this one: ", listed(answer.resting), together);
  focusOn("undo all");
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
    if (isUndo && !isTyping(event.target)) $("undo")?.click();
  });
  addEventListener("beforeunload", (event) => underWay.size + openForms.size > 0 && event.preventDefault());
}
