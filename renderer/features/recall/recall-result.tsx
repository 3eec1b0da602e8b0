import type { UseQueryResult } from '@tanstack/react-query';
import clsx from 'clsx';
import { Copy, History, Pencil } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { factRef, type Ref } from '../../../shared/entries.ts';
import type { Failure } from '../../../shared/failure.ts';
import type { Prediction, RecallPreview } from '../../../shared/recall.ts';
import { openEditorOf, showEntry, useCommands, useMoveKeys, useOpenStore } from '../../app/index.ts';
import { copyText, Loaded, Section, toast } from '../../ui/index.ts';
import type { Cursor } from './entry-item.tsx';
import { OurRanking } from './our-ranking.tsx';
import { RecentNotes, SentFacts, SentNotes } from './prediction.tsx';
import styles from './recall.module.css';

/** A fact can be on both sides. */
interface Place {
  side: 'agent' | 'ours';
  ref: Ref;
}

interface RecallResultProps {
  isAsked: boolean;
  prediction: Prediction;
  ours: UseQueryResult<RecallPreview, Failure>;
}

export function RecallResult({ isAsked, prediction, ours }: RecallResultProps): ReactElement {
  const { readOnly, counts } = useOpenStore();
  const { block = '', recalled = [], missed = [] } = ours.data ?? {};
  const places: Place[] = [
    ...prediction.facts.map(({ factId }): Place => ({ side: 'agent', ref: factRef(factId) })),
    ...[...prediction.recent, ...(prediction.notes ?? [])].map(({ ref }): Place => ({ side: 'agent', ref })),
    ...[...recalled, ...missed].map(({ factId }): Place => ({ side: 'ours', ref: factRef(factId) })),
  ];
  // The cursor stays on its entry when an edit moves that within a side.
  const [chosen, choose] = useState<Place>();
  const isAt = (place: Place | undefined, { side, ref }: Place): boolean =>
    place?.side === side && place.ref === ref;
  const active = places.find((place) => isAt(chosen, place)) ?? places[0];
  useMoveKeys('Recall', places, active ? places.indexOf(active) : -1, choose);
  const cursorOf = (place: Place): Cursor => ({
    isActive: isAt(active, place),
    isChosen: isAt(chosen, place),
    onActivate: () => choose(place),
  });

  const ref = active?.ref ?? '';
  useCommands([
    {
      id: 'recall.show',
      title: 'Show it in Memory',
      group: 'This entry',
      icon: History,
      keys: 'o',
      isDisabled: !active,
      run: () => showEntry(ref),
    },
    {
      id: 'recall.edit',
      title: 'Edit…',
      group: 'This entry',
      icon: Pencil,
      keys: 'e',
      isDisabled: !active || readOnly !== null,
      run: () => openEditorOf(ref, 'edit'),
    },
    {
      id: 'recall.copy',
      title: 'Copy Palimpsest’s block',
      group: 'Recall',
      icon: Copy,
      keys: 'c',
      isDisabled: !block,
      run: async () => (await copyText(block)) && toast('Copied Palimpsest’s block'),
    },
  ]);

  const sent = { prediction, cursorOf: (ref: Ref): Cursor => cursorOf({ side: 'agent', ref }) };
  return (
    <div className={styles.sides}>
      <div className={styles.side}>
        <SentFacts {...sent} isAsked={isAsked} />
        <RecentNotes {...sent} />
        <SentNotes {...sent} />
      </div>
      {isAsked && (counts.facts > 0 || missed.length > 0) && (
        <Section
          className={clsx(styles.side, styles.ours)}
          title="Palimpsest’s own ranking"
          description={
            prediction.ranking === 'palimpsest'
              ? 'Why these facts are sent, and others are not.'
              : 'For comparison. An agent gets this choice through the guard’s switch in Set-up, or the recall tool.'
          }
        >
          <Loaded query={ours}>
            {(preview) => (
              <OurRanking
                preview={preview}
                cursorOf={(factId) => cursorOf({ side: 'ours', ref: factRef(factId) })}
              />
            )}
          </Loaded>
        </Section>
      )}
    </div>
  );
}
