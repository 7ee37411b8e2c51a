// One line of the corpus: its text, and where it comes from.

const textAttributes = (entry) => ({ lang: summary.language, dir: recordOf(entry).lines.direction });

function partsOf(entry, row) {
  const { before, form, after } = recordOf(entry).lines;
  return [before[row], form[row], after[row]];
}

const sentence = (tag, entry, [before, form, after]) =>
  html(tag, { class: "sentence", ...textAttributes(entry) }, before, html("mark", {}, form), after);

// The metadata, then `document`.
const fieldsOf = (entry) => recordOf(entry).lines.fields;

// A line's value for each field. A missing one is "".
const sourceOf = (entry, row) => fieldsOf(entry).map(({ values, codes }) => values[codes[row]]);

// The texts that are not empty, with dots between them.
const dotted = (texts) => texts.filter(Boolean).map((text, place) => [place ? " · " : "", isolated(text)]);

const shortSource = (entry, row) => dotted(sourceOf(entry, row));

function fullSource(entry, row) {
  const confidence = confidenceOf(entry, row);
  const facts = [
    ...sourceOf(entry, row).map((value, field) => [fieldsOf(entry)[field].name, value]),
    ["confidence", confidence === null ? "" : percent(confidence)],
    ["id", recordOf(entry).lines.id[row]],
  ];
  const fact = ([name, value]) =>
    html("span", { class: "fact" }, quiet(isolated(name), " "), isolated(value), " ");
  return html("p", { class: "facts" }, facts.filter(([, value]) => value).map(fact));
}

// A sense's mark, id and name.
const senseLabel = (entry, id) =>
  html(
    "span",
    { class: "sense-label", style: colourStyle(entry, id) },
    shapeIcon(entry),
    id === NO_SENSE ? "no sense" : [`#${id} `, isolated(senseOf(entry, id).name)],
  );
