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

const complain = ({ message }) => tell(`${message[0].toUpperCase()}${message.slice(1)}.`);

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

// After a rebuild, the rows are others, and a word may be gone.
function adoptBuild() {
  listWords();
  forgetRows();
  state.lacking = state.shown.map(({ word }) => word).filter((word) => !byWord.has(word));
  state.shown = state.shown.filter(({ word }) => byWord.has(word));
  if (!state.shown.includes(state.current))
    Object.assign(state, { current: state.shown[0], lines: allLines() });
}

function adopt(now, held) {
  records.clear();
  for (const [word, record] of held) records.set(word, record);
  if (now.version === summary.version) return;
  const isRebuilt = now.build !== summary.build;
  Object.assign(summary, now);
  if (isRebuilt) adoptBuild();
  noteSenses(now);
  redraw();
}

// Fetch all that the page and its `next` state need, and only then show it. A save in between starts it again.
async function catchUp(next = () => state) {
  let now = await ask("state", [["since", summary.version]]);
  if (now.build !== summary.build) now = await ask("summary", []);
  const held = lasting(now);
  const isListed = ([word]) => !now.words || now.words.some((each) => each.word === word);
  for (;;) {
    const [word, parts] = missing([state, next()], held).find(isListed) ?? [];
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
  await inTurn(() => catchUp(), false).catch((error) => state.notice.length || complain(error));
  setTimeout(watch, POLL);
}
