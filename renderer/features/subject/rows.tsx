import type { ReactElement, ReactNode } from 'react';
import { factIdOf } from '../../../shared/entries.ts';
import {
  ENTRY_ACTIONS,
  type Findings,
  type SubjectEntry,
  type SubjectTurn,
} from '../../../shared/subject.ts';
import type { ShownText } from '../../../shared/trace.ts';
import { useSession } from '../../app/index.ts';
import { Checkbox, FramedList, fileName, formatMoment, MemoryText, Muted, ShowMore } from '../../ui/index.ts';
import styles from './subject.module.css';

export interface Ticks {
  ticked: string[];
  tick(ids: string[], on: boolean): void;
}

function Line({ label, text }: { label?: string; text: ShownText | null }): ReactNode {
  return (
    text?.text && (
      <div className={styles.line}>
        {label && <Muted>{label}</Muted>}
        <MemoryText {...text} />
      </div>
    )
  );
}

function useEntryName({ ref, kind, place, store }: SubjectEntry): string {
  const isOpen = useSession((session) => session.store === store);
  if (kind === 'fact') return `Fact #${factIdOf(ref)}${isOpen ? '' : ` in ${fileName(store)}`}`;
  if (kind === 'row') return 'Fact in LanceDB';
  return kind === 'note' ? `Note in ${place}` : `Skill ${place}`;
}

function EntryRow({ entry, ticks }: { entry: SubjectEntry; ticks: Ticks | undefined }): ReactElement {
  const { id, action, now, past } = entry;
  const stays = action === 'blank';
  return (
    <Item id={id} name={useEntryName(entry)} action={ENTRY_ACTIONS[action]} ticks={ticks}>
      {!stays && <Line text={now} />}
      {past
        .filter(({ text }) => stays || text !== now?.text)
        .map((text, at) => (
          <Line key={at} label="Earlier" text={text} />
        ))}
      {stays && <Line label="Stays" text={now} />}
    </Item>
  );
}

function TurnRow({ turn, ticks }: { turn: SubjectTurn; ticks: Ticks | undefined }): ReactElement {
  const name = (
    <>
      <MemoryText {...turn.chatName} lines={1} /> <Muted>{formatMoment(turn.at)}</Muted>
    </>
  );
  return (
    <Item
      id={turn.id}
      name={name}
      action={turn.why === 'names' ? 'Erase these sentences' : 'Empty this turn'}
      ticks={ticks}
    >
      <Line label={turn.speaker ?? 'User'} text={turn.user} />
      <Line label="Agent" text={turn.answer} />
    </Item>
  );
}

function Item(props: {
  id: string;
  name: ReactNode;
  action: string;
  ticks: Ticks | undefined;
  children: ReactNode;
}): ReactElement {
  const { id, name, action, ticks, children } = props;
  const label = (
    <span className={styles.label}>
      <span>{name}</span> {ticks && <Muted>{action}</Muted>}
    </span>
  );
  return (
    <li className={styles.item}>
      {ticks ? (
        <Checkbox
          className={styles.tick}
          isSelected={ticks.ticked.includes(id)}
          onChange={(on) => ticks.tick([id], on)}
        >
          {label}
        </Checkbox>
      ) : (
        label
      )}
      <div className={ticks && styles.indented}>{children}</div>
    </li>
  );
}

/** Entries and then turns under one heading. Without `ticks` they are only listed. */
export function Group(
  props: Findings & { title: string; hint?: string; ticks?: Ticks; isRanked?: boolean },
): ReactNode {
  const { title, hint, entries, turns, ticks, isRanked } = props;
  const items = [...entries, ...turns];
  if (items.length === 0) return null;
  const ticked = new Set(ticks?.ticked);
  const count = items.filter(({ id }) => ticked.has(id)).length;
  return (
    <section className={styles.group} aria-label={title}>
      <div className={styles.heading}>
        <h3>{title}</h3>
        {hint && <Muted>{hint}</Muted>}
        {ticks && !isRanked && items.length > 1 && (
          <Checkbox
            className={styles.all}
            isSelected={count === items.length}
            isIndeterminate={count > 0 && count < items.length}
            onChange={(on) =>
              ticks.tick(
                items.map(({ id }) => id),
                on,
              )
            }
          >
            Tick all
          </Checkbox>
        )}
      </div>
      <ShowMore items={items}>
        {(shown) => (
          <FramedList>
            {shown.map((item) =>
              'ref' in item ? (
                <EntryRow key={item.id} entry={item} ticks={ticks} />
              ) : (
                <TurnRow key={item.id} turn={item} ticks={ticks} />
              ),
            )}
          </FramedList>
        )}
      </ShowMore>
    </section>
  );
}
