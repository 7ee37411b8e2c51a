// Name each sense on the map, where the name covers little, with a line to one of the sense's own dots.

const LABEL_HEIGHT = 17;
const DISTANCES = [16, 32, 50, 72, 100]; // from that dot, in pixels
const DIRECTIONS = 12;

function isInFrame({ x, y }, [width, height] = frameSize()) {
  return x >= 0 && x <= width && y >= 0 && y <= height;
}

// The sense's visible dot that is nearest to its middle.
function anchorOf({ dots, centre: [x, y] }, size) {
  const visible = (dots.length ? dots : [{ x, y }]).filter((dot) => isInFrame(dot, size));
  return visible.length ? least(visible, (dot) => distance(dot, { x, y })) : undefined;
}

// Among other words' senses, a name that lacks its word gets it in front.
function labelText({ entry, id }, isCrowded) {
  const { name } = senseOf(entry, id);
  const text = shortName(name, isCrowded ? 1 : 2);
  if (!text) return `${entry.word}#${id}`;
  return state.shown.length === 1 || bare(text).includes(entry.bare) ? text : `${entry.word}: ${text}`;
}

// Boxes around the anchor, as their middles and half their sides.
function candidates(anchor, width, [frameWidth, frameHeight]) {
  const [across, up] = [width / 2 + 3, LABEL_HEIGHT / 2];
  return DISTANCES.flatMap((gap) =>
    Array.from({ length: DIRECTIONS }, (_, turn) => {
      const angle = (2 * Math.PI * turn) / DIRECTIONS;
      const x = clamp(anchor.x + Math.sin(angle) * (gap + across), across, frameWidth - across);
      const y = clamp(anchor.y - Math.cos(angle) * (gap + up), up, frameHeight - up);
      return { x, y, across, up };
    }),
  );
}

const touches = (box, { x, y, across = 3, up = 3 }) =>
  Math.abs(box.x - x) < box.across + across && Math.abs(box.y - y) < box.up + up;

const nearestEdge = (box, { x, y }) => ({
  x: clamp(x, box.x - box.across, box.x + box.across),
  y: clamp(y, box.y - box.up, box.y + box.up),
});

// The largest senses choose first. A name that finds no room is left out until the map is zoomed.
function drawLabels(groups) {
  const size = frameSize();
  const isCrowded = groups.length > (size[0] * size[1]) / 40_000;
  const labels = groups
    .sort((a, b) => b.dots.length - a.dots.length)
    .map((group) => ({
      group,
      anchor: anchorOf(group, size),
      text: svg("text", {}, labelText(group, isCrowded)),
    }))
    .filter(({ anchor }) => anchor);
  $("plot").append(...labels.map(({ text }) => text));
  const widths = labels.map(({ text }) => text.getComputedTextLength());
  const taken = [{ x: size[0], y: 0, across: $("zoom").offsetWidth + 6, up: $("zoom").offsetHeight + 6 }];

  labels.forEach(({ group: { entry, id }, anchor, text }, index) => {
    const covered = (box, things) => sum(things, (each) => touches(box, each));
    const cost = (box) =>
      1000 * covered(box, taken) +
      Math.min(4 * covered(box, map.dots), 200) +
      distance(nearestEdge(box, anchor), anchor);
    const box = least(candidates(anchor, widths[index], size), cost);
    if (covered(box, taken)) {
      text.remove();
      return;
    }
    taken.push(box);
    text.setAttribute("x", box.x);
    text.setAttribute("y", box.y);
    const edge = nearestEdge(box, anchor);
    $("plot").append(
      svg(
        "g",
        { class: "label", style: colourStyle(entry, id), "data-sense": `${entry.word}#${id}` },
        svg("line", { x1: anchor.x, y1: anchor.y, x2: edge.x, y2: edge.y }),
        text,
      ),
    );
  });
}
