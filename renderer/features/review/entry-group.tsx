import { Check } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Ref } from '../../../shared/entries.ts';
import type { Evidence, InboxEntry } from '../../../shared/review.ts';
import { useApi, useCommands, useMemory } from '../../app/index.ts';
import { Badge, Button, Checkbox, formatCount } from '../../ui/index.ts';
import { EntryCard } from './entry-card.tsx';
import styles from './review.module.css';
import { nameIn } from './wording.ts';

export interface Picks {
  kept: Ref;
  /** Those that the user has taken out of the group. */
  spared: Ref[];
}

/** As many as there are digit keys. */
const FIRST_SHOWN = 9;
const MORE_SHOWN = 100;

interface GroupRows {
  rows: Evidence[];
  hidden: number;
  showMore(): void;
}

/** The entries of an item that are shown. The inbox brings only the first two. */
export function useGroupRows(entry: InboxEntry): GroupRows {
  const memory = useMemory();
  const [shown, setShown] = useState(entry.kind === 'duplicate' ? FIRST_SHOWN : MORE_SHOWN);
  const refs = entry.facts.slice(0, shown).map(({ ref }) => ref);
  const { data } = useApi('review.evidence', refs.length > 2 ? { ...memory, refs } : null);
  return {
    rows: data ?? entry.rows,
    hidden: entry.facts.length - refs.length,
    showMore: () => setShown(shown + MORE_SHOWN),
  };
}

export function EntryGroup(
  props: GroupRows & {
    entry: InboxEntry;
    picks: Picks;
    onPick(picks: Picks): void;
  },
): ReactElement {
  const { entry, rows, hidden, showMore, picks, onPick } = props;
  const [box, boxLabel] = entry.kind === 'duplicate' ? ['Same', 'says the same'] : ['Include', 'is included'];
  const keep = (kept: Ref): void => onPick({ kept, spared: picks.spared.filter((ref) => ref !== kept) });
  const include = (ref: Ref, included: boolean): void =>
    onPick({
      ...picks,
      spared: included ? picks.spared.filter((other) => other !== ref) : [...picks.spared, ref],
    });
  useCommands(
    rows.slice(0, FIRST_SHOWN).map(({ ref }, at) => ({
      id: `review.keep${at}`,
      title: `Choose ${nameIn(entry, ref)} as the one to keep`,
      group: 'This item',
      keys: String(at + 1),
      run: () => keep(ref),
    })),
  );
  return (
    <div className={styles.cards}>
      {rows.map((row, at) => {
        const { ref } = row;
        const state = ref === picks.kept ? 'kept' : picks.spared.includes(ref) ? 'spared' : undefined;
        const actions =
          state === 'kept' ? (
            <Badge tone="accent" icon={Check}>
              Keep
            </Badge>
          ) : (
            <span className={styles.cardActions}>
              {entry.facts.length > 2 && (
                <Checkbox
                  aria-label={`${nameIn(entry, ref)} ${boxLabel}`}
                  isSelected={!state}
                  onChange={(on) => include(ref, on)}
                >
                  {box}
                </Checkbox>
              )}
              <Button
                size="small"
                aria-label={`Keep ${nameIn(entry, ref)}`}
                keys={at < FIRST_SHOWN ? String(at + 1) : undefined}
                onPress={() => keep(ref)}
              >
                Keep
              </Button>
            </span>
          );
        return (
          <EntryCard
            key={ref}
            row={row}
            against={rows[at === 0 ? 1 : 0]?.ref}
            state={state}
            actions={actions}
          />
        );
      })}
      {hidden > 0 && <Button onPress={showMore}>Show more ({formatCount(hidden)} left)</Button>}
    </div>
  );
}
