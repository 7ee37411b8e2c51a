// Each sense's collocates. They are scored here as in analysis/collocates.py, so that they follow the corrections.

// {collocate, rows, score}, best first. `rows` are the word's lines that have it, and `count` is of the sense's.
function collocatesOf(entry, id) {
  const { record, labels } = corrected(entry);
  const size = labels.filter((label) => label === id).length;
  const scored = record.collocates.flatMap(([collocate, rows, expected, forms]) => {
    const own = rows.filter((row) => labels[row] === id);
    const score = 14 + Math.log2((2 * own.length) / (size + expected));
    return hasDifferent(entry, own, summary.collocates.fewest)
      ? { collocate, rows, forms, count: own.length, score }
      : [];
  });
  return scored
    .sort((a, b) => b.score - a.score || (a.collocate < b.collocate ? -1 : 1))
    .slice(0, summary.collocates.top);
}

function collocateRow(entry, id, { collocate, rows, forms, count, score }) {
  const open = () =>
    openLines(entry, { sense: id, subset: { label: ["near ", collocate], rows, stressed: forms } });
  return html(
    "tr",
    {},
    html(
      "th",
      { scope: "row" },
      button(`collocate ${id} ${collocate}`, open, { class: "link stop" }, isolated(collocate)),
    ),
    html("td", {}, number(count)),
    html("td", {}, score.toFixed(1)),
  );
}

function collocateTable(entry, { id }) {
  const found = collocatesOf(entry, id);
  const headings = ["Collocate", "Lines", "logDice"].map((text) => html("th", { scope: "col" }, text));
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, headings)),
    html(
      "tbody",
      {},
      found.map((each) => collocateRow(entry, id, each)),
    ),
  );
  arrowKeys(table, "tr");
  setTabStop(table);
  return html(
    "section",
    { style: colourStyle(entry, id), "data-sense": `${entry.word}#${id}` },
    html("h3", {}, senseLabel(entry, id)),
    found.length ? table : html("p", { class: "quiet" }, "No word recurs near it."),
  );
}

function renderCollocates() {
  const entry = state.current;
  put(
    $("collocates-note"),
    `Words within ${summary.collocates.window} words of “`,
    isolated(entry.word),
    `”, in ${basisOf(entry)}`,
    ", with those that best mark a sense first. Choose one to read its lines.",
  );
  put(
    $("collocates"),
    corrected(entry).senses.map((sense) => collocateTable(entry, sense)),
  );
}
