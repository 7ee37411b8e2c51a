// The timeline: a chart of stacked columns, and its figures as a table. Both open a period's lines.

const timelineChoice = { grouping: 0, measure: "share" };

const rate = (value) => (value >= 100 || !value ? number(Math.round(value)) : value.toFixed(1));
const MEASURES = {
  share: { title: "share of the word's lines", valueOf: (cell) => cell.share, text: percent },
  rate: { title: "times per million words", valueOf: (cell) => cell.perMillion, text: rate },
};

const unsampledText = ({ unsampled }) => `not sampled; the word occurs ${rate(unsampled)} times per million`;

function openPeriod(entry, { label, rows }, sense = "") {
  openLines(entry, {
    sense,
    subset: { label: [summary.groupings[timelineChoice.grouping].field, ": ", label], rows },
  });
}

// The least of 1, 2, 3, 4, 6, 8, 10, 20… that is not under `value`.
function roundTop(value) {
  const power = 10 ** Math.floor(Math.log10(value || 1));
  return power * [1, 2, 3, 4, 6, 8, 10].find((step) => step * power >= value - 1e-9);
}

// The chart is for the pointer. The table has the same for the keyboard and for screen readers.
function timelineChart(entry, periods, { valueOf, text }) {
  const blank = ({ unsampled }) => unsampled && valueOf({ share: 1, perMillion: unsampled });
  const top = roundTop(Math.max(...periods.map((period) => sum(period.cells, valueOf) + blank(period))));
  const blankPiece = (period) =>
    period.unsampled > 0 &&
    html("div", {
      class: "unsampled",
      style: `height:${(100 * blank(period)) / top}%`,
      title: legible(`${period.label}: ${unsampledText(period)}`),
    });
  const piece = (period, cell) =>
    html("div", {
      class: "piece",
      style: `${colourStyle(entry, cell.id)};height:${(100 * valueOf(cell)) / top}%`,
      title: legible(
        `${period.label}, ${senseTitle(senseOf(corrected(entry), cell.id))}: ${text(valueOf(cell))}`,
      ),
      onclick: () => openPeriod(entry, period, cell.id),
    });
  const room = ($("timeline").clientWidth - 50) / periods.length; // pixels for each column
  const isTight = 7 * Math.max(...periods.map(({ label }) => label.length)) > room;
  const isLabelled = (place) => place % Math.ceil(15 / room) === 0;
  const column = (period, place) =>
    html(
      "div",
      { class: period.isThin ? "column thin" : "column" },
      html(
        "div",
        { class: "stack" },
        period.cells.map((cell) => piece(period, cell)),
        blankPiece(period),
      ),
      isLabelled(place) &&
        html(
          "div",
          { class: "tick", onclick: () => period.rows.length && openPeriod(entry, period) },
          isolated(period.label),
        ),
    );
  return html(
    "div",
    { class: isTight ? "chart tight" : "chart", "aria-hidden": true },
    html(
      "div",
      { class: "axis" },
      [top, top / 2, 0].map((value) => html("span", {}, text(value).replace(/\.0$/, ""))),
    ),
    periods.map(column),
  );
}

function timelineRow(entry, period, ids, { valueOf, text }) {
  const { label, rows, isThin, cells } = period;
  const opener = (id, attributes, ...children) =>
    button(`period ${label} ${id}`, () => openPeriod(entry, period, id), attributes, ...children);
  const figure = (cell) => {
    const range = [cell.low, cell.high].map((share) => Math.round(100 * share)).join("–");
    const parts = [text(valueOf(cell)), valueOf === MEASURES.share.valueOf && quiet(" ", range)];
    return html(
      "td",
      {},
      cell.count ? opener(cell.id, { class: "link stop", title: counted(cell.count, "line") }, parts) : parts,
    );
  };
  return html(
    "tr",
    { class: isThin && "thin" },
    html(
      "th",
      { scope: "row" },
      rows.length ? opener("", { class: "link stop" }, isolated(label)) : isolated(label),
    ),
    html(
      "td",
      {},
      isThin && rows.length > 0 && html("span", { class: "tag" }, "thin"),
      " ",
      number(rows.length),
    ),
    period.unsampled > 0
      ? html("td", { colspan: ids.length, class: "quiet" }, unsampledText(period))
      : ids.map((_, place) => (cells.length ? figure(cells[place]) : html("td", {}, "–"))),
  );
}

function timelineNote(entry, periods, field) {
  const without = corrected(entry).labels.length - sum(periods, ({ rows }) => rows.length);
  const isThinned = recordOf(entry).sampled < entry.frequency && periods.some(({ isThin }) => isThin);
  return html(
    "p",
    { class: "quiet" },
    `From ${basisOf(entry)}. `,
    periods.some(({ unsampled }) => unsampled) && "An outline is a period from which no line was sampled. ",
    `Choose a period or a figure to read its lines. A period with under ${summary.thin} lines is thin, and is hatched. `,
    timelineChoice.measure === "share" && "After each share comes its 95% interval. ",
    isThinned && "For more lines, build with a higher --max-occurrences. ",
    without > 0 && [`Left out, for lack of a value for `, isolated(field), `: ${counted(without, "line")}.`],
  );
}

function renderTimeline() {
  const entry = state.current;
  const { record, senses, labels } = corrected(entry);
  $("timeline-tools").hidden = !summary.groupings.length;
  if (!summary.groupings.length) {
    return put(
      $("timeline"),
      html(
        "p",
        {},
        "These lines have no metadata to group by, such as a year or a genre. " +
          "It comes from the corpus's columns, or from --metadata or --name-pattern when the senses are built.",
      ),
    );
  }
  const { grouping } = timelineChoice;
  const measures = record.timelines[grouping].rates ? ["share", "rate"] : ["share"];
  if (!measures.includes(timelineChoice.measure)) timelineChoice.measure = "share";
  setOptions(
    $("timeline-field"),
    summary.groupings.map(({ title }, place) => [place, title]),
    grouping,
  );
  setOptions(
    $("timeline-measure"),
    measures.map((name) => [name, MEASURES[name].title]),
    timelineChoice.measure,
  );

  const { field } = summary.groupings[grouping];
  const ids = [...senses.map(({ id }) => id), ...(labels.includes(NO_SENSE) ? [NO_SENSE] : [])];
  const periods = sharesOf(entry, grouping, ids);
  const measure = MEASURES[timelineChoice.measure];
  const headings = [isolated(field), "Lines", ...ids.map((id) => senseLabel(entry, id))];
  put(
    $("timeline"),
    html(
      "p",
      { class: "legend" },
      ids.map((id) => senseLabel(entry, id)),
    ),
    timelineChart(entry, periods, measure),
    timelineNote(entry, periods, field),
    html(
      "div",
      { class: "sideways" },
      html(
        "table",
        {},
        html(
          "thead",
          {},
          html(
            "tr",
            {},
            headings.map((heading) => html("th", { scope: "col" }, heading)),
          ),
        ),
        html(
          "tbody",
          {},
          periods.map((period) => timelineRow(entry, period, ids, measure)),
        ),
      ),
    ),
  );
  setTabStop($("timeline"));
}

function setUpTimeline() {
  arrowKeys($("timeline"), "tr");
  $("timeline-field").onchange = $("timeline-measure").onchange = () => {
    Object.assign(timelineChoice, {
      grouping: Number($("timeline-field").value),
      measure: $("timeline-measure").value,
    });
    renderTimeline();
  };
}
