import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Note } from '../../../shared/notes.ts';
import { searchNotes } from '../../engine/search/notes.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../testing/hermes.ts';
import { add, end } from '../facts/store/index.ts';
import { removeNote, saveNote } from './edits.ts';
import { evict } from './evict.ts';
import { DAY, HOUR, MIRRORING, TestHome, withPlugin } from './testing/home.ts';

const TEXT = 'Drafting the lease';
const SESSION = `[scope:session] ${TEXT}`;
const NOTHING = { moved: [], evicted: [], held: [] };

/** Lets time pass and evicts. Gives the texts that moved and were evicted, and why any were held. */
async function after(t: TestHome, time: number, dryRun = false) {
  t.notes();
  t.now += time;
  const { moved, evicted, held } = await evict(t.context, dryRun);
  const texts = (notes: Note[]): string[] => notes.map(({ text }) => text);
  return { moved: texts(moved), evicted: texts(evicted), held: held.map((note) => note.held) };
}

const addFact = async (t: TestHome, content: string) => t.memory().write((tx) => add(tx, { content }));

describe('the way down', () => {
  it('takes a session note to the store after 4 hours and into history after 7 days, and never core', async () => {
    const t = new TestHome(['Untagged', SESSION, '[scope:core] Tagged']);
    expect(t.notes().map(({ leavesAt }) => leavesAt)).toEqual([null, t.now + 4 * HOUR, null]);
    expect(await after(t, 4 * HOUR - 1)).toEqual(NOTHING);
    expect(await after(t, 1)).toEqual({ ...NOTHING, moved: [TEXT] });
    expect(t.facts()).toEqual([[1, TEXT, 'scope:ephemeral']]);
    expect(await after(t, 7 * DAY - 1)).toEqual(NOTHING);
    expect(await after(t, 1)).toEqual({ ...NOTHING, evicted: [TEXT] });
    expect([t.facts(), t.sql('SELECT content, status FROM fact_versions')]).toEqual([[], [[TEXT, 'ended']]]);
    expect(await after(t, 1000 * DAY)).toEqual(NOTHING);
    expect(t.entries()).toEqual(['Untagged', '[scope:core] Tagged']);
  });

  it('only tells, in a dry run', async () => {
    const t = new TestHome([SESSION]);
    expect(await after(t, 4 * HOUR, true)).toEqual({ ...NOTHING, moved: [TEXT] });
    expect([t.entries(), t.facts()]).toEqual([[SESSION], []]);
  });

  it('starts the clock when a note is first seen, however old it is', async () => {
    const t = new TestHome([SESSION]);
    await t.memory().write((tx) => add(tx, { content: 'Lift is out', tags: 'home, scope:ephemeral' }));
    t.now += 100 * DAY;
    expect(await after(t, 0)).toEqual(NOTHING);
    expect(t.notes()).toHaveLength(2);
  });

  it('moves an ephemeral entry out of a file at once, and files a user note as a preference', async () => {
    const t = new TestHome();
    writeFileSync(t.path('USER.md'), '[scope:ephemeral] Has a cold');
    expect(await after(t, 0)).toEqual({ ...NOTHING, moved: ['Has a cold'] });
    expect([t.entries('USER.md'), t.sql('SELECT category FROM facts')]).toEqual([[], [['user_pref']]]);
  });

  it('puts a note about the user back in USER.md', async () => {
    const t = new TestHome();
    await saveNote(t.context, { text: TEXT, tier: 'ephemeral', file: 'USER.md' });
    await saveNote(t.context, { editing: t.note(TEXT), tier: 'session' });
    expect([t.entries(), t.entries('USER.md')]).toEqual([[], [SESSION]]);
  });

  it('resumes a text that was evicted before', async () => {
    const t = new TestHome([SESSION]);
    await after(t, 4 * HOUR);
    await after(t, 7 * DAY);
    writeFileSync(t.path(), SESSION);
    expect(await after(t, HOUR)).toEqual(NOTHING);
    expect(await after(t, 3 * HOUR)).toEqual({ ...NOTHING, moved: [TEXT] });
    expect(t.facts()).toEqual([[1, TEXT, 'scope:ephemeral']]);
    expect(await after(t, 6 * DAY)).toEqual(NOTHING);
  });

  it('never makes an ordinary fact evictable', async () => {
    const t = new TestHome([SESSION]);
    await addFact(t, TEXT);
    expect(await after(t, 4 * HOUR)).toEqual({ ...NOTHING, moved: [TEXT] });
    expect(await saveNote(t.context, { text: TEXT, tier: 'ephemeral' })).toMatchObject({ note: null });
    expect(await after(t, 30 * DAY)).toEqual(NOTHING);
    expect(t.facts()).toEqual([[1, TEXT, '']]);
  });

  it('ends the mirror of a note that moves, and resumes it when the note comes back', async () => {
    const t = new TestHome([], MIRRORING);
    await saveNote(t.context, { text: SESSION });
    await after(t, 4 * HOUR);
    expect([t.facts(), t.sql('SELECT * FROM forgotten')]).toEqual([[[2, TEXT, 'scope:ephemeral']], []]);
    await saveNote(t.context, { editing: t.note(TEXT), tier: 'session' });
    expect([t.facts(), t.entries()]).toEqual([[[1, SESSION, '']], [SESSION]]);
  });

  it('rewords and removes an ephemeral note as a fact, with its history', async () => {
    const t = new TestHome();
    await saveNote(t.context, { text: 'The lift is out today' });
    await saveNote(t.context, { editing: t.note('The lift is out today'), text: 'The lift is slow' });
    await removeNote(t.context, t.note('The lift is slow'));
    expect(t.sql('SELECT fact_id, status FROM fact_versions').flat()).toEqual([1, 'changed', 1, 'ended']);
    expect(t.entries()).toEqual([]);
  });
});

describe('what counts as use', () => {
  it('a message in any chat, for a session note only', async () => {
    const t = new TestHome([SESSION]);
    await saveNote(t.context, { text: 'Lift is out', tier: 'ephemeral' });
    t.now += 7 * DAY - HOUR;
    t.installPlugin();
    t.chat();
    expect(await after(t, 3 * HOUR)).toEqual({ ...NOTHING, evicted: ['Lift is out'] });
    expect(await after(t, HOUR)).toEqual({ ...NOTHING, moved: [TEXT] });
  });

  it("an agent's search", async () => {
    const t = new TestHome([SESSION]);
    await after(t, 3 * HOUR);
    await searchNotes(t.context, 'lease', true);
    expect(await after(t, 3 * HOUR)).toEqual(NOTHING);
  });

  it("a rise in the plugin's count, for a fact and for the entry that it mirrors", async () => {
    const t = new TestHome([], MIRRORING);
    await saveNote(t.context, { text: SESSION });
    await saveNote(t.context, { text: 'Lift is out', tier: 'ephemeral' });
    t.now += 8 * DAY;
    t.sql('UPDATE facts SET retrieval_count = retrieval_count + 2');
    expect(await after(t, 3 * HOUR)).toEqual(NOTHING);
    expect(t.notes().map(({ accessCount }) => accessCount)).toEqual([2, 2]);
  });
});

describe('a note is held, with the reason, when', () => {
  const endedFact = async (t: TestHome): Promise<unknown> => {
    const { factId } = await addFact(t, TEXT);
    return t.memory().write((tx) => end(tx, { factId }));
  };
  const installHermes = (t: TestHome): void => {
    writeFileSync(join(t.home, 'hermes'), '', { mode: 0o755 });
    vi.stubEnv('PALIMPSEST_HERMES', join(t.home, 'hermes'));
    onTestFinished(() => void vi.unstubAllEnvs());
  };
  const altered = (sql: string) => async (t: TestHome) => {
    await addFact(t, TEXT);
    t.sql(sql);
  };
  const cases: [string, RegExp, { config?: string; text?: string; prepare?(t: TestHome): unknown }][] = [
    ['another provider is used', /another memory provider/, { config: 'memory:\n  provider: honcho\n' }],
    ['no provider is used', /reads no fact store/, { config: '' }],
    ['each chat has its own store', /one store for each chat/, { config: withPlugin('scope: chat') }],
    [
      'the plugin is off',
      /plugin is/,
      { config: `${HOLOGRAPHIC_CONFIG}plugins:\n  disabled: [holographic]\n` },
    ],
    [
      'Hermes has failed to install the plugin',
      /not installed/,
      { prepare: (t) => writeFiles(t.home, { 'cache/left-core-holographic.failed': '1' }) },
    ],
    ['the agent has run without the plugin', /not installed/, { prepare: (t) => t.chat() }],
    ['Hermes is there and has yet to install the plugin', /not installed/, { prepare: installHermes }],
    ['db_path is relative', /relative/, { config: withPlugin('db_path: memory_store.db') }],
    [
      'the bundled provider would misread db_path',
      /does not expand/,
      {
        config: withPlugin(`db_path: \${env:HERMES_HOME}/memory_store.db`),
        prepare: (t) => writeFiles(t.home, { 'hermes-agent/plugins/memory/holographic/__init__.py': '' }),
      },
    ],
    ['a core line has run into it', /run together/, { text: `${TEXT}\n[scope:core] Keeps bees` }],
    ['its § has a space beside it', /run together/, { text: `${TEXT}\n§ \nKeeps bees` }],
    ['it is too long', /too long/, { text: 'Long story. '.repeat(84).trim() }],
    ['recall would withhold it', /screen/, { text: 'The wifi password is Tulip47' }],
    [
      'the store has no history',
      /no history/,
      { prepare: altered("DELETE FROM meta WHERE key = 'history_schema'") },
    ],
    [
      'the store is too new',
      /newer|new/,
      { prepare: altered("UPDATE meta SET value = '9' WHERE key = 'history_schema'") },
    ],
    [
      'its fact is not trusted',
      /trusted too little/,
      { prepare: altered('UPDATE facts SET trust_score = 0.1') },
    ],
    ['an ordinary fact said it and ended', /no longer true/, { prepare: endedFact }],
    [
      'it was forgotten',
      /forgotten/,
      { prepare: async (t) => t.memory().forgetting.forget([(await addFact(t, TEXT)).factId]) },
    ],
    [
      'the store is damaged',
      /memory_store/,
      { prepare: (t) => writeFileSync(t.storePath, 'junk'.repeat(999)) },
    ],
    [
      'state.db is damaged',
      /whether the agent is idle/,
      { prepare: (t) => writeFileSync(join(t.home, 'state.db'), 'junk'.repeat(999)) },
    ],
  ];
  it.each(cases)('%s', async (_, reason, { config, text = TEXT, prepare }) => {
    const t = new TestHome([`[scope:session] ${text}`], config);
    await prepare?.(t);
    const before = readFileSync(t.path());
    expect(await after(t, DAY)).toEqual({ ...NOTHING, held: [expect.stringMatching(reason)] });
    expect(readFileSync(t.path())).toEqual(before);
  });

  it('it is in the store, where the agent has no plugin to recall it with', async () => {
    const t = new TestHome();
    await saveNote(t.context, { text: TEXT, tier: 'ephemeral' });
    t.chat();
    expect(await after(t, 8 * DAY)).toEqual({ ...NOTHING, held: [expect.stringMatching(/not installed/)] });
    t.installPlugin();
    expect(await after(t, 0)).toEqual({ ...NOTHING, evicted: [TEXT] });
  });

  it('and a new note that the store cannot take is refused as ephemeral, or proposed as session', async () => {
    const t = new TestHome([], '');
    const text = 'The lift is out today';
    await expect(saveNote(t.context, { text, tier: 'ephemeral' })).rejects.toThrow(/reads no fact store/);
    expect(await saveNote(t.context, { text })).toMatchObject({ tier: 'session' });
  });
});
