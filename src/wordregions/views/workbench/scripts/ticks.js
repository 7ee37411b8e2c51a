// Tick lines, and then move them, pin them or make a sense of them.

const ticks = new Map(); // by entry: a Set of rows, which outlasts searching and sorting
const destinations = new Map(); // by entry: the sense that was last chosen under Move to
const newName = html("input", {
  dir: "auto",
  placeholder: "Name (optional)",
  "aria-label": "Name of the new sense",
});

function tickedIn(entry) {
  if (!ticks.has(entry)) ticks.set(entry, new Set());
  return ticks.get(entry);
}

// A list of the word's senses, and a button that calls `move` with the chosen id.
function mover(key, entry, [firstRow], move) {
  const choices = [...sensesOf(entry).map((sense) => [sense.id, senseTitle(sense)]), [NO_SENSE, "no sense"]];
  const [chosen] =
    choices.find(([id]) => id === destinations.get(entry)) ??
    choices.find(([id]) => id !== labelsOf(entry)[firstRow]);
  const onchange = () => destinations.set(entry, Number(select.value));
  const select = html("select", { "aria-label": "Sense to move to", "data-key": `${key} sense`, onchange });
  setOptions(select, choices, chosen);
  const go = button(key, () => move(Number(select.value)), {}, "Move");
  return html("span", { class: "mover" }, "Move to ", select, go);
}

const heldLineControls = (entry, row) => mover("move dot", entry, [row], (id) => moveLines(entry, [row], id));

const tickBox = (entry, row) =>
  html("input", {
    type: "checkbox",
    class: "stop",
    checked: tickedIn(entry).has(row),
    "aria-labelledby": `line-${row}`,
    "data-key": `tick ${row}`,
    onchange: () => toggle(tickedIn(entry), row),
  });

// Focus the line after the last of `rows` on the page, or else that last one, or else the one before them.
function focusAfter(rows, onPage) {
  const last = onPage.findLastIndex((row) => rows.includes(row));
  const order = [...onPage.slice(last + 1), ...onPage.slice(0, last + 1).reverse(), ...rowsOnPage()];
  const hasFound = order.some((row) => focusOn(`tick ${row}`));
  if (hasFound) document.activeElement.scrollIntoView({ block: "nearest" });
  else focusOn("tab lines");
}

// `act` makes a correction of the rows. The focus goes on at once, so the next key can follow.
async function actOn(entry, rows, act) {
  const [onPage, ticked] = [rowsOnPage(), tickedIn(entry)];
  const wereTicked = rows.filter((row) => ticked.delete(row));
  const made = act(rows);
  redraw();
  focusAfter(rows, onPage);
  if (!(await made)) {
    for (const row of wereTicked) ticked.add(row);
    redraw();
  } else if (document.activeElement.id === "tab-lines") focusAfter(rows, onPage);
}

function tickAll(entry) {
  const [ticked, onPage] = [tickedIn(entry), rowsOnPage()];
  const checked = onPage.length > 0 && onPage.every((row) => ticked.has(row));
  const onchange = () => {
    for (const row of onPage) ticked[checked ? "delete" : "add"](row);
    keepingFocus(renderLines);
  };
  const elsewhere = ticked.size - onPage.filter((row) => ticked.has(row)).length;
  const text = ticked.size
    ? `${counted(ticked.size, "line")} ticked${elsewhere ? `, ${number(elsewhere)} not shown here` : ""}`
    : "Tick lines to move them, pin them or make a sense of them";
  const box = html("input", { type: "checkbox", id: "tick-all", "data-key": "tick all", checked, onchange });
  return html("label", { class: "check" }, box, html("span", { id: "ticked" }, text));
}

function makeSense(entry) {
  actOn(entry, [...tickedIn(entry)], async (rows) => {
    const step = await newSense(entry, rows, oneLine(newName.value));
    if (step) newName.value = "";
    return step;
  });
}

// They stand there while nothing is ticked too, so that a first tick does not shift the lines.
function tickControls(entry) {
  const rows = [...tickedIn(entry)];
  const untick = () => {
    tickedIn(entry).clear();
    redraw();
    focusOn("tick all");
  };
  const pin = () => actOn(entry, rows, () => pinLines(entry, rows));
  const move = (id) => actOn(entry, rows, () => moveLines(entry, rows, id));
  const make = button("new sense", () => makeSense(entry), {}, "New sense");
  const tools = [
    button("untick", untick, {}, "Untick"),
    button("pin", pin, {}, "Pin"),
    html("span", { class: "mover" }, newName, make),
    mover("move lines", entry, rows, move),
  ];
  return [tickAll(entry), html("fieldset", { class: "bar", disabled: !rows.length }, tools)];
}

// A sense's key moves the ticked lines, or else the line that has the focus.
function setUpTicks() {
  newName.onkeydown = onEnter(() => makeSense(state.current));
  $("lines").addEventListener("keydown", (event) => {
    const [entry, line] = [state.current, event.target.closest(".line")];
    const id = senseKeys(entry).get(event.key);
    if (id === undefined || !line || !isCommand(event)) return;
    const rows = tickedIn(entry).size ? [...tickedIn(entry)] : [Number(line.dataset.row)];
    actOn(entry, rows, () => moveLines(entry, rows, id));
  });
}
