// Fetch the model's data, and follow its changes. The page only ever shows one saved version of the model.

const TOKEN = new URLSearchParams(location.search).get("token");
const POLL = 700; // milliseconds between two looks for changes from elsewhere
const UNREACHABLE =
  "The workbench has stopped. Start it again with `wordregions serve`, and open its new address";

// `query` is a list of [name, value]. With a `body`, it is a POST.
async function request(path, query, body) {
  const options = { headers: { Authorization: `Bearer ${TOKEN}` } };
  if (body) Object.assign(options, { method: "POST", body: JSON.stringify(body) });
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, options).catch(() => undefined);
  if (!response || response.status === 403) throw new Error(UNREACHABLE);
  if (response.status >= 500) throw new Error("The workbench met a fault; its terminal has the cause");
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

const ask = async (path, query, body) => (await request(path, query, body)).json();

// What has failed stays in the notice until the user dismisses it, however much succeeds meanwhile.
const failures = new Set();

function complain({ message }, subject = "") {
  const text = `${subject}${message[0].toUpperCase()}${message.slice(1)}.`;
  if (failures.has(text)) return;
  failures.add(text);
  redraw();
}

function failureNotice() {
  const dismiss = () => {
    failures.clear();
    redraw();
  };
  const texts = [...failures].map((text) => html("span", { class: "failure" }, text));
  return failures.size > 0 && [texts, button("dismiss", dismiss, { class: "link" }, "Dismiss"), " "];
}

// Jobs that talk to the server run one after another.
let lastJob = Promise.resolve();
let awaited = 0; // those for which the user waits

function inTurn(job, isAwaited = true) {
  const count = (change) => {
    awaited += isAwaited ? change : 0;
    document.body.setAttribute("aria-busy", awaited > 0);
  };
  count(1);
  const result = lastJob.then(job).finally(() => count(-1));
  lastJob = result.catch(() => {});
  return result;
}

const records = new Map(); // by word: the parts of its record that have been fetched
const recordOf = (entry) => records.get(entry.word);

function partsFor(entry, { view, current, lines }) {
  const parts = ["lines", "senses", view === "map" && "nearest"];
  if (entry === current) parts.push(VIEWS[view].part);
  if (entry === current && view === "lines")
    parts.push(lines.near && "collocates", lines.period && "timelines");
  return parts.filter(Boolean);
}

// [word, parts] for each word that lacks some in `held`, to show these states.
function missing(states, held) {
  const wanted = new Map();
  for (const each of states) {
    for (const entry of each.shown) {
      const parts = partsFor(entry, each).filter((part) => !held.get(entry.word)?.[part]);
      if (parts.length) wanted.set(entry.word, [...(wanted.get(entry.word) ?? []), ...parts]);
    }
  }
  return [...wanted];
}

const isLoaded = (wanted) => !missing([wanted], records).length;

// What still holds of the records in the model as it is `now`.
function lasting(now) {
  if (now.version === summary.version) return new Map(records);
  if (now.build !== summary.build) return new Map();
  return new Map([...records].map(([word, { lines }]) => [word, { lines }]));
}

function noteSenses({ senseCounts, candidates }) {
  const ofWord = new Map(candidates);
  for (const entry of entries) {
    Object.assign(entry, { senses: senseCounts[entry.index], candidates: ofWord.get(entry.word) ?? [] });
  }
}

// A rebuild may have dropped words that are on show.
function surviving(before, words) {
  const isListed = ({ word }) => words.some((each) => each.word === word);
  const kept = before.shown.filter(isListed);
  const lacking = before.shown.filter((entry) => !isListed(entry)).map(({ word }) => word);
  const other = !kept.includes(before.current) && { current: kept[0], lines: allLines() };
  return { ...before, shown: kept, lacking: [...before.lacking, ...lacking], ...other };
}

function adopt(now, held) {
  records.clear();
  for (const [word, record] of held) records.set(word, record);
  if (now.version === summary.version) return;
  const isRebuilt = now.build !== summary.build;
  Object.assign(summary, now);
  if (isRebuilt) {
    listWords();
    Object.assign(state, surviving(state, now.words));
    forgetQuestions();
  }
  noteSenses(now);
  dropOrphanedForms(isRebuilt);
  redraw();
}

// Fetch all that the page and its `next` state need, and only then show it. A save in between starts it again.
async function catchUp(next = () => state) {
  let now = await ask("state", [["since", summary.version]]);
  if (now.build !== summary.build) now = await ask("summary", []);
  const held = lasting(now);
  const states = () => [state, next()].map((each) => (now.words ? surviving(each, now.words) : each));
  for (;;) {
    const [word, parts] = missing(states(), held)[0] ?? [];
    if (word === undefined) return adopt(now, held);
    const answer = await ask("word", [["word", word], ...[...new Set(parts)].map((part) => ["part", part])]);
    if (answer.version !== now.version) return catchUp(next);
    held.set(word, { ...held.get(word), ...answer.record });
  }
}

async function load(next) {
  await inTurn(() => catchUp(next)).catch(complain);
  return isLoaded(next());
}

async function watch() {
  await inTurn(() => catchUp(), false).catch(complain);
  setTimeout(watch, POLL);
}
