import { Check } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { InboxEntry } from '../../../shared/contract/review.ts';
import { useApi, useCommands, useOpenStore } from '../../app/index.ts';
import { Badge, Button, Checkbox, formatCount } from '../../ui/index.ts';
import { FactCard } from './fact-card.tsx';
import styles from './review.module.css';

export interface Picks {
  keepId: number;
  /** Those that the user has taken out of the group. */
  spared: number[];
}

/** As many as there are digit keys. */
const FIRST_SHOWN = 9;
const MORE_SHOWN = 100;

export function DuplicateGroup(props: {
  entry: InboxEntry;
  picks: Picks;
  onPick(picks: Picks): void;
}): ReactElement {
  const { entry, picks, onPick } = props;
  const { path: store } = useOpenStore();
  const [shown, setShown] = useState(FIRST_SHOWN);
  const factIds = entry.facts.slice(0, shown).map(({ factId }) => factId);
  const { data: rows = entry.rows } = useApi(
    'review.evidence',
    factIds.length > 2 ? { store, factIds } : null,
  );
  const keep = (keepId: number): void =>
    onPick({ keepId, spared: picks.spared.filter((factId) => factId !== keepId) });
  const include = (factId: number, included: boolean): void =>
    onPick({
      ...picks,
      spared: included ? picks.spared.filter((other) => other !== factId) : [...picks.spared, factId],
    });
  useCommands(
    rows.slice(0, FIRST_SHOWN).map(({ factId }, at) => ({
      id: `review.keep${at}`,
      title: `Choose #${factId} as the one to keep`,
      group: 'This item',
      keys: String(at + 1),
      run: () => keep(factId),
    })),
  );
  const hidden = entry.facts.length - factIds.length;
  return (
    <div className={styles.cards}>
      {rows.map((row, at) => {
        const { factId } = row;
        const state = factId === picks.keepId ? 'kept' : picks.spared.includes(factId) ? 'spared' : undefined;
        const actions =
          state === 'kept' ? (
            <Badge tone="accent" icon={Check}>
              Keep
            </Badge>
          ) : (
            <span className={styles.cardActions}>
              {entry.facts.length > 2 && (
                <Checkbox
                  aria-label={`#${factId} says the same`}
                  isSelected={!state}
                  onChange={(on) => include(factId, on)}
                >
                  Same
                </Checkbox>
              )}
              <Button
                size="small"
                aria-label={`Keep #${factId}`}
                keys={at < FIRST_SHOWN ? String(at + 1) : undefined}
                onPress={() => keep(factId)}
              >
                Keep
              </Button>
            </span>
          );
        return <FactCard key={factId} row={row} state={state} actions={actions} />;
      })}
      {hidden > 0 && (
        <Button onPress={() => setShown(shown + MORE_SHOWN)}>Show more ({formatCount(hidden)} left)</Button>
      )}
    </div>
  );
}
