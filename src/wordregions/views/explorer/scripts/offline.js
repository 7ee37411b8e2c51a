// Start the page that holds its own data. A word's record is parsed when it is first shown.

const sources = document.querySelectorAll("script.word");

function recordOf(entry) {
  entry.record ??= JSON.parse(sources[entry.index].textContent);
  return entry.record;
}

const isLoaded = () => true;
const load = () => true;

start();
