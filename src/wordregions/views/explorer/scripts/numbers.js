// Small helpers for numbers and lists.

const number = (n) => n.toLocaleString("en");
const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

const sum = (items, valueOf = (x) => x) => items.reduce((total, item) => total + valueOf(item), 0);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const areSame = (one, other) => one.length === other.length && one.every((each, i) => each === other[i]);
const least = (items, cost) =>
  items.map((item) => [cost(item), item]).reduce((a, b) => (b[0] < a[0] ? b : a))[1];
