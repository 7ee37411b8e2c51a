// The address holds all of `state` but the notice, as in #bank,river?view=lines&word=river&sort=left.

let followed; // the address that the page shows now

function address() {
  const { view, current, shown, grouping, measure, lines } = state;
  const options = new URLSearchParams();
  if (view !== "map") options.set("view", view);
  if (current !== shown[0]) options.set("word", current.word);
  for (const [name, usual] of Object.entries(allLines())) {
    if (lines[name] !== usual) options.set(name, lines[name]);
  }
  if (grouping) options.set("grouping", grouping);
  if (measure) options.set("measure", measure);
  const words = shown.length ? shown.map((entry) => entry.word) : state.lacking;
  return `#${words.map(encodeURIComponent).join(",")}${options.size ? `?${options}` : ""}`;
}

// An address that was typed stays as it is until something else is on show.
function writeAddress(replaces) {
  const hasChanged = followed !== undefined && address() !== followed;
  followed = address();
  if (hasChanged) history[replaces ? "replaceState" : "pushState"](null, "", followed);
}

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part; // a typed % stands for itself
  }
}

function linesIn(options) {
  const lines = allLines();
  for (const name of Object.keys(lines)) {
    const given = options.get(name);
    if (given === null) continue;
    if (name !== "sense" && name !== "page") lines[name] = given;
    else if (/^-?\d+$/.test(given)) lines[name] = Number(given);
  }
  return lines;
}

async function followAddress() {
  const [words, query] = location.hash.slice(1).split("?");
  const options = new URLSearchParams(query);
  const typed = words
    .split(",")
    .map(decoded)
    .filter((word) => word.trim());
  const lacking = typed.filter((word) => !lookUp(word));
  const found = typed.map(lookUp).filter(Boolean);
  if (!typed.length) found.push({ entry: commonest.find((entry) => entry.senses > 1) ?? commonest[0] });

  const asked = [...new Set(found.map(({ entry }) => entry))];
  const shown = asked.slice(0, MOST_SHOWN);
  const current = shown.find((entry) => entry.word === options.get("word")) ?? shown[0];
  const view = Object.hasOwn(VIEWS, options.get("view")) ? options.get("view") : "map";
  const [grouping, measure] = [options.get("grouping") ?? "", options.get("measure") ?? ""];
  const notice = lacking.length ? notHeld(lacking) : [];
  if (asked.length > MOST_SHOWN)
    notice.push(` The map holds ${MOST_SHOWN} words at most, so it shows the first.`);
  followed = undefined;
  const changes = { shown, current, lacking, view, lines: linesIn(options), grouping, measure, notice };
  if (!(await update(changes, { replaces: true }))) return;
  const id = found.find(({ entry }) => entry === current)?.id;
  if (current && (id !== undefined || !isNarrow())) revealCard(current, id);
}
