// `npm run bench:review`: precision and recall on the held-out pairs. docs/reference/review.md has the method.

import { readClaim } from '../../electron/engine/review/claims/read-claim.ts';
import { compareTexts, readPairs } from '../../electron/engine/review/testing/pairs.ts';

const pairs = readPairs('held-out').map(({ label, a, b }) => ({
  label,
  found: compareTexts(a, b).relation,
  english: readClaim(a).language === 'en',
}));
const parts = {
  all: pairs,
  English: pairs.filter(({ english }) => english),
  other: pairs.filter(({ english }) => !english),
};
const share = (part: number, whole: number): string => `${(part / whole).toFixed(2)} (${part}/${whole})`;

console.table(
  ['conflict', 'duplicate'].flatMap((kind) =>
    Object.entries(parts).map(([languages, part]) => {
      const reported = part.filter(({ found }) => found === kind);
      const right = reported.filter(({ label }) => label === kind).length;
      const wanted = part.filter(({ label }) => label === kind).length;
      return { kind, languages, precision: share(right, reported.length), recall: share(right, wanted) };
    }),
  ),
);
