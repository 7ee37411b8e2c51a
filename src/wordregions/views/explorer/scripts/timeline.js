// The timeline: a chart of stacked columns, and its figures as a table. Both open a period's lines.

const rate = (value) => (value >= 100 || !value ? number(Math.round(value)) : value.toFixed(1));
const MEASURES = {
  share: { title: "share of the word's lines", valueOf: (cell) => cell.share, text: percent },
  rate: { title: "times per million words", valueOf: (cell) => cell.perMillion, text: rate },
};

const unsampledText = ({ unsampled }) => `not sampled; the word occurs ${rate(unsampled)} times per million`;

const timelineOf = (entry, title) => recordOf(entry).timelines.find((each) => each.title === title);

// For each period: {label, size, isThin, cells}, with a cell for each sense. A period without lines has no
// cells. If the corpus has the word there all the same, `unsampled` is its frequency per million.
function periodsOf({ title, periods, ids, cells, rates }) {
  return periods.map((label, code) => {
    const own = cells[code].map(([count, share, low, high], place) => {
      return { id: ids[place], count, share, low, high, perMillion: rates && share * rates[code] };
    });
    const size = sum(own, (cell) => cell.count);
    const unsampled = (!size && rates?.[code]) || 0;
    return { by: title, label, size, isThin: size < summary.thin, cells: own, unsampled };
  });
}

const openPeriod = (entry, { by, label }, sense = "") => openLines(entry, { sense, period: label, by });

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
      title: legible(`${period.label}, ${senseTitle(senseOf(entry, cell.id))}: ${text(valueOf(cell))}`),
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
          { class: "tick", onclick: () => period.size && openPeriod(entry, period) },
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
  const { label, size, isThin, cells } = period;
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
      size ? opener("", { class: "link stop" }, isolated(label)) : isolated(label),
    ),
    html("td", {}, isThin && size > 0 && html("span", { class: "tag" }, "thin"), " ", number(size)),
    period.unsampled > 0
      ? html("td", { colspan: ids.length, class: "quiet" }, unsampledText(period))
      : ids.map((_, place) => (cells.length ? figure(cells[place]) : html("td", {}, "–"))),
  );
}

function timelineNote(entry, periods, field, measure) {
  const without = labelsOf(entry).length - sum(periods, ({ size }) => size);
  const isThinned = recordOf(entry).senses.sampled < entry.frequency && periods.some(({ isThin }) => isThin);
  return html(
    "p",
    { class: "quiet" },
    `From ${basisOf(entry)}. `,
    periods.some(({ unsampled }) => unsampled) && "An outline is a period from which no line was sampled. ",
    `Choose a period or a figure to read its lines. A period with under ${summary.thin} lines is thin, and is hatched. `,
    measure === MEASURES.share && "After each share comes its 95% interval. ",
    isThinned && "For more lines, build with a higher --max-occurrences. ",
    without > 0 && [`Left out, for lack of a value for `, isolated(field), `: ${counted(without, "line")}.`],
  );
}

function timelineTable(entry, periods, { field, ids }, measure) {
  const headings = [isolated(field), "Lines", ...ids.map((id) => senseLabel(entry, id))];
  const head = headings.map((heading) => html("th", { scope: "col" }, heading));
  const body = periods.map((period) => timelineRow(entry, period, ids, measure));
  const table = html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, body));
  return html("div", { class: "sideways" }, table);
}

const NO_METADATA =
  "These lines have no metadata to group by, such as a year or a genre. " +
  "It comes from the corpus's columns, or from --metadata or --name-pattern when the senses are built.";

function renderTimeline() {
  const entry = state.current;
  const { timelines } = recordOf(entry);
  $("timeline-tools").hidden = !timelines.length;
  if (!timelines.length) return put($("timeline"), html("p", {}, NO_METADATA));

  const timeline = timelineOf(entry, state.grouping) ?? timelines[0];
  const measures = timeline.rates ? ["share", "rate"] : ["share"];
  const chosen = measures.includes(state.measure) ? state.measure : "share";
  const titles = timelines.map(({ title }) => [title, title]);
  const choices = measures.map((name) => [name, MEASURES[name].title]);
  setOptions($("timeline-field"), titles, timeline.title);
  setOptions($("timeline-measure"), choices, chosen);

  const [periods, measure] = [periodsOf(timeline), MEASURES[chosen]];
  const legend = timeline.ids.map((id) => senseLabel(entry, id));
  put(
    $("timeline"),
    html("h3", {}, "The senses of “", isolated(entry.word), "” by ", isolated(timeline.field)),
    html("p", { class: "legend" }, legend),
    timelineChart(entry, periods, measure),
    timelineNote(entry, periods, timeline.field, measure),
    timelineTable(entry, periods, timeline, measure),
  );
  setTabStop($("timeline"));
}

function setUpTimeline() {
  arrowKeys($("timeline"), "tr");
  $("timeline-field").onchange = () => update({ grouping: $("timeline-field").value });
  $("timeline-measure").onchange = () => update({ measure: $("timeline-measure").value });
  new ResizeObserver(() => $("timeline-tools").clientWidth && keepingFocus(renderTimeline)).observe(
    $("timeline-tools"),
  );
}
