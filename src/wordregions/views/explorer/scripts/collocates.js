// Each sense's collocates.

// The word's lines that have a collocate, whatever their sense, and the forms in which they have it.
function companyOf(entry, collocate) {
  const [, rows = [], forms = []] =
    recordOf(entry).collocates.company.find(([each]) => each === collocate) ?? [];
  return { rows, forms };
}

function collocateRow(entry, id, [collocate, count, score]) {
  const open = () => openLines(entry, { sense: id, near: collocate });
  return html(
    "tr",
    {},
    html(
      "th",
      { scope: "row" },
      button(`collocate ${id} ${collocate}`, open, { class: "link stop" }, isolated(collocate)),
    ),
    html("td", {}, number(count)),
    html("td", {}, score),
  );
}

function collocateTable(entry, { id }, found) {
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
    `Words within ${summary.window} words of “`,
    isolated(entry.word),
    `”, in ${basisOf(entry)}`,
    ", with those that best mark a sense first. Choose one to read its lines.",
  );
  put(
    $("collocates"),
    sensesOf(entry).map((sense, place) =>
      collocateTable(entry, sense, recordOf(entry).collocates.best[place]),
    ),
  );
}
