// The word's dictionary entry, as `wordregions entry` writes it.

const ENTRY_FORMATS = [
  { title: "Markdown", format: "markdown", ending: ".md" },
  { title: "DMLex, as JSON", format: "dmlex", ending: ".json" },
  { title: "DMLex, as XML", format: "dmlex", ending: ".xml" },
  { title: "TEI Lex-0", format: "tei", ending: ".xml" },
];

function citation(entry, [before, form, after, source, date]) {
  const cited = [source, date].filter(Boolean).join(", ");
  const line = sentence("p", entry, [before, form, after]);
  return html("blockquote", {}, line, Boolean(cited) && quiet(isolated(cited)));
}

function entrySense(entry, sense) {
  const { id, pos, label, frequency, first } = sense;
  const listed = (heading, items) =>
    items.length > 0 && html("p", {}, quiet(`${heading} `), isolated(items.join(", ")));
  return html(
    "li",
    {},
    html("h3", {}, isolated(sense.definition || sense.name)),
    html(
      "p",
      { class: "quiet" },
      dotted([pos, label, frequency, first && `first attested in ${first}`, `#${id}`]),
    ),
    listed("Patterns", sense.patterns),
    listed("Collocates", sense.collocates),
    sense.examples.map((each) => citation(entry, each)),
    sensesBelow(entry, id),
  );
}

function sensesBelow(entry, parent) {
  const senses = recordOf(entry).entry.senses.filter((sense) => sense.parent === parent);
  const items = senses.map((sense) => entrySense(entry, sense));
  return items.length > 0 && html("ol", {}, items);
}

function renderEntry() {
  const { headword, basis } = recordOf(state.current).entry;
  put(
    $("entry"),
    html("h2", {}, isolated(headword)),
    html("p", { class: "quiet" }, basis),
    sensesBelow(state.current, null),
  );
}

async function downloadEntry() {
  const [{ word }, { format, ending }] = [state.current, ENTRY_FORMATS[$("entry-format").value]];
  const response = await inTurn(() => request("entry", Object.entries({ word, format, ending })));
  download(fileName(word) + ending, "application/octet-stream", [await response.blob()]);
}

function setUpEntry() {
  setOptions(
    $("entry-format"),
    ENTRY_FORMATS.map(({ title }, place) => [place, title]),
  );
  $("download-entry").onclick = ({ detail }) => detail > 1 || downloadEntry().catch(complain);
}
