// Make elements. Corpus text enters the page only through these functions, and only as text nodes.

const $ = (id) => document.getElementById(id);

// Control characters become spaces. Those that override the direction of writing are left out.
const CONTROLS = /[\u0000-\u001f\u007f-\u009f\u2028\u2029]/g;
const OVERRIDES = /[\u202a-\u202e\u2066-\u2069]/g;
const legible = (text) => text.replace(CONTROLS, " ").replace(OVERRIDES, "");

// An attribute that is false is left out, as is a child that is false. `on…` attributes are handlers.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false) element.setAttribute(name, value);
  }
  put(element, ...children);
  return element;
}

function put(element, ...children) {
  const kept = children.flat(Infinity).filter((child) => child !== false);
  element.replaceChildren(...kept.map((child) => (typeof child === "string" ? legible(child) : child)));
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS($("plot").namespaceURI, tag), attributes, children);
const quiet = (...children) => html("span", { class: "quiet" }, ...children);

// A word, name or value, whose direction of writing does not spread to what is around it.
const isolated = (text) => html("bdi", {}, text);

// `key` names a control, so that it keeps the focus when the page is drawn again. The second click of a
// double click does nothing, whatever button has come under the pointer by then. Nor does a held Enter.
function button(key, action, attributes, ...children) {
  const onclick = ({ detail }) => detail > 1 || action();
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  return html("button", { type: "button", "data-key": key, onclick, onkeydown, ...attributes }, ...children);
}

// `choices` are [value, text].
function setOptions(select, choices, chosen) {
  put(
    select,
    choices.map(([value, text]) => html("option", { value, selected: value === chosen }, text)),
  );
  return select;
}

// A box that has the text already is left alone, since an input method may be composing in it.
function setText(box, text) {
  if (box.value !== text) box.value = text;
}

const fileName = (word) => word.replace(/[^\p{L}\p{M}\p{N}]+/gu, "_");

function download(name, type, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
