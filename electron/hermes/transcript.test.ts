import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { scratchHome } from '../testing/hermes.ts';
import { lastMessageAt, stateDbPath } from './state-db.ts';
import { factStoreCall, writeStateDb } from './testing/state-db.ts';
import { readTranscript, type Wanted } from './transcript.ts';

const wanted = (change: Partial<Wanted> = {}): Wanted => ({
  sessionId: 's',
  content: 'Nora says "crème"',
  recordedAt: new Date(100_000),
  via: 'tool',
  ...change,
});
const message = (
  timestamp: number,
  content: string | null,
  more = {},
): Record<string, string | number | null> => ({
  session_id: 's',
  role: 'user',
  timestamp,
  content,
  ...more,
});
const call = (timestamp: number, content: string): ReturnType<typeof message> =>
  message(timestamp, null, { role: 'assistant', tool_calls: factStoreCall({ action: 'add', content }) });

function homeWith(
  messages: ReturnType<typeof message>[],
  sessions: Record<string, string>[] = [{ id: 's' }],
): string {
  const home = scratchHome();
  writeStateDb(home, sessions, messages);
  return home;
}

test('finds the turn by its text, else the nearest call, else the time', () => {
  const home = homeWith([
    message(10, 'I  prefer tea.'),
    call(20, 'Nora says "crème"'),
    call(99, 'Other'),
    message(100, 'Bye'),
  ]);
  const before = readFileSync(stateDbPath(home));
  expect(readTranscript(home, wanted())).toMatchObject({ anchorId: 2, foundBy: 'text' });
  expect(readTranscript(home, wanted({ content: 'Reworded' }))).toMatchObject({
    anchorId: 3,
    foundBy: 'call',
  });
  expect(readTranscript(home, wanted({ content: 'I prefer tea', via: 'auto_extract' }))).toMatchObject({
    anchorId: 1,
    foundBy: 'text',
  });
  expect(readTranscript(home, wanted({ via: 'auto_extract' }))).toMatchObject({
    anchorId: 4,
    foundBy: 'time',
  });
  expect(readFileSync(stateDbPath(home)).equals(before)).toBe(true);
});

test('joins compressed sessions, drops undone and repeated turns, and reads message parts', () => {
  const parts = [
    { type: 'text', text: 'Look' },
    { type: 'image_url', image_url: { url: 'data:x' } },
  ];
  const home = homeWith(
    [
      message(1, 'Branched from', { session_id: 'origin' }),
      message(2, 'Earlier', { session_id: 'parent', active: 0, compacted: 1 }),
      message(2, 'Earlier'),
      message(3, 'Undone', { active: 0 }),
      message(4, `\0json:${JSON.stringify(parts)}`),
      message(5, 'Later', { session_id: 'child' }),
    ],
    [
      { id: 'origin', end_reason: 'branched' },
      { id: 'parent', parent_session_id: 'origin', end_reason: 'compression', title: 'Plans' },
      { id: 's', parent_session_id: 'parent', end_reason: 'compression' },
      { id: 'child', parent_session_id: 's' },
    ],
  );
  const transcript = readTranscript(home, wanted());
  expect(transcript?.turns.map(({ text }) => text)).toEqual(['Earlier', 'Look\n[image]', 'Later']);
  expect(transcript?.title).toBe('Plans');
});

test('a long conversation comes a page at a time, around the turn', () => {
  const home = homeWith(
    Array.from({ length: 300 }, (_, index) => message(index, 'x'.repeat(index ? 1 : 30_000))),
  );
  expect(readTranscript(home, wanted())).toMatchObject({ anchorId: 101, offset: 80, total: 300 });
  expect(readTranscript(home, wanted(), 0)?.turns[0]?.text).toMatch(/\[10,000 more characters\]$/);
  expect(lastMessageAt(home)).toEqual(new Date(299_000));
});

test('reads a layout from before undo and titles', () => {
  const home = homeWith([message(1, 'Hello')]);
  new Database(stateDbPath(home))
    .exec(
      'ALTER TABLE messages DROP active; ALTER TABLE messages DROP compacted; ALTER TABLE sessions DROP title',
    )
    .close();
  expect(readTranscript(home, wanted())).toMatchObject({ title: null, total: 1 });
});

test('pruned, absent and damaged are told apart', () => {
  expect(readTranscript(homeWith([], []), wanted())).toBeNull();
  expect(lastMessageAt(scratchHome())).toBeNull();
  const damaged = scratchHome({ 'state.db': 'not a database, '.repeat(100) });
  expect(() => readTranscript(damaged, wanted())).toThrow(/damaged/);
  expect(() => lastMessageAt(damaged)).toThrow(/damaged/);
});

test('an undone turn is still the source, and another fact’s call never stands in for it', () => {
  const added = (
    timestamp: number,
    content: string,
    fact_id: number,
    more = {},
  ): ReturnType<typeof message>[] => [
    { ...call(timestamp, content), ...more },
    message(timestamp + 1, JSON.stringify({ fact_id }), { role: 'tool', ...more }),
  ];
  const others = [message(90, 'Hello'), ...added(99, 'Nora says "crème" and "brûlée"', 2)];
  const home = homeWith([...added(20, 'Nora says "crème"', 1, { active: 0 }), ...others]);
  expect(readTranscript(home, wanted({ factId: 1 }))).toMatchObject({
    anchorId: 1,
    foundBy: 'undone',
    total: 4,
  });
  expect(readTranscript(homeWith(others), wanted({ factId: 1 }))).toMatchObject({
    anchorId: 1,
    foundBy: 'time',
  });
});
