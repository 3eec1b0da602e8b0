import { readFileSync } from 'node:fs';
import type { Comparison } from '../claims/compare.ts';

interface LabelledPair {
  label: Comparison['relation'];
  a: string;
  b: string;
}

const LABELS = { C: 'conflict', D: 'duplicate', N: 'unrelated' } as const;

export function readPairs(part: 'tuning' | 'held-out'): LabelledPair[] {
  return readFileSync(new URL(`${part}-pairs.txt`, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => {
      const [label, a = '', b = ''] = line.split(' | ');
      return { label: LABELS[label as keyof typeof LABELS], a, b };
    });
}
