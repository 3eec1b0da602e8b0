import { Eraser, History, ShieldCheck, SpellCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { KIND_CAN } from '../../../shared/entries.ts';
import type { QuarantineGroup, QuarantineItem } from '../../../shared/listing.ts';
import {
  openEditorOf,
  openForget,
  showEntry,
  useApi,
  useCommands,
  useCursor,
  useMemory,
  useOpenStore,
} from '../../app/index.ts';
import {
  Badge,
  Banner,
  EmptyState,
  formatCount,
  KeyHints,
  Loaded,
  Page,
  PageBody,
  Section,
  ShowMore,
  type Tone,
} from '../../ui/index.ts';
import { QuarantineCard } from './quarantine-card.tsx';

// The most urgent comes first.
const GROUPS: { id: QuarantineGroup; title: string; description: string; tone: Tone }[] = [
  {
    id: 'reaching',
    title: 'Dangerous, but reaching the agent',
    description: 'These can end up in a prompt.',
    tone: 'danger',
  },
  {
    id: 'blocked',
    title: 'Blocked by Hermes',
    description:
      'Hermes sends the model a placeholder instead of these notes. Reword the marked part to get one through.',
    tone: 'warning',
  },
  {
    id: 'unread',
    title: 'Dangerous, in a file that the agent does not read',
    description: 'These will be in the prompt once their file is turned on or repaired.',
    tone: 'warning',
  },
  {
    id: 'withheld',
    title: 'Withheld from recall',
    description:
      'The plugin keeps these out of automatic recall. They are still in the file, and a search finds them.',
    tone: 'warning',
  },
  {
    id: 'harmless',
    title: 'Withheld, though harmless',
    description: 'False alarms. Reword the marked part, and the agent can recall them again.',
    tone: 'neutral',
  },
];

export function QuarantineView(): ReactElement {
  const { withholds, exists } = useOpenStore();
  const query = useApi('memory.quarantine', useMemory());
  const count = query.data?.length ?? 0;
  return (
    <Page
      title="Quarantine"
      subtitle={count > 0 && formatCount(count)}
      actions={count > 0 && <KeyHints hints={{ Move: 'j k', Correct: 'c', Forget: 'backspace' }} />}
    >
      <Loaded query={query}>
        {(items) =>
          items.length > 0 ? (
            <Groups items={items} />
          ) : (
            <EmptyState icon={ShieldCheck} tone="success" title="Nothing is in quarantine">
              Nothing that is remembered holds a credential, an image, chat markup, an instruction to the
              model or invisible characters.
              {exists && !withholds && ' This agent’s provider would not withhold one that did.'}
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}

function Groups({ items }: { items: QuarantineItem[] }): ReactElement {
  const { withholds, readOnly } = useOpenStore();
  const groups = GROUPS.map((group) => ({
    ...group,
    members: items.filter((item) => item.group === group.id),
  }));
  const ordered = groups.flatMap(({ members }) => members);
  const [active, select] = useCursor('Quarantine', ordered, ({ row }) => row.ref);
  const { ref = '', kind = 'fact' } = active?.row ?? {};
  const edit = { group: 'Quarantine', isDisabled: readOnly !== null };
  useCommands([
    {
      ...edit,
      id: 'quarantine.correct',
      title: `Correct this ${kind}…`,
      icon: SpellCheck,
      keys: 'c',
      isDisabled: edit.isDisabled || !KIND_CAN[kind].edit,
      run: () => openEditorOf(ref, 'correct'),
    },
    {
      ...edit,
      id: 'quarantine.forget',
      title: `Forget this ${kind}…`,
      icon: Eraser,
      keys: 'backspace',
      run: () => openForget([ref]),
    },
    {
      id: 'quarantine.show',
      title: 'Show it in Memory',
      group: 'Quarantine',
      icon: History,
      keys: 'o',
      run: () => showEntry(ref),
    },
  ]);

  return (
    <PageBody>
      {!withholds && items.some(({ row }) => row.kind === 'fact' || row.mirror) && (
        <Banner tone="warning" title="No fact is withheld here.">
          This agent’s provider recalls any fact. The holographic plugin would hold most of these back, from
          release 0.13 on. The guard, in Set-up, holds back all that are dangerous.
        </Banner>
      )}
      {groups
        .filter(({ members }) => members.length > 0)
        .map(({ id, title, description, tone, members }) => (
          <Section
            key={id}
            title={title}
            description={description}
            actions={<Badge tone={tone}>{formatCount(members.length)}</Badge>}
          >
            <ShowMore items={members} atLeast={active ? members.indexOf(active) + 1 : 0}>
              {(shown) =>
                shown.map((item) => (
                  <QuarantineCard
                    key={item.row.ref}
                    item={item}
                    isActive={item === active}
                    onActivate={() => select(item)}
                  />
                ))
              }
            </ShowMore>
          </Section>
        ))}
    </PageBody>
  );
}
