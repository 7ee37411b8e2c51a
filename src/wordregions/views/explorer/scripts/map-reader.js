// The line that is being read, under the map. Pointing shows one; a click, a tap or a key holds it there.

let reading; // {entry, row, isHeld}

const dotBeingRead = () => map.dots.find(({ entry, row }) => entry === reading?.entry && row === reading.row);

function read(dot, how = {}) {
  reading = dot && { entry: dot.entry, row: dot.row, isHeld: false, ...how };
  markDot();
  keepingFocus(renderReader);
}

function markDot() {
  const dot = dotBeingRead();
  $("cursor").setAttribute("transform", dot ? `translate(${dot.x} ${dot.y})` : "scale(0)");
}

function renderReader() {
  $("key").hidden = Boolean(reading);
  $("caption").classList.toggle("held", Boolean(reading?.isHeld));
  if (!reading) return put($("reader"));
  const { entry, row, isHeld } = reading;
  const close = () => {
    read(undefined);
    $("plot").focus();
  };
  put(
    $("reader"),
    html(
      "h3",
      {},
      state.shown.length > 1 && [isolated(entry.word), " "],
      senseLabel(entry, labelsOf(entry)[row]),
    ),
    isHeld && additions.toHeldLine(entry, row),
    isHeld && button("close dot", close, { "aria-label": "Close this line" }, "×"),
    sentence("p", entry, partsOf(entry, row)),
    html("p", { class: "source quiet" }, shortSource(entry, row)),
  );
  const mark = $("reader").querySelector("mark"); // a held line's box grows, and any other scrolls to the word
  $("caption").scrollTop = Math.max(0, mark.offsetTop + mark.offsetHeight + 8 - $("caption").clientHeight);
}
