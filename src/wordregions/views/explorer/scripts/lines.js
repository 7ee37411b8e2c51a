// The concordance: a word's lines as keyword in context, a page at a time.

const PAGE = 100;

// `rows` is worked out again only when the `word` or the `filters` change. The two sets hold rows.
const concordance = { word: undefined, filters: {}, rows: [], ticked: new Set(), unfolded: new Set() };

function refreshRows(entry) {
  const { page, ...filters } = state.lines;
  const isSame = Object.entries(filters).every(([name, value]) => concordance.filters[name] === value);
  if (isSame && concordance.word === corrected(entry)) return;
  const rows = chosenRows(entry, filters);
  Object.assign(concordance, {
    word: corrected(entry),
    filters,
    rows,
    ticked: new Set(),
    unfolded: new Set(),
  });
}

const rowsOnPage = () => concordance.rows.slice(state.lines.page * PAGE, (state.lines.page + 1) * PAGE);

function setLines(changes) {
  update({ lines: { ...state.lines, page: 0, ...changes } });
  $("lines").scrollTop = 0;
}

// The text, with what was searched for, or the collocate, in bold.
function stressed(text) {
  const { search, subset } = state.lines;
  const texts = search.trim() ? [search.trim()] : (subset?.stressed ?? []);
  const sought = texts.map((each) => each.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  if (!sought) return text;
  const pattern = search.trim() ? `(${sought})` : `(?<![a-z])(${sought})(?![a-z])`;
  return text.split(new RegExp(pattern, "iu")).map((part, index) => (index % 2 ? html("b", {}, part) : part));
}

function toggle(set, row) {
  if (!set.delete(row)) set.add(row);
  keepingFocus(renderLines);
}

function lineItem(entry, row) {
  const [before, form, after] = partsOf(entry, row);
  const word = corrected(entry);
  const id = word.labels[row];
  const isUnfolded = concordance.unfolded.has(row);
  const unfold = () => toggle(concordance.unfolded, row);
  const tick = html("input", {
    type: "checkbox",
    class: "stop",
    checked: concordance.ticked.has(row),
    "aria-labelledby": `line-${row}`,
    "data-key": `tick ${row}`,
    onchange: () => toggle(concordance.ticked, row),
  });
  return html(
    "li",
    { class: isUnfolded ? "line unfolded" : "line", "data-row": row },
    tick,
    html("span", { title: senseTitle(senseOf(word, id)) }, senseLabel(entry, id)),
    html(
      "p",
      {
        class: "kwic",
        id: `line-${row}`,
        ...textAttributes(entry),
        onclick: () => getSelection().isCollapsed && unfold(),
      },
      html("span", { class: "before" }, html("span", {}, stressed(before))),
      html("mark", {}, form),
      html("span", { class: "after" }, stressed(after)),
    ),
    button(
      `unfold ${row}`,
      unfold,
      { class: "source quiet stop", "aria-expanded": String(isUnfolded), title: "Whole line and source" },
      isUnfolded ? "Less" : summary.fields.length ? shortSource(entry, row) : "More",
    ),
    isUnfolded && fullSource(entry, row),
  );
}

function renderFilters(entry) {
  const { sense, search, field, value, subset, sort } = state.lines;
  const { record, senses, labels } = corrected(entry);
  const choices = [["", "all senses"], ...senses.map((each) => [each.id, senseTitle(each)])];
  setOptions(
    $("line-sense"),
    labels.includes(NO_SENSE) ? [...choices, [NO_SENSE, "no sense"]] : choices,
    sense,
  );
  setOptions($("line-field"), [["", "nothing"], ...summary.fields.entries()], field);
  setOptions(
    $("line-sort"),
    Object.entries(SORTS).map(([name, { text }]) => [name, text]),
    sort,
  );
  setText($("line-search"), search);
  setText($("line-value"), value);
  $("line-field").parentElement.hidden = !summary.fields.length;
  $("line-value").parentElement.hidden = field === "";
  const values = field === "" ? [] : record.lines.fields[field].values.slice(0, 500);
  put(
    $("line-values"),
    values.map((each) => html("option", { value: legible(each) })),
  );
  const clear = button(
    "clear subset",
    () => setLines({ subset: undefined }),
    { "aria-label": "Remove this filter" },
    "×",
  );
  put(
    $("line-subset"),
    Boolean(subset) &&
      html("span", { class: "chip current" }, html("span", {}, subset.label.map(isolated)), clear),
  );
}

function renderLines() {
  const entry = state.current;
  const { labels, senses } = corrected(entry);
  const isGone = state.lines.sense !== NO_SENSE && !senses.some(({ id }) => id === state.lines.sense);
  if (isGone) state.lines.sense = "";
  refreshRows(entry);
  const { rows, ticked } = concordance;
  const lastPage = Math.max(0, Math.ceil(rows.length / PAGE) - 1);
  const page = (state.lines.page = Math.min(state.lines.page, lastPage));
  const shown = rowsOnPage();

  renderFilters(entry);
  const range = lastPage ? `${number(page * PAGE + 1)}–${number(page * PAGE + shown.length)} of ` : "";
  const among = rows.length < labels.length ? ` (${number(labels.length)} in all)` : "";
  put($("line-count"), range + counted(rows.length, "line") + among);
  $("previous").disabled = page === 0;
  $("next").disabled = page === lastPage;
  $("previous").hidden = $("next").hidden = !lastPage;
  $("download-lines").disabled = $("tick-all").disabled = !rows.length;
  $("tick-all").checked = shown.length > 0 && shown.every((row) => ticked.has(row));
  put(
    $("ticked"),
    ticked.size ? `${counted(ticked.size, "line")} ticked` : "Tick lines to move them to another sense",
  );
  put($("line-mover"), ticked.size > 0 && mover("move lines", entry, () => [...ticked]));
  put(
    $("lines"),
    shown.map((row) => lineItem(entry, row)),
  );
  setTabStop($("lines"));
}

function setUpLines() {
  const chosen = (id) => ($(id).value === "" ? "" : Number($(id).value));
  arrowKeys($("lines"), "li");
  $("line-search").oninput = () => setLines({ search: $("line-search").value });
  $("line-sense").onchange = () => setLines({ sense: chosen("line-sense") });
  $("line-field").onchange = () => setLines({ field: chosen("line-field"), value: "" });
  $("line-value").oninput = () => setLines({ value: $("line-value").value });
  $("line-sort").onchange = () => setLines({ sort: $("line-sort").value });
  $("previous").onclick = () => setLines({ page: state.lines.page - 1 });
  $("next").onclick = () => setLines({ page: state.lines.page + 1 });
  $("download-lines").onclick = () => downloadLines(state.current, concordance.rows);
  $("tick-all").onchange = () => {
    for (const row of rowsOnPage()) concordance.ticked[$("tick-all").checked ? "add" : "delete"](row);
    renderLines();
  };
}
