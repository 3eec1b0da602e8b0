import clsx from 'clsx';
import { Eye, EyeOff } from 'lucide-react';
import { type ReactElement, type ReactNode, type Ref, useState } from 'react';
import type { Span } from '../../shared/facts.ts';
import type { Finding } from '../../shared/findings.ts';
import { Button } from './button.tsx';
import styles from './memory-text.module.css';
import { type Run, skipToMatch, splitInvisible, toRuns } from './text-runs.ts';

interface MemoryTextProps {
  text: string;
  findings?: readonly Finding[];
  /** Where a search matched. */
  matches?: readonly Span[];
  /** Cuts it off after this many lines. Such a preview has no Reveal button. */
  lines?: number;
  /** The Reveal button, for a command to press. */
  revealRef?: Ref<HTMLButtonElement>;
  className?: string;
}

/** The one way to show memory text. It is never markup, and never a link. */
export function MemoryText({
  text,
  findings = [],
  matches = [],
  lines,
  revealRef,
  className,
}: MemoryTextProps): ReactElement {
  // Held by text, so that the next fact shown in the same place starts masked.
  const [revealedText, setRevealedText] = useState<string | null>(null);
  const revealed = revealedText === text;
  const runs = toRuns(text, findings, matches, revealed);
  return (
    <span
      dir="auto"
      className={clsx(styles.text, lines && (lines === 1 ? styles.line : styles.clamped), className)}
      style={lines && lines > 1 ? { WebkitLineClamp: lines } : undefined}
    >
      {(lines ? skipToMatch(runs) : runs).map((run) => (
        <RunText key={run.start} run={run} />
      ))}
      {!lines && findings.some((finding) => finding.secret) && (
        <Button
          ref={revealRef}
          variant="link"
          icon={revealed ? EyeOff : Eye}
          className={styles.reveal}
          onPress={() => setRevealedText(revealed ? null : text)}
        >
          {revealed ? 'Hide' : 'Reveal'}
        </Button>
      )}
    </span>
  );
}

function RunText({ run: { text, matched, finding } }: { run: Run }): ReactNode {
  const visible = <VisibleText text={text} flagged={finding?.kind === 'invisible'} />;
  const marked = matched ? <mark className={styles.match}>{visible}</mark> : visible;
  if (!finding) return marked;
  return (
    <mark className={finding.dangerous ? styles.dangerous : styles.flagged} title={finding.reason}>
      {marked}
    </mark>
  );
}

export function VisibleText({ text, flagged }: { text: string; flagged: boolean }): ReactNode {
  return splitInvisible(text, flagged).map((piece) =>
    piece.invisible ? (
      <bdi key={piece.start} className={styles.invisible} title="Invisible characters">
        {piece.text}
      </bdi>
    ) : (
      piece.text
    ),
  );
}
