import { Undo2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Author } from '../../../shared/contract/review.ts';
import type { Contribution } from '../../../shared/review.ts';
import { useApi, useCommands, useMemory, useOpenStore } from '../../app/index.ts';
import {
  Badge,
  Button,
  FramedList,
  formatCount,
  Loaded,
  MemoryText,
  PageBody,
  Section,
  ShowMore,
} from '../../ui/index.ts';
import { ChangeRow } from './change-row.tsx';
import styles from './review.module.css';
import { TakeBackDialog } from './take-back-dialog.tsx';

const GROUPS: {
  outcome: Contribution['outcome'];
  title: string;
  description: string;
  kind: 'added' | 'ended' | 'changed' | 'kept';
}[] = [
  { outcome: 'added', title: 'Additions', description: 'These would be ended or forgotten.', kind: 'ended' },
  {
    outcome: 'added_ended',
    title: 'Additions that have ended',
    description: 'No longer recalled, but their text stays unless they are forgotten.',
    kind: 'kept',
  },
  {
    outcome: 'edited',
    title: 'Edits',
    description: 'These would go back to what they were.',
    kind: 'changed',
  },
  { outcome: 'removed', title: 'Removals', description: 'These would be put back.', kind: 'added' },
  {
    outcome: 'unknown_before',
    title: 'Edits of an unknown wording',
    description: 'No chat shows what they said before, so these stay. Open each to check it.',
    kind: 'kept',
  },
  {
    outcome: 'edited_since',
    title: 'Edited since by someone else',
    description: 'These stay. Open each to check it.',
    kind: 'kept',
  },
  {
    outcome: 'shared',
    title: 'Also said by others',
    description: 'Their copies were merged in, so these stay.',
    kind: 'kept',
  },
  {
    outcome: 'over',
    title: 'No longer current',
    description: 'Already ended, removed or merged.',
    kind: 'kept',
  },
];

/** All that one teacher wrote, by what taking it back would do. */
export function Contributions({
  teacher: { kind, id, platform },
  name,
}: {
  teacher: Author;
  name: string;
}): ReactElement {
  const { readOnly } = useOpenStore();
  const teacher = { kind, id, platform };
  const query = useApi('review.taught', { ...useMemory(), teacher }, { keepPrevious: false });
  // The dialog acts on what was on show when it opened.
  const [asked, setAsked] = useState<Contribution[] | null>(null);
  const isDisabled =
    readOnly !== null ||
    !query.data?.some(({ outcome }) => ['added', 'added_ended', 'edited', 'removed'].includes(outcome));
  const ask = (): void => setAsked(query.data ?? null);
  useCommands([
    {
      id: 'review.takeBack',
      title: `Take back what this ${kind} taught…`,
      group: `This ${kind}`,
      icon: Undo2,
      keys: 't',
      isDisabled,
      run: ask,
    },
  ]);
  return (
    <PageBody>
      <header className={styles.teacher}>
        <div className={styles.question}>
          <h2>
            <MemoryText text={name} lines={1} />
          </h2>
          <p>
            <MemoryText text={id} lines={1} />
          </p>
        </div>
        <Button variant="primary" icon={Undo2} keys="t" isDisabled={isDisabled} onPress={ask}>
          Take back…
        </Button>
      </header>
      <Loaded query={query}>
        {(contributions) =>
          GROUPS.map((group) => (
            <Group
              key={group.outcome}
              {...group}
              contributions={contributions.filter(({ outcome }) => outcome === group.outcome)}
            />
          ))
        }
      </Loaded>
      {asked && <TakeBackDialog teacher={teacher} contributions={asked} onClose={() => setAsked(null)} />}
    </PageBody>
  );
}

function noteOn(row: Contribution['row'], earlier: Contribution['earlier']): string | false {
  if (earlier?.status === 'ended') return 'It had ended, and ends again';
  return row.status === 'ended' && 'It has ended since, and would be current again';
}

function Group({
  title,
  description,
  kind,
  contributions,
}: (typeof GROUPS)[number] & { contributions: Contribution[] }): ReactElement | null {
  if (contributions.length === 0) return null;
  return (
    <Section
      title={title}
      description={description}
      actions={<Badge>{formatCount(contributions.length)}</Badge>}
    >
      <ShowMore items={contributions}>
        {(shown) => (
          <FramedList>
            {shown.map(({ row, earlier }) => (
              <ChangeRow
                key={row.ref}
                kind={kind}
                row={earlier ?? row}
                from={kind === 'changed' ? row : null}
                note={kind === 'changed' && noteOn(row, earlier)}
              />
            ))}
          </FramedList>
        )}
      </ShowMore>
    </Section>
  );
}
