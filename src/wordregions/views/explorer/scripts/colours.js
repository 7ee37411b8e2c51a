// A colour stands for a sense, and a shape for a word. Both last for as long as the word is on show.

const COLOURS = [
  "#0072B2",
  "#D55E00",
  "#009E73",
  "#CC79A7",
  "#E69F00",
  "#56B4E9",
  "#6A3D9A",
  "#8C564B",
  "#9A9A00",
  "#E7298A",
  "#1B4F4A",
  "#A50F15",
  "#00A5B5",
  "#3F51B5",
  "#7CB342",
  "#333333",
  "#B07AE0",
  "#F4845F",
];
const GREY = "#98A1AB";
const SHAPES = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0", // circle
  "M-3.5 -3.5h7v7h-7z", // square
  "M0 -5L5 4H-5z", // triangle
  "M0 -5L5 0L0 5L-5 0z", // diamond
  "M-1.5 -5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z", // plus
  "M0 5L5 -4H-5z", // triangle, point down
  "M-4.5 -4.5L4.5 4.5V-4.5L-4.5 4.5z", // bow tie
  "M-5 -2h10v4h-10z", // bar
];

const looks = new Map(); // for each entry on show: {shape, colours}, with the colours by sense id

function leastUsed(choices, used) {
  const uses = choices.map((choice) => used.filter((each) => each === choice).length);
  return choices[uses.indexOf(Math.min(...uses))];
}

function assignLooks() {
  for (const entry of looks.keys()) if (!state.shown.includes(entry)) looks.delete(entry);
  for (const entry of state.shown) {
    const shapes = [...looks.values()].map((look) => look.shape);
    if (!looks.has(entry)) looks.set(entry, { shape: leastUsed(SHAPES, shapes), colours: new Map() });
    const { colours } = looks.get(entry);
    for (const { id } of sensesOf(entry)) {
      const used = [...looks.values()].flatMap((look) => [...look.colours.values()]);
      if (!colours.has(id)) colours.set(id, leastUsed(COLOURS, used));
    }
  }
}

const colourStyle = (entry, id) => `--colour:${looks.get(entry).colours.get(id) ?? GREY}`;

const shapeIcon = (entry) =>
  svg(
    "svg",
    { class: "icon", viewBox: "-6 -6 12 12", "aria-hidden": true },
    svg("path", { d: looks.get(entry).shape }),
  );
