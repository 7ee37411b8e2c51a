// Review a word's candidate senses and then its doubtful lines, one key for each.

// A question is {entry, sense} for a candidate, or {entry, row} for a line.
let question; // the one on show. It stays until it is answered, whatever an earlier answer does to the rest
const putAside = new Set(); // the names of those that were skipped, or whose answer is on its way

const nameOf = ({ entry, sense, row }) => JSON.stringify([entry.word, sense, row]);

// The least confident lines come first. A line that the user has placed is certain.
function questionsOf(entry) {
  const doubtful = rowsOf(entry).filter((row) => (confidenceOf(entry, row) ?? 1) < summary.sure);
  const rows = sortsOf(entry).doubtful.sort(doubtful);
  return [...entry.candidates.map((sense) => ({ entry, sense })), ...rows.map((row) => ({ entry, row }))];
}

const isOpen = ({ entry, sense, row }) =>
  entry === state.current &&
  (row === undefined ? entry.candidates.includes(sense) : confidenceOf(entry, row) < 1);

function moveOn() {
  putAside.add(nameOf(question));
  question = undefined;
  keepingFocus(renderReview);
}

const answered = new Map(); // the question that each step answered

async function answer(act) {
  const [asked, saving] = [question, act()];
  moveOn();
  const step = await saving;
  if (step) answered.set(step.id, asked);
  putAside.delete(nameOf(asked));
  redraw();
}

// After these steps have been undone.
function askAgain(ids) {
  question = answered.get(ids[0]) ?? question;
}

// A rebuild gives the lines other rows.
function forgetQuestions() {
  answered.clear();
  putAside.clear();
  question = undefined;
}

// A candidate is kept by giving it the name that it has.
function decide({ entry, sense, row }, id) {
  if (row !== undefined) return moveLines(entry, [row], id);
  if (id === sense)
    return correct(entry, { edit: "rename", sense, name: senseOf(entry, id).name || entry.word });
  if (id !== NO_SENSE) return correct(entry, { edit: "merge", senses: [id, sense] });
  return moveLines(entry, chosenRows(entry, { ...allLines(), sense }), id);
}

// {key, text, act} for each.
function answersTo(asked) {
  const { entry, sense, row } = asked;
  const own = sense ?? labelsOf(entry)[row];
  const answers = [...senseKeys(entry)].map(([key, id]) => ({
    key,
    text: [senseLabel(entry, id), id === own && quiet(" keep it so")],
    act: () => answer(() => decide(asked, id)),
  }));
  const anew = { key: "+", text: "a new sense", act: () => answer(() => newSense(entry, [row])) };
  return [...answers, ...(row === undefined ? [] : [anew]), { key: ".", text: "skip", act: moveOn }];
}

function questionText({ entry, sense, row }) {
  if (row !== undefined) {
    return [
      html("h3", {}, "Which sense has this line?"),
      sentence("p", entry, partsOf(entry, row)),
      html(
        "p",
        { class: "quiet" },
        `Confidence ${percent(confidenceOf(entry, row))} · `,
        shortSource(entry, row),
      ),
    ];
  }
  const card = senseOf(entry, sense);
  return [
    html("h3", {}, "The inventory lacks ", senseLabel(entry, sense), ". Is it a sense of its own?"),
    card.examples.map((parts) => sentence("p", entry, parts)),
    button(
      "candidate lines",
      () => openLines(entry, { sense }),
      { class: "link" },
      `Its ${counted(card.size, "line")}`,
    ),
  ];
}

function nothingToReview(skipped) {
  const again = () => {
    putAside.clear();
    redraw();
  };
  const next = commonest.find((entry) => entry !== state.current && entry.candidates.length);
  return [
    html("h3", {}, skipped ? "Only what you have skipped is left." : "Nothing is left to review."),
    skipped && button("review again", again, { class: "link" }, "Ask again"),
    Boolean(next) &&
      button("review next", () => openWord(next), { class: "link" }, "Go on with ", isolated(next.word)),
  ];
}

function renderReview() {
  const entry = state.current;
  const all = questionsOf(entry);
  if (!question || !isOpen(question)) question = all.find((each) => !putAside.has(nameOf(each)));
  const candidates = entry.candidates.length;
  put(
    $("review-count"),
    quoted(entry.word),
    ` has ${candidates ? `${counted(candidates, "candidate sense")} and ` : ""}`,
    `${counted(all.length - candidates, "line")} with a confidence under ${percent(summary.sure)}.`,
  );
  const choice = ({ key, text, act }) => button(`answer ${key}`, act, {}, html("kbd", {}, key), text);
  put($("question"), question ? questionText(question) : nothingToReview(all.length > 0));
  put($("answers"), question ? answersTo(question).map(choice) : []);
}

function setUpReview() {
  addEventListener("keydown", (event) => {
    if (state.view !== "review" || !state.current || !question || !isCommand(event)) return;
    const chosen = answersTo(question).find(({ key }) => key === event.key);
    if (!chosen) return;
    event.preventDefault();
    chosen.act();
  });
}
