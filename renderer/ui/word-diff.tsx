import clsx from 'clsx';
import { diffArrays } from 'diff';
import { type ReactElement, useMemo } from 'react';
import { type Finding, maskSecrets } from '../../shared/findings.ts';
import styles from './memory-text.module.css';
import { VisibleText } from './memory-text.tsx';

// It also finds the words of Chinese, Japanese and Thai.
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
const words = (text: string): string[] => Array.from(segmenter.segment(text), ({ segment }) => segment);

/** A change this short reads better on one line. */
const SHORT = 16;

/** Shared text, then what went and what came in its place. */
interface Hunk {
  index: number;
  same: string;
  removed: string;
  added: string;
}

function toHunks(before: string, after: string): Hunk[] {
  const changes = diffArrays(words(before), words(after), { maxEditLength: 400 });
  if (!changes) return [{ index: 0, same: '', removed: before, added: after }];
  const hunks: Hunk[] = [];
  for (const [index, change] of changes.entries()) {
    const text = change.value.join('');
    const same = !change.added && !change.removed;
    const last = hunks.at(-1);
    // A lone space or sign between two changes would chop one rewording, or one time, into many.
    const bridges = same && /^[ \p{P}]$/u.test(text) && index < changes.length - 1;
    if (last && (!same || bridges)) {
      if (!change.added) last.removed += text;
      if (!change.removed) last.added += text;
    } else {
      hunks.push({
        index,
        same: same ? text : '',
        removed: change.removed ? text : '',
        added: change.added ? text : '',
      });
    }
  }
  return hunks;
}

interface WordDiffProps {
  before: string;
  after: string;
  /** With these, secrets stay masked. */
  beforeFindings?: readonly Finding[];
  afterFindings?: readonly Finding[];
  className?: string;
}

export function WordDiff(props: WordDiffProps): ReactElement {
  const { beforeFindings = [], afterFindings = [] } = props;
  const before = maskSecrets(props.before, beforeFindings);
  const after = maskSecrets(props.after, afterFindings);
  const hunks = useMemo(() => toHunks(before, after), [before, after]);
  const flagged = [...beforeFindings, ...afterFindings].some((finding) => finding.kind === 'invisible');
  return (
    <span dir="auto" className={clsx(styles.text, props.className)}>
      {hunks.map(({ index, same, removed, added }) => (
        <span key={index}>
          <VisibleText text={same} flagged={flagged} />
          {removed && (
            <del className={clsx(styles.removed, removed.length <= SHORT && styles.unbroken)}>
              <span>
                <VisibleText text={removed} flagged={flagged} />
              </span>
            </del>
          )}
          {added && (
            <ins className={clsx(styles.added, added.length <= SHORT && styles.unbroken)}>
              <VisibleText text={added} flagged={flagged} />
            </ins>
          )}
        </span>
      ))}
    </span>
  );
}
