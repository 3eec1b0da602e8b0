import {
  Ban,
  Code,
  Eraser,
  Ghost,
  Image,
  KeyRound,
  type LucideIcon,
  Megaphone,
  Ruler,
  SpellCheck,
} from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import { factIdOf, KIND_CAN } from '../../../shared/entries.ts';
import type { FindingKind } from '../../../shared/findings.ts';
import type { QuarantineItem } from '../../../shared/listing.ts';
import { excerptOf } from '../../../shared/listing.ts';
import { EntryLink, openEditorOf, openForget, useOpenStore, useReveal } from '../../app/index.ts';
import { Button, formatDay, MemoryText, Spacer, titleOf, whoWrote } from '../../ui/index.ts';
import styles from './quarantine.module.css';

const ICONS: Record<FindingKind, LucideIcon> = {
  credential: KeyRound,
  image: Image,
  markup: Code,
  instruction: Megaphone,
  invisible: Ghost,
  shape: Ruler,
  blocked: Ban,
};

interface QuarantineCardProps {
  item: QuarantineItem;
  /** The keys act on this one. */
  isActive: boolean;
  onActivate(): void;
}

export function QuarantineCard({ item: { row }, isActive, onActivate }: QuarantineCardProps): ReactElement {
  const { today, readOnly } = useOpenStore();
  const { ref, findings } = row;
  const card = useRef<HTMLElement>(null);
  const reveal = useReveal('Quarantine', isActive ? findings : []);
  useEffect(() => {
    if (isActive && !card.current?.matches(':hover')) card.current?.scrollIntoView({ block: 'nearest' });
  }, [isActive]);
  const action = { size: 'small', isDisabled: readOnly !== null } as const;
  return (
    <article
      ref={card}
      className={styles.card}
      aria-label={titleOf(ref)}
      aria-current={isActive}
      onFocus={onActivate}
      onPointerUp={onActivate}
    >
      <MemoryText className={styles.text} {...excerptOf(row)} revealRef={reveal} />
      <ul className={styles.reasons}>
        {[...new Map(findings.map((finding) => [finding.reason, finding])).values()].map(
          ({ reason, kind, secret }) => {
            const Icon = ICONS[kind];
            return (
              <li key={reason}>
                <Icon aria-hidden />
                <span>
                  {reason}
                  {secret &&
                    ` ${row.kind === 'skill' ? 'Take it out of this skill' : `Forget this ${row.kind}`} and rotate the secret: it may already have reached a model provider.`}
                </span>
              </li>
            );
          },
        )}
      </ul>
      <div className={styles.footer}>
        <EntryLink row={row} />{' '}
        <span>
          {formatDay(row.recordedOn, today)}
          {row.kind === 'fact' && (
            <>
              {' '}
              · <bdi>{whoWrote(row.source)}</bdi>
            </>
          )}
          {row.mirror && ` · Also kept as fact #${factIdOf(row.mirror)}`}
        </span>{' '}
        <Spacer />
        {KIND_CAN[row.kind].edit && (
          <Button {...action} icon={SpellCheck} onPress={() => openEditorOf(ref, 'correct')}>
            Correct
          </Button>
        )}
        <Button {...action} icon={Eraser} onPress={() => openForget([ref])}>
          Forget
        </Button>
      </div>
    </article>
  );
}
