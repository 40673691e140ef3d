// The reference figures for fuzzy k-modes at α = 1.2. `best` is the lowest F that a long swap-and-descend search
// found. `mean`, `sd` and `hits` (in per cent) are those of an independent NumPy gfkm, over `seeds` seeds or more.
import { open } from '../../../web/api/data.js';
import { testOnly } from '../../api/support.js';

export const referenceValues = [
  {
    id: 'soybean-small',
    k: 4,
    best: 193.833,
    mean: 202.9,
    sd: 14.0,
    hits: 18,
    ari: 1,
    ...testOnly('paper/soybean-small.csv'),
  },
  { id: 'soybean-four', k: 4, best: 166.436, mean: 176.3, sd: 13.7, hits: 61, ari: 1 },
  { id: 'voting', k: 2, best: 1659.401, mean: 1659.6, sd: 0.7, hits: 89, ari: 0.53, misclassified: 59 },
  { id: 'voting', k: 4, best: 1318.491, mean: 1334.5, sd: 12.1, hits: 19, misclassified: 49 },
  { id: 'voting', k: 6, best: 1156.518, mean: 1196.1, sd: 10.7, hits: 0 },
  { id: 'zoo', k: 7, best: 126.082, mean: 170.3, sd: 19.9, hits: 0 },
  { id: 'breast-cancer-wisconsin', k: 2, best: 2452.253, mean: 2529.7, sd: 13.4, hits: 0 },
  { id: 'promoters', k: 2, best: 3440.453, mean: 3442.4, sd: 3.0, hits: 1 },
  { id: 'mushroom', k: 2, best: 60126.058, mean: 65108.2, sd: 0.5, hits: 0, seeds: 10 },
  { id: 'soybean-large', k: 19, best: 2761.34, mean: 4863.0, sd: 7.3, hits: 0, seeds: 10 },
].map((row) => ({ seeds: 100, ...row }));

export const openReferenceTable = ({ id, file }) => open(file ?? id);

/** The reference is rounded to three places. */
export const reachesBestCost = (objective, best) => objective < best + 0.001;

export function computeMeanSd(values) {
  const mean = values.reduce((a, b) => a + b) / values.length;
  return { mean, sd: Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length) };
}
