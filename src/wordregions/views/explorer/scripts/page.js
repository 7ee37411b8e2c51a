// Draw the whole page from `state`.

const VIEWS = {
  map: { title: "Map", render: renderMap },
  lines: { title: "Lines", render: renderLines },
  collocates: { title: "Collocates", render: renderCollocates },
  timeline: { title: "Timeline", render: renderTimeline },
};

function tab([view, { title }]) {
  const attributes = {
    id: `tab-${view}`,
    class: "stop",
    role: "tab",
    "aria-selected": String(view === state.view),
    "aria-controls": `view-${view}`,
  };
  return button(`tab ${view}`, () => update({ view }), attributes, title);
}

function render() {
  const words = state.shown.map((entry) => legible(entry.word)).join(", ");
  document.title = words ? `${words}: word senses` : "Word senses";
  document.body.dataset.view = state.view;
  assignLooks();
  renderWordList();
  renderChips();
  renderCards();
  const isBlank = !state.current && !state.notice.length && state.lacking.length > 0;
  put($("notice"), additions.toNotice(), isBlank ? notHeld(state.lacking) : state.notice);
  put($("tabs"), Object.entries(VIEWS).map(tab));
  setTabStop($("tabs"), $(`tab-${state.view}`));
  for (const view of Object.keys(VIEWS)) $(`view-${view}`).hidden = !state.current || view !== state.view;
  if (state.current) VIEWS[state.view].render();
}

function start() {
  for (const setUp of [listWords, setUpWordList, setUpMap, setUpLines, setUpTimeline]) setUp();
  arrowKeys($("tabs"));
  addEventListener("hashchange", followAddress);
  const shown = followAddress();
  if (!isNarrow()) $("search").focus();
  return shown;
}
