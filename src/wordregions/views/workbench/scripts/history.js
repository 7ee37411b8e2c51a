// A word's corrections, the latest first, each with its lines and a way to undo it.

const FIRST_MOVES = 3;
const MORE_MOVES = 200;
const movesShown = new Map(); // by step, where the user has asked for more

function moveItem(entry, [row, before, after]) {
  const way = before === after ? `in ${senseName(after)}` : `${senseName(before)} → ${senseName(after)}`;
  return html("div", { class: "move" }, quiet(way), sentence("p", entry, partsOf(entry, row)));
}

function stepItem(entry, step) {
  const shown = movesShown.get(step.id) ?? FIRST_MOVES;
  const left = step.moves.length - shown;
  const more = () => {
    movesShown.set(step.id, shown + MORE_MOVES);
    redraw();
  };
  const text = html("span", { id: `step-${step.id}` }, stepText(step));
  const back = button(`undo ${step.id}`, () => undo(entry, [step]), { "aria-describedby": text.id }, "Undo");
  return html(
    "li",
    {},
    html("div", { class: "bar" }, text, back),
    Boolean(step.waiting) && html("p", { class: "quiet" }, "Not applied: ", step.waiting, "."),
    step.moves.slice(0, shown).map((move) => moveItem(entry, move)),
    left > 0 &&
      button(`more ${step.id}`, more, { class: "link" }, `Show more of its lines (${number(left)} left)`),
  );
}

function renderHistory() {
  const entry = state.current;
  const steps = recordOf(entry).history;
  put(
    $("history-note"),
    quoted(entry.word),
    ` has ${counted(steps.length, "correction")}, from here or elsewhere.`,
  );
  put($("history"), steps.map((step) => stepItem(entry, step)).reverse());
}
