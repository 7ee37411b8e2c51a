// Which of a word's lines are shown.

const fieldNamed = (entry, name) => fieldsOf(entry).find((field) => field.name === name);

function searchable(entry) {
  const { lines } = recordOf(entry);
  lines.searchable ??= rowsOf(entry).map((row) => bare(partsOf(entry, row).join("")));
  return lines.searchable;
}

// For `1900..1949`, in which either end may be left out: whether each of a field's values lies in it, in
// each of the ways that they can be read. There are none if `typed` is no range.
function inRange({ kind, readings }, typed) {
  const [first, last] = typed.split("..").map((end) => end.trim());
  if (last === undefined || !(first || last)) return [];
  // ISO dates sort as text does, and `..1949` takes in all of that year.
  const holdsDay = (day) => first <= day && day.slice(0, last.length) <= last;
  const holdsNumber = (value) => Number(first || -Infinity) <= value && value <= Number(last || Infinity);
  const holds = kind === "date" ? holdsDay : holdsNumber;
  return readings.map((values) => values.map((value) => value !== null && holds(value)));
}

function isAmbiguous(field, typed) {
  const [one, other] = inRange(field, typed);
  return Boolean(other) && !areSame(one, other);
}

// Whether each of a field's values passes: the one that is typed, or else those in its range or that hold it.
function passingValues(field, typed) {
  const [key, keys] = [bare(typed), field.values.map(bare)];
  if (keys.includes(key)) return keys.map((each) => each === key);
  if (isAmbiguous(field, typed)) return [];
  return inRange(field, typed)[0] ?? keys.map((each) => each.includes(key));
}

function rowsInPeriod(entry, by, period) {
  const timeline = timelineOf(entry, by);
  return rowsOf(entry).filter((row) => timeline?.periods[timeline.codes[row]] === period);
}

function chosenRows(entry, { sense, search, field, value, near, period, by }) {
  let rows = near ? companyOf(entry, near).rows : period ? rowsInPeriod(entry, by, period) : rowsOf(entry);
  if (sense !== "") rows = rows.filter((row) => labelsOf(entry)[row] === sense);
  if (field !== "" && value.trim()) {
    const chosen = fieldNamed(entry, field);
    const passes = passingValues(chosen, value.trim());
    rows = rows.filter((row) => passes[chosen.codes[row]]);
  }
  if (search.trim()) {
    const [texts, key] = [searchable(entry), bare(search)];
    rows = rows.filter((row) => texts[row].includes(key));
  }
  return rows;
}
