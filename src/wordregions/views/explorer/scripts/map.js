// Draw the map: a dot for each line, and an ellipse and a label for each sense.

const MARGIN = 24; // pixels

const map = {
  lines: [], // these two are the parts of the records whose plane this is
  senses: [],
  plane: [], // for each word, its dots as [x, y]
  zoom: 1,
  shift: [0, 0], // pixels
  dots: [], // as drawn, by sense and then from left to right: {entry, row, id, x, y}
};

const frameSize = () => [$("frame").clientWidth, $("frame").clientHeight];

// A correction can change which lines are drawn. It keeps the zoom, and the line that is being read.
function placeWords() {
  const records = state.shown.map(recordOf);
  const [lines, senses] = [records.map((each) => each.lines), records.map((each) => each.senses)];
  if (!areSame(lines, map.lines)) {
    Object.assign(map, { lines, zoom: 1, shift: [0, 0] });
    reading = undefined;
  }
  if (areSame(senses, map.senses)) return;
  const sketches = senses.map(({ dots, coordinates }, i) => ({ dots, coordinates, basis: lines[i].basis }));
  Object.assign(map, { senses, plane: principalPlane(sketches) });
}

// A word's dots by sense: {entry, id, members, outline}. Lines of no sense have no outline.
function groupsOf(entry, place) {
  const [senses, labels] = [sensesOf(entry), labelsOf(entry)];
  const dots = recordOf(entry).senses.dots.map((row, index) => ({ row, point: map.plane[place][index] }));
  return [...senses.map(({ id }) => id), NO_SENSE].flatMap((id) => {
    const members = dots.filter(({ row }) => labels[row] === id).sort((a, b) => a.point[0] - b.point[0]);
    if (!members.length && (dots.length || id === NO_SENSE)) return [];
    const points = members.length ? members.map(({ point }) => point) : map.plane[place];
    return { entry, id, members, outline: id === NO_SENSE ? undefined : ellipse(points) };
  });
}

// The scale at which everything fits the frame, times the zoom; and the function from a point to its pixel.
function projection(groups) {
  const outlines = groups.flatMap(({ outline }) => outline ?? []);
  const corners = outlines.flatMap(({ x, y, reach }) =>
    [-1, 1].map((side) => [x + side * reach[0], y + side * reach[1]]),
  );
  const all = [...map.plane.flat(), ...corners];
  const [low, high] = [Math.min, Math.max].map((end) =>
    [0, 1].map((i) => end(...all.map((point) => point[i]))),
  );
  const size = frameSize();
  const fits = size.map((pixels, i) => Math.max(pixels - 2 * MARGIN, 1) / Math.max(high[i] - low[i], 1e-3));
  const scale = Math.min(...fits) * map.zoom;
  const pixel = (point) =>
    point.map((x, i) => size[i] / 2 + (x - (low[i] + high[i]) / 2) * scale + map.shift[i]);
  return { scale, pixel };
}

function drawGroup({ entry, id, outline, dots, centre }, scale) {
  const region =
    outline &&
    svg("ellipse", {
      class: "region",
      rx: Math.max(outline.rx * scale, 7),
      ry: Math.max(outline.ry * scale, 7),
      transform: `translate(${centre}) rotate(${outline.angle})`,
    });
  const d = looks.get(entry).shape;
  return svg(
    "g",
    { style: colourStyle(entry, id), "data-sense": `${entry.word}#${id}` },
    region ?? false,
    dots.map(({ x, y, row }) =>
      svg("path", { class: "point", d, transform: `translate(${x} ${y})`, "data-row": row }),
    ),
  );
}

function drawMap() {
  placeWords();
  const groups = state.shown.flatMap(groupsOf);
  const { scale, pixel } = projection(groups);
  for (const group of groups) {
    const { entry, id, members, outline } = group;
    group.centre = outline && pixel([outline.x, outline.y]);
    group.dots = members.map(({ row, point }) => {
      const [x, y] = pixel(point);
      return { entry, row, id, x, y };
    });
  }
  map.dots = groups.flatMap((group) => group.dots);
  put(
    $("plot"),
    groups.map((group) => drawGroup(group, scale)),
    svg("circle", { id: "cursor", r: 8 }),
  );
  drawLabels(groups.filter((group) => group.outline));
  $("plot").classList.toggle("zoomed", map.zoom > 1);
  markDot();
}

function keyText() {
  const drawn = sum(state.shown, (entry) => recordOf(entry).senses.dots.length);
  const all = sum(state.shown, (entry) => recordOf(entry).lines.id.length);
  return (
    `Each dot is a line${drawn < all ? ` (${number(drawn)} of ${number(all)} are drawn)` : ""}, and lines with like meanings lie close. ` +
    "Point at a dot or tap it to read it, or move with the arrow keys; + and − zoom. " +
    `Senses and their names come from ${summary.model}.`
  );
}

function renderMap() {
  $("frame").hidden = !summary.hasMap;
  if (!summary.hasMap)
    return put($("key"), "This folder's format keeps no places for its lines, so there is no map.");
  drawMap();
  renderReader();
  put($("key"), keyText());
}

// Fade all senses but the one with this key.
function stressSense(key) {
  for (const group of $("plot").querySelectorAll("[data-sense]")) {
    group.classList.toggle("faint", key !== undefined && group.dataset.sense !== key);
  }
}
