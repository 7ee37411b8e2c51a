// Tick lines, and then move them, pin them or make a sense of them.

const ticks = new Map(); // by entry: {rows, ids}, which are the ticked rows and the ids of all rows
const destinations = new Map(); // by entry: the sense that was last chosen under Move to
const newName = html("input", {
  dir: "auto",
  placeholder: "Name (optional)",
  "aria-label": "Name of the new sense",
});

// A Set of rows. The ticks outlast searching and sorting, and follow their lines through a rebuild.
function tickedIn(entry) {
  const [ids, known] = [recordOf(entry).lines.id, ticks.get(entry)];
  if (known?.ids !== ids) {
    const ticked = new Set([...(known?.rows ?? [])].map((row) => known.ids[row]));
    ticks.set(entry, { ids, rows: new Set(rowsOf(entry).filter((row) => ticked.has(ids[row]))) });
  }
  return ticks.get(entry).rows;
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

// The rows that follow the last of `rows` on the page, and then those before, the nearest first.
function rowsAfter(rows) {
  const all = concordance.rows;
  const last = all.indexOf(rowsOnPage().findLast((row) => rows.includes(row)) ?? rowsOnPage()[0]);
  return [...all.slice(last + 1), ...all.slice(0, last + 1).reverse()];
}

// Focus the first of them that is still listed, on whichever page.
function focusFirst(rows) {
  const listed = new Set(concordance.rows);
  const row = rows.find((each) => listed.has(each));
  if (row === undefined) return focusOn("tab lines");
  const page = Math.floor(concordance.rows.indexOf(row) / PAGE);
  update({ lines: { ...state.lines, page }, notice: state.notice }, { replaces: true });
  focusOn(`tick ${row}`);
  document.activeElement.scrollIntoView({ block: "nearest" });
}

let nextRows = []; // of the latest action

// `act` makes a correction of the rows. The focus goes on at once, so the next key can follow.
async function actOn(entry, rows, act) {
  const ticked = tickedIn(entry);
  const wereTicked = rows.filter((row) => ticked.delete(row));
  nextRows = rowsAfter(rows);
  const saving = act(rows);
  focusFirst(nextRows);
  if (!(await saving)) {
    for (const row of wereTicked) ticked.add(row);
    redraw();
  } else if (document.activeElement.id === "tab-lines" && state.current === entry) focusFirst(nextRows);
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
