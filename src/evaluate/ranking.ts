export interface RankedItem {
  score: number;
  positive: boolean;
}

/** What accepting every item that scores `threshold` or more gives. */
export interface CurvePoint {
  threshold: number;
  precision: number;
  recall: number;
}

/** Items of one score, and what ranks above them. */
interface Tie {
  score: number;
  size: number;
  positives: number;
  above: number;
  positivesAbove: number;
}

function ties(items: readonly RankedItem[]): Tie[] {
  const groups: Tie[] = [];
  let positivesAbove = 0;
  items
    .toSorted((a, b) => b.score - a.score)
    .forEach(({ score, positive }, above) => {
      if (groups.at(-1)?.score !== score) groups.push({ score, size: 0, positives: 0, above, positivesAbove });
      groups[groups.length - 1].size++;
      groups[groups.length - 1].positives += Number(positive);
      positivesAbove += Number(positive);
    });
  return groups;
}

function countPositives(items: readonly RankedItem[]): number {
  return items.filter(({ positive }) => positive).length;
}

/**
 * A point for each distinct score, highest first. Here and below, `allPositives` may also count positives that were
 * never ranked. Without it, recall ends at 1.
 */
export function precisionRecallCurve(items: readonly RankedItem[], allPositives = countPositives(items)): CurvePoint[] {
  return ties(items).map(({ score, size, positives, above, positivesAbove }) => {
    const found = positivesAbove + positives;
    return { threshold: score, precision: found / (above + size), recall: found && found / allPositives };
  });
}

/** The mean over all orders of tied items, so that ties neither help nor hurt. */
export function averagePrecision(items: readonly RankedItem[], allPositives = countPositives(items)): number {
  let sum = 0;
  for (const { size, positives, above, positivesAbove } of ties(items)) {
    const othersPositive = size > 1 ? (positives - 1) / (size - 1) : 0;
    for (let place = 0; place < size; place++) {
      sum += ((positives / size) * (positivesAbove + 1 + place * othersPositive)) / (above + place + 1);
    }
  }
  return sum && sum / allPositives;
}

/** Precision where it equals recall, which is among the top `allPositives` items. A tie across that cut is shared out. */
export function breakEvenPoint(items: readonly RankedItem[], allPositives = countPositives(items)): number {
  let found = 0;
  for (const { size, positives, above } of ties(items)) {
    if (above < allPositives) found += positives * Math.min(1, (allPositives - above) / size);
  }
  return found && found / allPositives;
}
