// Each sense's share of a word by period. This follows analysis/timeline.py, and a test keeps the two in step.

const Z = 1.959964; // for intervals of 95%

// The bounds of Wilson's score interval.
function wilson(share, size) {
  const pull = Z ** 2 / size;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4) / (1 + pull);
  return { low: clamp(centre - reach, 0, share), high: clamp(centre + reach, share, 1) };
}

// The correlation between the senses of two lines in one text, from 0 to 1.
function likenessWithinTexts(periods, ids, labels) {
  let [squares, products, pairs, count] = [0, 0, 0, 0];
  for (const { texts, shares } of periods) {
    for (const rows of texts) {
      ids.forEach((id, place) => {
        const residuals = rows.map((row) => (labels[row] === id) - shares[place]);
        const own = sum(residuals, (x) => x ** 2);
        squares += own;
        products += sum(residuals) ** 2 - own;
      });
      pairs += rows.length * (rows.length - 1);
      count += rows.length;
    }
  }
  return !pairs || squares < 1e-9 ? 1 : clamp(products / pairs / (squares / count), 0, 1);
}

// How many independent lines of equal weight would tell as much as a period's do.
function effectiveSize({ rows, texts }, weightOf, likeness) {
  const variance = sum(texts, (text) => {
    const whole = sum(text, weightOf);
    return sum(text.map(weightOf), (weight) => weight * (weight + likeness * (whole - weight)));
  });
  return sum(rows, weightOf) ** 2 / variance;
}

// For each period of a grouping: {label, rows, isThin, cells}, with a cell for each of the senses `ids`:
// {id, count, share, low, high, perMillion}. A period without lines has no cells. If the corpus has the word
// there all the same, `unsampled` is its frequency per million.
function sharesOf(entry, grouping, ids) {
  const { record, labels } = corrected(entry);
  const timeline = record.timelines[grouping];
  const weightOf = (row) => record.weights?.[row] ?? 1;
  const byPeriod = groupBy(labels.keys(), (row) => timeline.periods[row]);
  const periods = summary.groupings[grouping].periods.map((label, code) => {
    const rows = byPeriod.get(code) ?? [];
    const members = ids.map((id) => rows.filter((row) => labels[row] === id));
    const shares = members.map((each) => sum(each, weightOf) / sum(rows, weightOf));
    return {
      label,
      code,
      rows,
      members,
      shares,
      texts: [...groupBy(rows, (row) => timeline.texts[row]).values()],
    };
  });
  const likeness = likenessWithinTexts(periods, ids, labels);
  return periods.map((period) => {
    const { label, code, rows, members, shares } = period;
    const size = effectiveSize(period, weightOf, likeness);
    const cells = shares.map((share, place) => ({
      id: ids[place],
      count: members[place].length,
      share,
      ...wilson(share, size),
      perMillion: timeline.rates && share * timeline.rates[code],
    }));
    const unsampled = (!rows.length && timeline.rates?.[code]) || 0;
    return { label, rows, isThin: rows.length < summary.thin, cells: rows.length ? cells : [], unsampled };
  });
}
