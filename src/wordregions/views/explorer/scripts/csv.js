// Download lines as CSV, by the rules of views/tables.py, so that a spreadsheet shows text as text.

// A control character becomes its picture, such as ␀. Text that would be computed gets a leading apostrophe.
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = value.replace(/[\0-\b\v\f\x0e-\x1f]/g, (control) =>
    String.fromCharCode(0x2400 + control.charCodeAt(0)),
  );
  const isFormula = /^([\t\r]|\s*[=+\-@])/.test(text) && !/^-\d+(\.\d+)?$/.test(text);
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

const OWN_COLUMNS = ["id", "word", "sense", "sense_name", "confidence", "left", "form", "right"];

function downloadLines(entry, rows) {
  const heading = [
    ...OWN_COLUMNS,
    ...fieldsOf(entry).map(({ name }) => (OWN_COLUMNS.includes(name) ? `meta_${name}` : name)),
  ];
  const table = rows.map((row) => {
    const id = labelsOf(entry)[row];
    const sense = [id, senseOf(entry, id)?.name, confidenceOf(entry, row)];
    return [recordOf(entry).lines.id[row], entry.word, ...sense, ...partsOf(entry, row), ...sourceOf(entry, row)];
  });
  const text = [heading, ...table].map((cells) => `${cells.map(csvCell).join(",")}\r\n`);
  download(`${fileName(entry.word)}-lines.csv`, "text/csv", ["\ufeff", ...text]); // Excel needs the BOM
}
