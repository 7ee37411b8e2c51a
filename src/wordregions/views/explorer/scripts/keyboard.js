// Keep the keyboard's place, and make long lists a single Tab stop.

// Whether a control with this key could take the focus.
function focusOn(key) {
  return [...document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)].some((control) => {
    control.focus({ preventScroll: true });
    return control === document.activeElement;
  });
}

// Run `redraw`. If that takes away the control with the focus, its successor gets it, or else the open tab.
function keepingFocus(redraw) {
  const before = document.activeElement;
  redraw();
  const isUsable = before.isConnected && !before.disabled && before.getClientRects().length;
  if (before === document.body) return;
  if (isUsable)
    before.focus({ preventScroll: true }); // it may have been taken out and put back
  else if (!focusOn(before.dataset.key ?? "")) focusOn(`tab ${state.view}`);
}

// In a `list`, the controls with the class `stop` are reached by the arrow keys, Home and End.
// Without a `rowSelector`, they make one row.
function arrowKeys(list, rowSelector) {
  list.addEventListener("focusin", ({ target }) => target.matches(".stop") && setTabStop(list, target));
  list.addEventListener("keydown", (event) => {
    if (!event.target.matches(".stop") || event.altKey) return;
    const rows = [...(rowSelector ? list.querySelectorAll(rowSelector) : [list])].map((row) => [
      ...row.querySelectorAll(".stop"),
    ]);
    const next = neighbour(
      rows.filter((row) => row.length),
      event.target,
      event.key,
    );
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

function neighbour(rows, control, key) {
  const all = rows.flat();
  const row = rows.findIndex((each) => each.includes(control));
  const inRow = (other) => other && (other[rows[row].indexOf(control)] ?? other.at(-1));
  return {
    ArrowLeft: all[all.indexOf(control) - 1],
    ArrowRight: all[all.indexOf(control) + 1],
    ArrowUp: inRow(rows[row - 1]),
    ArrowDown: inRow(rows[row + 1]),
    Home: all[0],
    End: all.at(-1),
  }[key];
}

// Call this after filling such a list.
function setTabStop(list, chosen) {
  const stops = [...list.querySelectorAll(".stop")];
  for (const stop of stops) stop.tabIndex = stop === (chosen ?? stops[0]) ? 0 : -1;
}

const onEnter = (action) => (event) => {
  if (event.key === "Enter" && !event.isComposing) action();
};
