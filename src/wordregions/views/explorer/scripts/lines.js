// The concordance: a word's lines as keyword in context, a page at a time.

const PAGE = 100;

// `rows` is worked out again only when the word's `senses` or the `filters` change. `unfolded` holds rows.
const concordance = { senses: undefined, filters: {}, rows: [], unfolded: new Set() };

function refreshRows(entry) {
  const { page: _page, ...filters } = state.lines;
  const { senses } = recordOf(entry);
  const isSame = Object.entries(filters).every(([name, value]) => concordance.filters[name] === value);
  if (isSame && concordance.senses === senses) return;
  const rows = sortsOf(entry)[filters.sort].sort(chosenRows(entry, filters));
  Object.assign(concordance, { senses, filters, rows, unfolded: new Set() });
}

const rowsOnPage = () => concordance.rows.slice(state.lines.page * PAGE, (state.lines.page + 1) * PAGE);

function setLines(changes, how) {
  update({ lines: { ...state.lines, page: 0, ...changes } }, how);
  $("lines").scrollTop = 0;
}

// The text, with what was searched for, or the collocate, in bold.
function stressed(text) {
  const { search, near } = state.lines;
  const texts = search.trim() ? [search.trim()] : near ? companyOf(state.current, near).forms : [];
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
  const id = labelsOf(entry)[row];
  const isUnfolded = concordance.unfolded.has(row);
  const unfold = () => toggle(concordance.unfolded, row);
  return html(
    "li",
    { class: isUnfolded ? "line unfolded" : "line", "data-row": row },
    html(
      "span",
      { class: "start", title: senseTitle(senseOf(entry, id)) },
      additions.toLine(entry, row),
      senseLabel(entry, id),
    ),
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
      isUnfolded ? "Less" : fieldsOf(entry).length ? shortSource(entry, row) : "More",
    ),
    isUnfolded && fullSource(entry, row),
  );
}

// The collocate or the period whose lines these are.
function subsetChip(entry) {
  const { near, period, by } = state.lines;
  if (!near && !period) return false;
  const label = near ? ["near ", near] : [timelineOf(entry, by)?.field ?? by, ": ", period];
  const clear = () => setLines({ near: "", period: "", by: "" });
  return html(
    "span",
    { class: "chip current" },
    html("span", {}, label.map(isolated)),
    button("clear subset", clear, { "aria-label": "Remove this filter" }, "×"),
  );
}

function renderFilters(entry) {
  const { sense, search, field, value, sort } = state.lines;
  const names = fieldsOf(entry).map(({ name }) => [name, name]);
  const senses = sensesOf(entry).map((each) => [each.id, senseTitle(each)]);
  if (labelsOf(entry).includes(NO_SENSE)) senses.push([NO_SENSE, "no sense"]);
  setOptions($("line-sense"), [["", "all senses"], ...senses], sense);
  setOptions($("line-field"), [["", "nothing"], ...names], field);
  setOptions(
    $("line-sort"),
    Object.entries(sortsOf(entry)).map(([name, { text }]) => [name, text]),
    sort,
  );
  setText($("line-search"), search);
  setText($("line-value"), value);
  $("line-field").parentElement.hidden = !names.length;
  $("line-value").parentElement.hidden = field === "";
  $("line-value").placeholder = fieldNamed(entry, field)?.readings.length ? "or a range: 1900..1949" : "";
  const values = fieldNamed(entry, field)?.values.slice(0, 500) ?? [];
  put(
    $("line-values"),
    values.map((each) => html("option", { value: legible(each) })),
  );
  put($("line-subset"), subsetChip(entry));
}

// An address, or a correction, can leave a choice that the word does not have.
function dropImpossibleChoices(entry) {
  const { sense, field, sort } = state.lines;
  if (!senseOf(entry, sense) && !labelsOf(entry).includes(sense)) state.lines.sense = "";
  if (!fieldNamed(entry, field)) state.lines.field = "";
  if (!Object.hasOwn(sortsOf(entry), sort)) state.lines.sort = allLines().sort;
}

function countText(entry, lastPage) {
  const [{ rows }, { page, field, value }, all] = [concordance, state.lines, labelsOf(entry).length];
  if (field !== "" && isAmbiguous(fieldNamed(entry, field), value.trim()))
    return "These values can be read in two ways, so it is not known which lie in this range.";
  const range = lastPage ? `${number(page * PAGE + 1)}–${number(page * PAGE + rowsOnPage().length)} of ` : "";
  return range + counted(rows.length, "line") + (rows.length < all ? ` (${number(all)} in all)` : "");
}

function renderLines() {
  const entry = state.current;
  dropImpossibleChoices(entry);
  refreshRows(entry);
  const lastPage = Math.max(0, Math.ceil(concordance.rows.length / PAGE) - 1);
  state.lines.page = clamp(state.lines.page, 0, lastPage);

  renderFilters(entry);
  put($("line-count"), countText(entry, lastPage));
  $("previous").disabled = state.lines.page === 0;
  $("next").disabled = state.lines.page === lastPage;
  $("previous").hidden = $("next").hidden = !lastPage;
  $("download-lines").disabled = !concordance.rows.length;
  put($("line-tools"), additions.aboveLines(entry));
  $("line-tools").hidden = !$("line-tools").children.length;
  put(
    $("lines"),
    rowsOnPage().map((row) => lineItem(entry, row)),
  );
  setTabStop($("lines"));
}

function setUpLines() {
  const typed = { replaces: true }; // Back does not go through a text letter by letter
  const chosenSense = () => ($("line-sense").value === "" ? "" : Number($("line-sense").value));
  arrowKeys($("lines"), "li");
  $("line-search").oninput = () => setLines({ search: $("line-search").value }, typed);
  $("line-sense").onchange = () => setLines({ sense: chosenSense() });
  $("line-field").onchange = () => setLines({ field: $("line-field").value, value: "" });
  $("line-value").oninput = () => setLines({ value: $("line-value").value }, typed);
  $("line-sort").onchange = () => setLines({ sort: $("line-sort").value });
  $("previous").onclick = () => setLines({ page: state.lines.page - 1 });
  $("next").onclick = () => setLines({ page: state.lines.page + 1 });
  $("download-lines").onclick = () => downloadLines(state.current, concordance.rows);
}
