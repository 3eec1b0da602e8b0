import { readFileSync } from 'node:fs';
import type { Day } from '../../../../shared/days.ts';

export interface LabelledEntry {
  /** Empty for an entry about which nothing should be asked. The head of each file explains the others. */
  label: string;
  text: string;
  written?: Day;
}

/** The day on which the dated memories are judged. */
export const JUDGED_ON: Day = '2026-09-01';

function entryOf(line: string): LabelledEntry {
  const [, label = '', day, text = line] = /^([cdp]\d+|[jx]|)\|(?:(\d\d-\d\d)\|)?(.*)/.exec(line) ?? [];
  return { label, text, ...(day && { written: `2026-${day}` }) };
}

/** The memories of one file, which empty lines part. */
export const readMemories = (name: string): LabelledEntry[][] =>
  readFileSync(new URL(`stores/${name}.txt`, import.meta.url), 'utf8')
    .split('\n\n')
    .map((memory) =>
      memory
        .split('\n')
        .filter((line) => line && !line.startsWith('#'))
        .map(entryOf),
    );

export const readLabelled = (name: string): LabelledEntry[] => readMemories(name).flat();
