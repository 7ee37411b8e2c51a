// Add the workbench to the page, and start it.

// A view's `part` is that of the word's record which it needs beside the lines and the senses.
VIEWS.collocates.part = "collocates";
VIEWS.timeline.part = "timelines";
VIEWS.review = { title: "Review", render: renderReview };
VIEWS.entry = { title: "Entry", render: renderEntry, part: "entry" };
VIEWS.history = { title: "History", render: renderHistory, part: "history" };

Object.assign(additions, {
  toCard: cardControls,
  toLine: tickBox,
  toHeldLine: heldLineControls,
  aboveLines: tickControls,
  toNotice: failureNotice,
});

start().then(() => state.view === "review" && $("review").focus());
for (const setUp of [setUpCorrections, setUpTicks, setUpReview, setUpEntry]) setUp();
noteSenses(summary);
watch();
