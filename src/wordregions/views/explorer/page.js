// The page. Corpus text enters it only as text nodes. The address after # holds the words on show.

const COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#6A3D9A", "#000000",
  "#8C564B", "#7F7F7F", "#9A9A00", "#E7298A"];
const MOST_SHOWN = 8;
const MOST_LISTED = 200;

const summary = JSON.parse(document.querySelector("script.summary").textContent);
const sources = document.querySelectorAll("script.word");
const bare = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const entries = summary.words.map(([word, frequency, senses], index) => ({ word, frequency, senses, index, bare: bare(word) }));
const byWord = new Map(entries.map((entry) => [entry.word, entry]));
const commonest = [...entries].sort((a, b) => b.frequency - a.frequency);
const $ = (id) => document.getElementById(id);
const recordOf = (entry) => (entry.record ??= JSON.parse(sources[entry.index].textContent));
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
let shown = [];
let plane = [];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS($("plot").namespaceURI, tag), attributes, children);
const sentence = (tag, [before, word, after]) => html(tag, { lang: summary.language, dir: "auto" }, before, html("mark", {}, word), after);
// One word's senses differ in colour; overlaid words have one each.
const colour = (place, id) => `--colour:${COLOURS[(shown.length > 1 ? place : id) % COLOURS.length]}`;

function editDistance(a, b) {
  let row = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(row[j] + (a[i] !== b[j]), row[j + 1] + 1, next[j] + 1));
    row = next;
  }
  return row[b.length];
}

// The words that hold `typed`, closest first, in any case and with or without accents. `run#5` finds run.
function matches(typed) {
  const whole = typed.trim().normalize("NFC").toLowerCase();
  const exact = byWord.has(whole) ? whole : whole.replace(/(?<=.)#\d*$/, "").replaceAll("_", " ");
  const key = bare(exact).replaceAll("ß", "ss").replaceAll("ς", "σ");
  const rank = (entry) => (entry.word === exact ? 0 : entry.bare === key ? 1 : entry.bare.startsWith(key) ? 2 : 3);
  return commonest.filter((entry) => entry.bare.includes(key)).sort((a, b) => rank(a) - rank(b));
}

function listWords() {
  const typed = $("search").value;
  let found = matches(typed);
  $("count").textContent = counted(found.length, "word") + (found.length > MOST_LISTED ? `, first ${MOST_LISTED} shown` : "");
  if (!found.length) {
    const key = bare(typed.trim());
    found = commonest.filter((entry) => Math.abs(entry.bare.length - key.length) <= 2 && editDistance(entry.bare, key) <= 2);
    $("count").textContent = "No such word." + (found.length ? " Near spellings:" : "");
  }
  $("words").replaceChildren(...found.slice(0, MOST_LISTED).map((entry) => html("li", { class: shown.includes(entry) && "current" },
    html("button", { class: "open", onclick: () => show([entry]) }, entry.word, html("span", { class: "quiet" }, counted(entry.senses, "sense"))),
    html("button", { class: "add", title: "Overlay", "aria-label": `Overlay ${entry.word}`, onclick: () => overlay(entry) }, "+"))));
}

function overlay(entry) {
  if (shown.length < MOST_SHOWN) show([...new Set([...shown, entry])]);
  else $("notice").textContent = `At most ${MOST_SHOWN} words at once.`;
}

function showTip(event, entry, row) {
  const { labels, senses, sentences } = recordOf(entry);
  const tip = $("tip");
  tip.replaceChildren(html("p", { class: "quiet" }, `${entry.word}#${labels[row]} ${senses.find(({ id }) => id === labels[row]).name}`), sentence("p", sentences[row]));
  tip.hidden = false;
  const above = event.clientY + 16 + tip.offsetHeight > innerHeight;
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${Math.max(0, event.clientY + (above ? -12 - tip.offsetHeight : 16))}px`;
}

function draw() {
  const regions = shown.flatMap((entry, place) => recordOf(entry).senses.map(({ id }) => {
    const rows = [...recordOf(entry).labels.keys()].filter((row) => recordOf(entry).labels[row] === id);
    return { entry, place, id, rows, ...ellipse(rows.length ? rows.map((row) => plane[place][row]) : plane[place]) };
  }));
  const corners = regions.flatMap(({ x, y, reach }) => [-1, 1].map((side) => [x + side * reach[0], y + side * reach[1]]));
  const all = [...plane.flat(), ...corners];
  const [low, high] = [Math.min, Math.max].map((end) => [0, 1].map((i) => end(...all.map((point) => point[i]))));
  const size = [$("frame").clientWidth, $("frame").clientHeight];
  const scale = Math.max(0, Math.min(...size.map((pixels, i) => (pixels - 70) / Math.max(high[i] - low[i], 1e-3))));
  const pixel = (point) => point.map((x, i) => size[i] / 2 + (x - (low[i] + high[i]) / 2) * scale);
  const taken = [];
  const labels = regions.map(({ entry, id, x, y }) => {
    const text = `${entry.word}#${id}`;
    let [left, top] = pixel([x, y]);
    while (taken.some(([u, v]) => Math.abs(u - left) < 9 * text.length && Math.abs(v - top) < 16)) top += 16;
    taken.push([left, top]);
    return svg("text", { x: left, y: top - 8, "data-sense": text }, text);
  });
  $("plot").replaceChildren(...regions.map(({ entry, place, id, rows, x, y, rx, ry, angle }) => svg("g",
    { style: colour(place, id), "data-sense": `${entry.word}#${id}` },
    svg("ellipse", { class: "region", rx: Math.max(rx * scale, 7), ry: Math.max(ry * scale, 7), transform: `translate(${pixel([x, y])}) rotate(${angle})` }),
    ...rows.map((row) => {
      const [cx, cy] = pixel(plane[place][row]);
      return svg("circle", { class: "point", cx, cy, r: 4, onmousemove: (event) => showTip(event, entry, row), onmouseleave: () => ($("tip").hidden = true) });
    }))), ...labels);
}

function highlight(key) {
  for (const each of $("plot").children) each.classList.toggle("faint", key !== null && each.dataset.sense !== key);
}

function senseCard(entry, place, sense) {
  const { id } = sense;
  const { labels, sentences, frequency } = recordOf(entry);
  const members = sentences.filter((_, row) => labels[row] === id);
  const near = sense.near.map(([word, number, name, similarity]) => html("button",
    { title: `${name} (cosine ${similarity})`, disabled: !byWord.has(word), onclick: () => overlay(byWord.get(word)) }, `${word}#${number}`));
  const more = html("details", {
    ontoggle: () => more.lastChild.replaceChildren(...members.map((each) => sentence("li", each))),
  }, html("summary", { class: "quiet" }, counted(members.length, "sentence")), html("ul", {}));
  return html("section", { class: "sense", style: colour(place, id), onmouseenter: () => highlight(`${entry.word}#${id}`), onmouseleave: () => highlight(null) },
    html("h3", {}, `#${id} ${sense.name} `, html("span", { class: "quiet" }, frequency ? `${Math.round(100 * sense.share)}%, ${counted(sense.size, "occurrence")}` : "")),
    html("ul", {}, ...sense.examples.map((each) => sentence("li", each))),
    near.length ? html("p", { class: "near" }, "Nearest:", ...near) : "",
    members.length ? more : "");
}

function render(chosen) {
  shown = chosen;
  plane = principalPlane(shown.map(recordOf));
  document.title = `${shown.map((entry) => entry.word).join(", ")}: word senses`;
  $("tip").hidden = true;
  $("notice").textContent = "";
  $("shown").replaceChildren(...shown.map((entry, place) => html("span", { class: "chip", style: shown.length > 1 ? colour(place) : "--colour:#aab2bb" }, entry.word,
    shown.length > 1 ? html("button", { "aria-label": `Remove ${entry.word}`, onclick: () => show(shown.filter((each) => each !== entry)) }, "×") : "")));
  $("senses").replaceChildren(...shown.flatMap((entry, place) => [
    html("h2", {}, entry.word, " ", html("span", { class: "quiet" }, entry.frequency ? `${counted(entry.frequency, "time")} in the corpus` : "not in the corpus; placed by the model alone")),
    ...recordOf(entry).senses.map((sense) => senseCard(entry, place, sense))]));
  listWords();
  draw();
}

const address = () => `#${shown.map((entry) => encodeURIComponent(entry.word)).join(",")}`;

function show(chosen) {
  render(chosen);
  location.hash = address();
}

function followAddress() {
  if (shown.length && location.hash === address()) return;
  const named = location.hash.slice(1).split(",").map((part) => byWord.get(new URLSearchParams(`w=${part}`).get("w")));
  const chosen = [...new Set(named.filter(Boolean))].slice(0, MOST_SHOWN);
  render(chosen.length ? chosen : [commonest.find((entry) => entry.senses > 1) ?? commonest[0]]);
}

function addTyped() {
  const typed = $("overlay").value.trim();
  const [entry] = matches(typed);
  if (typed && !entry) $("notice").textContent = "No such word.";
  if (typed && entry) {
    $("overlay").value = "";
    overlay(entry);
  }
}

const onEnter = (action) => (event) => {
  if (event.key === "Enter" && !event.isComposing) action();
};

$("search").oninput = listWords;
$("search").onkeydown = onEnter(() => $("words").querySelector(".open")?.click());
$("overlay").onkeydown = onEnter(addTyped);
$("overlay").oninput = (event) => {
  if (!event.inputType || event.inputType === "insertReplacementText") return addTyped(); // picked from the list
  $("choices").replaceChildren(...matches($("overlay").value).slice(0, 12).map(({ word }) => html("option", { value: word })));
};
$("key").textContent = "Dots: occurrences, on the first two principal axes; point at one to read it. " +
  `Ellipses: regions, to 2 standard deviations. Senses and their names come from ${summary.model}.`;
onhashchange = followAddress;
followAddress();
new ResizeObserver(draw).observe($("frame"));
