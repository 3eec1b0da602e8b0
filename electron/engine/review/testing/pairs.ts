import { readFileSync } from 'node:fs';
import { type Comparison, compareClaims } from '../claims/compare.ts';
import { readClaim } from '../claims/read-claim.ts';

interface LabelledPair {
  label: Comparison['relation'];
  a: string;
  b: string;
}

const LABELS = { C: 'conflict', D: 'duplicate', N: 'unrelated' } as const;

export function readPairs(part: 'tuning' | 'ablation' | 'held-out'): LabelledPair[] {
  return readFileSync(new URL(`${part}-pairs.txt`, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => {
      const [label, a = '', b = ''] = line.split(' | ');
      return { label: LABELS[label as keyof typeof LABELS], a, b };
    });
}

export const compareTexts = (a: string, b: string): Comparison => compareClaims(readClaim(a), readClaim(b));
