// Move about the map with a pointer, a finger or the keyboard.

const POINTER_REACH = 24; // pixels within which the nearest dot is taken
const MOST_ZOOM = 200;

function placeOf({ clientX, clientY }) {
  const { left, top } = $("plot").getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

function nearestDot(place) {
  const near = map.dots.filter((dot) => distance(dot, place) <= POINTER_REACH);
  return near.length ? least(near, (dot) => distance(dot, place)) : undefined;
}

// The map cannot be pushed out of its frame.
function shiftTo(shift) {
  const room = frameSize().map((pixels) => (pixels / 2) * (map.zoom > 1 ? map.zoom : 0));
  map.shift = shift.map((pixels, i) => clamp(pixels, -room[i], room[i]));
  drawMap();
}

// `place` stays where it is: by default the dot being read, or else the middle.
function zoomBy(factor, place = dotBeingRead()) {
  const [width, height] = frameSize();
  const fixed = place ? [place.x - width / 2, place.y - height / 2] : [0, 0];
  const before = map.zoom;
  map.zoom = clamp(before * factor, 1, MOST_ZOOM);
  shiftTo(map.shift.map((pixels, i) => fixed[i] + ((pixels - fixed[i]) * map.zoom) / before));
}

// Left and right go from dot to dot, and up and down from sense to sense.
function dotAfter(key) {
  const { dots } = map;
  const isFirstOfSense = (dot, index) =>
    dot.id !== dots[index - 1]?.id || dot.entry !== dots[index - 1].entry;
  const firsts = dots.filter(isFirstOfSense);
  const now = dotBeingRead();
  const sense = firsts.findIndex(({ entry, id }) => entry === now?.entry && id === now.id);
  const step = (items, index, by) => (now ? items.at((index + by) % items.length) : items[0]);
  return {
    ArrowRight: step(dots, dots.indexOf(now), 1),
    ArrowLeft: step(dots, dots.indexOf(now), -1),
    ArrowDown: step(firsts, sense, 1),
    ArrowUp: step(firsts, sense, -1),
    Home: dots[0],
    End: dots.at(-1),
  }[key];
}

function onMapKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const dot = dotAfter(event.key);
  const factor = { "+": 2, "=": 2, "-": 0.5, 0: 0 }[event.key];
  if (dot) {
    read(dot, { isHeld: true });
    const [width, height] = frameSize();
    if (!isInFrame(dot)) shiftTo([map.shift[0] + width / 2 - dot.x, map.shift[1] + height / 2 - dot.y]);
  } else if (factor !== undefined) zoomBy(factor);
  else if (event.key === "Escape") read(undefined);
  else return;
  event.preventDefault();
}

function setUpMap() {
  const plot = $("plot");
  let press; // {place, shift, isDrag}
  plot.onpointerdown = (event) => {
    press = { place: placeOf(event), shift: map.shift };
    plot.setPointerCapture(event.pointerId);
  };
  plot.onpointermove = (event) => {
    const place = placeOf(event);
    if (press) {
      press.isDrag ||= distance(place, press.place) > 6;
      if (press.isDrag)
        shiftTo([press.shift[0] + place.x - press.place.x, press.shift[1] + place.y - press.place.y]);
    } else if (!reading?.isHeld && nearestDot(place) !== dotBeingRead()) read(nearestDot(place));
  };
  plot.onpointerup = (event) => {
    if (press && !press.isDrag) read(nearestDot(placeOf(event)), { isHeld: true });
    press = undefined;
  };
  plot.onpointercancel = () => (press = undefined);
  plot.onpointerleave = () => reading && !reading.isHeld && read(undefined);
  plot.onwheel = (event) => {
    if (isNarrow() && !event.ctrlKey) return; // there, the wheel scrolls the page
    event.preventDefault();
    zoomBy(event.deltaY < 0 ? 1.25 : 0.8, placeOf(event));
  };
  plot.onkeydown = onMapKey;
  $("zoom-in").onclick = () => zoomBy(2);
  $("zoom-out").onclick = () => zoomBy(0.5);
  $("zoom-fit").onclick = () => zoomBy(0);
  new ResizeObserver(() => $("frame").clientWidth && drawMap()).observe($("frame"));
}
