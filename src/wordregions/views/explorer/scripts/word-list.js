// Choosing words: the search box and its list, the overlay box, and the chips of the words on show.

const MOST_LISTED = 200;

function listItem(entry) {
  const overlay = { class: "add stop", title: "Overlay", "aria-label": `Overlay ${entry.word}` };
  return html(
    "li",
    { class: state.shown.includes(entry) && "current" },
    button(
      `open ${entry.word}`,
      () => choose(openWord, { entry }),
      { class: "open stop" },
      isolated(entry.word),
      quiet(
        counted(entry.senses, "sense"),
        entry.candidates?.length > 0 && `, ${entry.candidates.length} new`,
      ),
    ),
    button(`add ${entry.word}`, () => choose(overlayWord, { entry }), overlay, "+"),
  );
}

function renderWordList() {
  const typed = $("search").value;
  let found = matches(typed);
  let count =
    counted(found.length, "word") + (found.length > MOST_LISTED ? `, first ${MOST_LISTED} shown` : "");
  if (!found.length) {
    found = nearSpellings(typed);
    count = found.length ? "No such word. Near spellings:" : "No such word.";
  }
  put($("count"), count);
  put($("words"), found.slice(0, MOST_LISTED).map(listItem));
  setTabStop($("words"), $("words").querySelector(".current .open"));
}

// On a narrow screen the list drops down from the search box, and closes after a choice.
const openList = (isOpen) => $("search").parentElement.classList.toggle("listing", isOpen);

function choose(show, { entry, id }) {
  if (isNarrow()) $("tab-map").focus();
  openList(false);
  show(entry, id);
}

function chooseTyped(box, show) {
  if (!box.value.trim()) return;
  const found = lookUp(box.value);
  if (!found) return tell(...notHeld([box.value.trim()]));
  box.value = "";
  choose(show, found);
}

function chip(entry) {
  const isAlone = state.shown.length === 1;
  const remove = button(
    `remove ${entry.word}`,
    () => removeWord(entry),
    { "aria-label": `Remove ${entry.word}` },
    "×",
  );
  const turnTo = async () => {
    await update({ current: entry });
    if (!isNarrow()) revealCard(entry);
  };
  return html(
    "span",
    { class: entry === state.current ? "chip current" : "chip" },
    button(
      `chip ${entry.word}`,
      turnTo,
      { "aria-pressed": String(entry === state.current) },
      shapeIcon(entry),
      isolated(entry.word),
    ),
    !isAlone && remove,
  );
}

const renderChips = () => put($("shown"), state.shown.map(chip));

function setUpWordList() {
  arrowKeys($("words"), "li");
  $("search").onfocus = $("search").onclick = () => openList(true);
  for (const type of ["click", "focusin"]) {
    addEventListener(type, ({ target }) => target.closest?.("nav") || openList(false));
  }
  $("search").oninput = () => {
    openList(true);
    renderWordList();
  };
  $("search").onkeydown = (event) => {
    onEnter(() => chooseTyped($("search"), openWord))(event);
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    $("words").querySelector(".open")?.focus();
  };
  $("overlay").onkeydown = onEnter(() => chooseTyped($("overlay"), overlayWord));
  $("overlay").oninput = ({ inputType }) => {
    const isPicked = !inputType || inputType === "insertReplacementText";
    if (isPicked) return chooseTyped($("overlay"), overlayWord);
    put(
      $("choices"),
      matches($("overlay").value)
        .slice(0, 12)
        .map(({ word }) => html("option", { value: word })),
    );
  };
}
