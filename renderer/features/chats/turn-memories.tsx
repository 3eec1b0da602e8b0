import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import type { Chat, ChatMemory, ChatTurn, Given, Written } from '../../../shared/chats.ts';
import { factIdOf } from '../../../shared/entries.ts';
import { SAMPLE_PROFILE } from '../../../shared/sample.ts';
import { openEditorOf, openForget, openStore, showEntry } from '../../app/index.ts';
import { Badge, Button, MemoryText, plural, Spacer, type Tone } from '../../ui/index.ts';
import styles from './chats.module.css';

const STATES: Partial<Record<ChatMemory['state'], { label: string; tone: Tone }>> = {
  changed: { label: 'Changed since', tone: 'warning' },
  gone: { label: 'No longer stored', tone: 'neutral' },
  forgotten: { label: 'Forgotten', tone: 'neutral' },
};
const ACTIONS: Record<Written['action'], string> = { add: 'Added', replace: 'Reworded', remove: 'Removed' };
const UNKNOWN: Record<ChatTurn['unknown'][number], string> = {
  recall: 'What was recalled for this turn is not recorded.',
  notes: 'The notes of this turn are not recorded.',
};
const LONG_TEXT = 400;
const FRONT_MATTER = /^---\r?\n.*?\n---\s+(?=\S)/s;

function nameOf({ kind, ref, copyOf, place }: ChatMemory): string {
  if (kind === 'context') return 'Other context';
  if (copyOf) return 'Copy of a note';
  if (kind === 'fact') return ref ? `Fact #${factIdOf(ref)}` : 'Fact';
  return kind === 'skill' ? `Skill ${place ?? ''}` : (place ?? 'Note');
}

function Item({ chat, memory, verb }: { chat: Chat; memory: ChatMemory; verb?: string }): ReactElement {
  const { kind, ref, content, findings, now } = memory;
  const [isWhole, setWhole] = useState(false);
  const isLong = content.length > LONG_TEXT || kind === 'skill';
  const state = verb === ACTIONS.remove && memory.state === 'gone' ? undefined : STATES[memory.state];
  /** The editors work on the open memory, which need not be this chat's. */
  const act = (action: (ref: string) => void) => (): void => {
    openStore(chat.store, chat.profile === SAMPLE_PROFILE ? undefined : chat.profile);
    if (ref) action(memory.copyOf ?? ref);
  };
  const name = <bdi>{nameOf(memory)}</bdi>;
  return (
    <li className={styles.item} data-state={memory.state}>
      <div className={styles.itemHead}>
        {verb}
        {ref ? (
          <Button variant="link" onPress={act(showEntry)}>
            {name}
          </Button>
        ) : (
          name
        )}
        {state && <Badge tone={state.tone}>{state.label}</Badge>}
        <Spacer />
        {ref && (
          <span className={styles.itemActions}>
            <Button variant="ghost" size="small" onPress={act((entry) => openEditorOf(entry, 'correct'))}>
              Correct
            </Button>
            <Button variant="ghost" size="small" onPress={act((entry) => openForget([entry]))}>
              Forget
            </Button>
          </span>
        )}
      </div>
      {content && (
        <MemoryText
          className={styles.then}
          text={
            kind === 'skill' && !isWhole && findings.length === 0
              ? content.replace(FRONT_MATTER, '')
              : content
          }
          findings={findings}
          lines={isLong && !isWhole ? 3 : undefined}
        />
      )}
      {now && (!isLong || isWhole) && (
        <span className={styles.now}>
          <strong>Now</strong> <MemoryText {...now} />
        </span>
      )}
      {content && isLong && (
        <Button variant="link" className={styles.whole} onPress={() => setWhole(!isWhole)}>
          {isWhole ? 'Show less' : 'Show all'}
        </Button>
      )}
    </li>
  );
}

function Items({
  chat,
  label,
  items,
}: {
  chat: Chat;
  label: string;
  items: (Given | Written)[];
}): ReactElement {
  return (
    <ul className={styles.items} aria-label={label}>
      {items.map((memory, place) => (
        <Item
          key={place}
          chat={chat}
          memory={memory}
          verb={'action' in memory ? ACTIONS[memory.action] : undefined}
        />
      ))}
    </ul>
  );
}

function Group(props: { chat: Chat; label: string; items: (Given | Written)[] }): ReactNode {
  return (
    props.items.length > 0 && (
      <div>
        <h3>{props.label}</h3>
        <Items {...props} />
      </div>
    )
  );
}

/** The same notes go with every turn, so only those that share words with the answer are laid out. */
function OtherNotes({ chat, notes, isRest }: { chat: Chat; notes: Given[]; isRest: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const stale = notes.filter(({ state }) => STATES[state]).length;
  const label = `${plural(notes.length, isRest ? 'more note' : 'note')} in the prompt`;
  return (
    notes.length > 0 && (
      <details className={styles.folded} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          {label}
          {stale > 0 && `, ${stale} since changed or gone`}
        </summary>
        {isOpen && <Items chat={chat} label={label} items={notes} />}
      </details>
    )
  );
}

/** What the model was given for one answer, and what it wrote. */
export function TurnMemories({ chat, turn }: { chat: Chat; turn: ChatTurn }): ReactElement {
  const { given, earlier, wrote, unknown } = turn;
  const by = (wanted: Given['via']): Given[] => given.filter(({ via }) => via === wanted);
  const echoed = by('prompt').filter((note) => note.echoed);
  return (
    <div className={styles.memories}>
      <Group
        chat={chat}
        label={turn.recalledBy === 'palimpsest' ? 'Recalled by Palimpsest' : 'Recalled'}
        items={by('recall')}
      />
      <Group chat={chat} label="Looked up" items={by('tool')} />
      <Group chat={chat} label="Given earlier in this chat" items={earlier} />
      <Group chat={chat} label="In the prompt" items={echoed} />
      <OtherNotes
        chat={chat}
        notes={by('prompt').filter((note) => !note.echoed)}
        isRest={echoed.length > 0}
      />
      <Group chat={chat} label="Wrote" items={wrote} />
      {unknown.map((what) => (
        <p key={what}>{UNKNOWN[what]}</p>
      ))}
      {given.length + earlier.length + unknown.length === 0 && (
        <p>No recall or note is recorded for this turn.</p>
      )}
    </div>
  );
}
