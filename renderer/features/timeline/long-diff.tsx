import type { ReactElement } from 'react';
import { type Finding, maskSecrets } from '../../../shared/findings.ts';
import { WordDiff } from '../../ui/index.ts';

const MOST_LINES = 8;

interface Screened {
  content: string;
  findings: Finding[];
}

/** Both texts without the lines that they begin and end with alike, but for one on each side. */
function changedLines(before: string[], after: string[]): [string, string] {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  [head, tail] = [Math.max(0, head - 1), Math.max(0, tail - 1)];
  const cut = (lines: string[]): string =>
    [...(head ? ['…'] : []), ...lines.slice(head, lines.length - tail), ...(tail ? ['…'] : [])].join('\n');
  return [cut(before), cut(after)];
}

/** A word diff. Of a text as long as a skill, it shows only the part that changed. */
export function LongDiff({ before, after }: { before: Screened; after: Screened }): ReactElement {
  const linesOf = ({ content, findings }: Screened): string[] => maskSecrets(content, findings).split('\n');
  const [old, next] = [linesOf(before), linesOf(after)];
  // Findings are by offset, and hidden characters must stay marked.
  const hides = [...before.findings, ...after.findings].some(({ kind }) => kind === 'invisible');
  if (hides || Math.max(old.length, next.length) <= MOST_LINES) {
    return (
      <WordDiff
        before={before.content}
        beforeFindings={before.findings}
        after={after.content}
        afterFindings={after.findings}
      />
    );
  }
  const [from, to] = changedLines(old, next);
  return <WordDiff before={from} after={to} />;
}
