// The buttons that correct a sense on its card, and the forms that they open.

// By sense, such as `bank#1`: {entry, sense, element, refresh}. A form stays the same element, and so keeps what is typed.
const openForms = new Map();

const labelled = (text, control) => html("label", {}, text, control);
const othersOf = (entry, id) => sensesOf(entry).filter((sense) => sense.id !== id);

// Offer the word's other senses as they are now, and keep the choice.
function offerOthers(select, entry, id, first = []) {
  const choices = othersOf(entry, id).map((sense) => [String(sense.id), senseTitle(sense)]);
  setOptions(select, [...first, ...choices], select.value || select.dataset.chosen);
}

// Each form gives its `controls`, its `verb`, and the `edit` that it stands for, if any.
function renameForm(_entry, { id, name }) {
  const box = html("input", { value: name, dir: "auto", required: true, pattern: ".*\\S.*" });
  const edit = () => ({ edit: "rename", sense: id, name: oneLine(box.value) });
  return { controls: [labelled("New name", box)], verb: "Rename", edit };
}

function mergeForm(entry, { id }) {
  const select = html("select", { required: true });
  return {
    controls: [labelled("Merge into", select)],
    verb: "Merge",
    edit: () => ({ edit: "merge", senses: [Number(select.value), id] }),
    refresh: () => offerOthers(select, entry, id),
  };
}

function defineForm(entry, sense) {
  const texts = {
    definition: html("textarea", { dir: "auto", rows: 3 }, sense.definition ?? ""),
    pos: html("input", { dir: "auto", value: sense.pos ?? "" }),
    label: html("input", { dir: "auto", value: sense.label ?? "" }),
  };
  const parent = html("select", { "data-chosen": sense.parent ?? NO_SENSE });
  const edit = () => {
    const typed = Object.entries(texts).map(([name, box]) => [name, oneLine(box.value)]);
    const changed = typed.filter(([name, text]) => text !== (sense[name] ?? ""));
    if (parent.value !== parent.dataset.chosen) changed.push(["parent", Number(parent.value)]);
    return changed.length > 0 && { edit: "describe", sense: sense.id, ...Object.fromEntries(changed) };
  };
  const controls = [
    labelled("Definition", texts.definition),
    labelled("Part of speech", texts.pos),
    labelled("Usage label", texts.label),
    labelled("Subsense of", parent),
  ];
  const refresh = () => offerOthers(parent, entry, sense.id, [[String(NO_SENSE), "none"]]);
  return { controls, verb: "Save", edit, refresh };
}

const FORMS = { Rename: renameForm, Define: defineForm, Merge: mergeForm };

// When it closes, the focus goes back to the button that opened it, or to the sense that a merge has left.
function openForm(entry, sense, kind) {
  const key = `${entry.word}#${sense.id}`;
  const { controls, verb, edit, refresh } = FORMS[kind](entry, sense);
  const close = (id = sense.id) => {
    const hasFocus = element.contains(document.activeElement) || !element.isConnected;
    openForms.delete(key);
    redraw();
    if (hasFocus)
      focusOn(`${kind.toLowerCase()} ${entry.word}#${id}`) || focusOn(`lines ${entry.word}#${id}`);
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!edit()) return close();
    const step = await correct(entry, edit());
    if (step) close(step.senses[0]);
  };
  const onkeydown = (event) => {
    if (event.key === "Escape") close();
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("textarea, select")) return;
    event.preventDefault();
    element.requestSubmit();
  };
  const element = html(
    "form",
    { class: "actions", onsubmit, onkeydown },
    controls,
    html("button", { class: "primary" }, verb),
    button(`cancel ${key}`, close, {}, "Cancel"),
  );
  openForms.set(key, { entry, sense, element, refresh });
  redraw();
  element.elements[0].focus();
  element.elements[0].select?.();
  element.scrollIntoView({ block: "nearest" });
}

// An id can pass to another sense after an undo or a rebuild, and the form must not pass with it.
function dropOrphanedForms(isRebuilt) {
  for (const [key, { entry, sense }] of openForms) {
    if (!isRebuilt && !recordOf(entry)?.senses) continue;
    const now = recordOf(entry)?.senses && senseOf(entry, sense.id);
    if (!now || (isRebuilt && now.name !== sense.name)) openForms.delete(key);
  }
}

function cardControls(entry, sense) {
  const form = openForms.get(`${entry.word}#${sense.id}`);
  form?.refresh?.();
  if (form) return form.element;
  const opener = (kind) => cardButton(entry, sense, kind, () => openForm(entry, sense, kind));
  const split = () => correct(entry, { edit: "split", sense: sense.id });
  return [
    opener("Rename"),
    opener("Define"),
    sensesOf(entry).length > 1 && opener("Merge"),
    sense.size > 0 && cardButton(entry, sense, "Split", split),
  ];
}
