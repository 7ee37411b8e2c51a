// What is on show. Controls call the functions here, which change `state` and draw the page again.

const MOST_SHOWN = 8;

// `near` is a collocate, and `period` is one of the grouping `by`.
const allLines = () => ({
  sense: "",
  search: "",
  field: "",
  value: "",
  near: "",
  period: "",
  by: "",
  sort: "corpus",
  page: 0,
});

const state = {
  shown: [], // the entries on the map
  current: undefined, // the one among them that the other views show
  lacking: [], // the words of the address that the page does not hold
  view: "map",
  lines: allLines(),
  grouping: "", // these two are the timeline's; "" is the first choice
  measure: "",
  notice: [], // its parts; it lasts until the next change
};

// Where the workbench puts its controls. Each gives elements, or false.
const additions = {
  toCard: (_entry, _sense) => false,
  toLine: (_entry, _row) => false,
  toHeldLine: (_entry, _row) => false,
  aboveLines: (_entry) => false,
  toNotice: () => false,
};

const isNarrow = () => matchMedia("(max-width: 950px)").matches;
const redraw = () => keepingFocus(render);

let turning; // the changes of a turn to another word or view that still waits for its data

// With `replaces`, the change is no step for Back. Gives whether it was made: a later turn takes its place.
async function update(asked, { replaces = false } = {}) {
  const isTurn = "current" in asked || "view" in asked;
  const changes = isTurn && !("current" in asked) ? { ...turning, ...asked } : asked;
  if (isTurn) turning = changes;
  const isOtherWord = "current" in changes && changes.current !== state.current;
  const next = () => ({ ...state, notice: [], ...(isOtherWord && { lines: allLines() }), ...changes });
  const hasData = isLoaded(next()) || (await load(next));
  if (isTurn && turning !== changes) return false;
  if (isTurn) turning = undefined;
  if (!hasData) return false;
  Object.assign(state, next());
  redraw();
  writeAddress(replaces);
  return true;
}

const tell = (...notice) => update({ notice }, { replaces: true });

// On a narrow screen, the cards are under the map.
async function showWords(shown, entry, id) {
  if (await update({ shown, current: entry, view: isNarrow() ? "map" : state.view })) revealCard(entry, id);
}

const openWord = (entry, id) => showWords([entry], entry, id);

function overlayWord(entry, id) {
  const shown = [...new Set([...state.shown, entry])];
  if (shown.length > MOST_SHOWN) return tell(`The map holds ${MOST_SHOWN} words at most. Remove one first.`);
  return showWords(shown, entry, id);
}

function removeWord(entry) {
  const shown = state.shown.filter((each) => each !== entry);
  update({ shown, current: entry === state.current ? shown[0] : state.current });
}

async function openLines(entry, filters) {
  await update({ current: entry, view: "lines", lines: { ...allLines(), ...filters } });
  $("lines").scrollTop = 0;
  focusOn("tab lines");
  $("tabs").scrollIntoView({ block: "nearest" });
}
