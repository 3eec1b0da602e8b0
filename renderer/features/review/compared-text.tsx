import { Equal, EqualNot, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Ref } from '../../../shared/entries.ts';
import { partOf } from '../../../shared/listing.ts';
import type { Evidence } from '../../../shared/review.ts';
import { useReveal } from '../../app/index.ts';
import { MemoryText } from '../../ui/index.ts';
import { standingOf } from './claims.ts';
import styles from './review.module.css';

/** A shorter text is taken in at a glance. */
const LONG = 90;

const SIGNS = {
  same: { Icon: Equal, label: 'In both' },
  differs: { Icon: EqualNot, label: 'Differs' },
  own: { Icon: Plus, label: 'Only here' },
};

/** An entry with its differences from another marked. A long one is laid out a claim to a line. */
export function ComparedText({ row, against }: { row: Evidence; against?: Ref | undefined }): ReactElement {
  const { content, findings, matches, claims } = row;
  const reveal = useReveal('This item', findings);
  // A text with a secret stays whole, so that one button reveals it.
  if (!against || claims.length < 2 || content.length < LONG || findings.some(({ secret }) => secret))
    return (
      <MemoryText
        className={styles.text}
        text={content}
        findings={findings}
        matches={matches}
        revealRef={reveal}
      />
    );
  return (
    <ul className={styles.claims}>
      {claims.map((claim) => {
        const standing = standingOf(row, claim, against);
        const { Icon, label } = SIGNS[standing];
        const part = partOf(row, claim);
        return (
          <li key={claim.start} data-standing={standing}>
            <span role="img" aria-label={label} title={label}>
              <Icon aria-hidden />
            </span>
            <MemoryText
              {...part}
              text={part.text.trimEnd()}
              matches={standing === 'own' ? [] : part.matches}
            />
          </li>
        );
      })}
    </ul>
  );
}
