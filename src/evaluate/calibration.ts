export interface JudgedConfidence {
  confidence: number;
  positive: boolean;
}

export interface CalibrationBin {
  from: number;
  to: number;
  count: number;
  meanConfidence: number;
  positiveShare: number;
}

const BINS = 10;
/** The many sure rejections below this would make any model look calibrated. */
const LEAST_CONFIDENCE = 0.1;

/** The tenths of [0, 1] that hold a confidence of 0.1 or more. */
export function calibrationBins(items: readonly JudgedConfidence[]): CalibrationBin[] {
  const bins = Array.from({ length: BINS }, (): JudgedConfidence[] => []);
  for (const item of items) {
    if (item.confidence >= LEAST_CONFIDENCE) bins[Math.min(Math.floor(item.confidence * BINS), BINS - 1)].push(item);
  }
  return bins
    .map((members, bin) => ({
      from: bin / BINS,
      to: (bin + 1) / BINS,
      count: members.length,
      meanConfidence: members.reduce((sum, { confidence }) => sum + confidence, 0) / members.length,
      positiveShare: members.filter(({ positive }) => positive).length / members.length,
    }))
    .filter(({ count }) => count > 0);
}

/** The gap between confidence and share of positives, averaged over the bins by their counts. */
export function expectedCalibrationError(items: readonly JudgedConfidence[]): number {
  let gaps = 0;
  let total = 0;
  for (const { count, meanConfidence, positiveShare } of calibrationBins(items)) {
    gaps += count * Math.abs(meanConfidence - positiveShare);
    total += count;
  }
  return total && gaps / total;
}
