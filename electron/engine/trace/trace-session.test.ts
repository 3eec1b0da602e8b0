import { chmodSync, mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import type { Progress } from '../../../shared/jobs.ts';
import { inState, type TracedPlace } from '../../../shared/trace.ts';
import { readProfiles } from '../../hermes/profile.ts';
import { writeStateDb } from '../../hermes/testing/state-db.ts';
import { fingerprint } from '../../sources/facts/store/testing/bytes.ts';
import { outside } from '../../sources/facts/store/testing/stores.ts';
import { builtCommand, runJson } from '../../testing/command.ts';
import { scratchHome, writeFiles } from '../../testing/hermes.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import type { TraceLimits } from './limits.ts';
import { CLAIM, PLANTED, plantHome, writeStore } from './testing/planted.ts';
import { zipOf } from './testing/zip.ts';
import { TraceSession } from './trace-session.ts';

let userFolder: string;
beforeEach(() => {
  userFolder = scratchFolder();
  vi.stubEnv('HOME', userFolder);
});

const find = (root: string, text = CLAIM, limits?: Partial<TraceLimits>): Promise<TracedPlace[]> =>
  new TraceSession([text]).find({ profiles: readProfiles(root), stores: [], limits });

/** Each place's state and note, by its name. */
async function verdicts(...args: Parameters<typeof find>): Promise<Record<string, string>> {
  const places = await find(...args);
  return Object.fromEntries(
    places.map(({ name, state, note }) => [name, note ? `${state}: ${note}` : state]),
  );
}

const said = (pattern: RegExp): unknown => expect.stringMatching(pattern);

it('finds the text in each kind of place, and changes no file', async () => {
  const root = scratchHome();
  await plantHome(root);
  const listing = (): string[] => readdirSync(root, { recursive: true, encoding: 'utf8' });
  const [before, stateDb] = [listing(), fingerprint(join(root, 'state.db'))];
  const places = await find(root);
  expect(Object.fromEntries(inState(places, 'found').map(({ name, kind }) => [name, kind]))).toEqual(PLANTED);
  expect(inState(places, 'unchecked')).toEqual([]);
  expect(inState(places, 'clean').map(({ name }) => name)).toContain('memories/USER.md');
  expect(places.find(({ name }) => name === 'state.db')?.conversations).toMatchObject([
    { source: 'telegram', parts: ['recalled facts'] },
    {
      parts: ['messages', 'tool calls'],
      command: `HERMES_HOME=${root} hermes -p default sessions delete 20260930_081500_a1b2c3`,
    },
  ]);
  expect([listing(), fingerprint(join(root, 'state.db'))]).toEqual([before, stateDb]);
});

it('follows settings and links out of the home, and reads each file once', async () => {
  const away = scratchFolder();
  const root = scratchHome({
    'config.yaml': `plugins:\n  hermes-memory-store:\n    db_path: ${away}/m.db\n`,
    'dreaming.json': `{"diary": {"path": ${JSON.stringify(join(away, 'diary.md'))},}}`,
    'profiles/.deleted/old': '',
    'profiles/old/memories/USER.md': CLAIM,
    'hermes-agent/README.md': CLAIM,
  });
  await writeStore(join(away, 'm.db'), [CLAIM]);
  writeFiles(away, {
    'diary.md': CLAIM,
    'notes/MEMORY.md': CLAIM,
    'm.db.bak': readFileSync(join(away, 'm.db')),
  });
  writeFiles(userFolder, { 'hermes-backup-1.zip': zipOf({ a: CLAIM }), 'private.txt': CLAIM });
  symlinkSync(join(away, 'notes'), join(root, 'memories'));
  symlinkSync(join(away, 'notes'), join(root, 'workspace'));
  symlinkSync(root, join(away, 'notes', 'loop'));
  expect(inState(await find(root), 'found').map(({ path, kind }) => [path, kind])).toEqual([
    [join(away, 'm.db'), 'store'],
    [join(away, 'notes/MEMORY.md'), 'notes'],
    [join(root, 'profiles/old/memories/USER.md'), 'notes'],
    [join(away, 'm.db.bak'), 'backup'],
    [join(userFolder, 'hermes-backup-1.zip'), 'backup'],
    [join(away, 'diary.md'), 'dream'],
  ]);
});

it('is not led astray by a link to the root, or to state.db under another name', async () => {
  const root = scratchHome();
  await plantHome(root);
  symlinkSync(root, join(root, 'profiles/work/up'));
  symlinkSync(join(root, 'state.db'), join(root, 'a.db'));
  const found = inState(await find(root), 'found');
  expect(Object.fromEntries(found.map(({ name, kind }) => [name, kind]))).toEqual(PLANTED);
});

it('finds the start of a long text where logs and dreams cut it short, and only there', async () => {
  const text = 'The spare key to the boathouse hangs behind the third oar from the door, on a red string';
  const start = `${text.slice(0, 44)}…`;
  const root = scratchHome({ 'memories/DREAMS.md': start, 'logs/agent.log': start, 'skills/a.md': start });
  expect(await verdicts(root, text)).toEqual({
    'memories/DREAMS.md': said(/^found: It holds the start/),
    'logs/agent.log': said(/^found: It holds the start/),
    'skills/a.md': 'clean',
  });
});

it('finds a text as an address, HTML or a log of bytes spells it', async () => {
  const root = scratchHome({
    'logs/query': 'GET /?q=zo%C3%AB%27s+key+%26+lock&page=2',
    'logs/path': "GET /Zo%c3%ab's%20key%20%26%20lock",
    'logs/html': '<b>Zoë&#x27;s key &amp; lock</b>',
    'logs/bytes': 'body=b"Zo\\xc3\\xab\'s key & lock"',
  });
  expect(inState(await find(root, "Zoë's key & lock."), 'found')).toHaveLength(4);
});

it('finds a text inside Base64, wherever it begins there', async () => {
  const secret = 'quillfen?>~-77';
  const encoded = (before: string, alphabet: BufferEncoding = 'base64') =>
    `Authorization: Basic ${Buffer.from(`${before}${secret} and more`).toString(alphabet)}`;
  const root = scratchHome({
    'logs/first': encoded(''),
    'logs/second': encoded('ada:'),
    'logs/third': encoded('nora:'),
    'logs/token': encoded('nora:', 'base64url'),
    'logs/other': Buffer.from('nora:quillfen?>~-88').toString('base64'),
  });
  const found = inState(await find(root, secret), 'found');
  expect(found.map(({ path }) => path.split('/').at(-1)).sort()).toEqual([
    'first',
    'second',
    'third',
    'token',
  ]);
});

describe('in state.db', () => {
  it('finds a deleted text that lay across two pages', async () => {
    const root = scratchHome({});
    const long = Array.from({ length: 300 }, (_, at) => `w${at}x`).join(' ');
    const path = join(root, 'state.db');
    const hermes = new Sqlite(path).exec('CREATE TABLE messages (session_id, content)');
    hermes
      .prepare("INSERT INTO messages VALUES ('a', ?)")
      .run(`${'-'.repeat(12_000)}${long}${'-'.repeat(7_000)}`);
    hermes.exec('DELETE FROM messages').close();
    expect(readFileSync(path).includes(long)).toBe(false);
    expect(await verdicts(root, long)).toEqual({ 'state.db': said(/^found: .*deleted bytes/) });
  });

  it('reads on past rows that are empty, to a text behind a zero byte', async () => {
    const root = scratchHome({});
    const hermes = new Sqlite(join(root, 'state.db')).exec('CREATE TABLE messages (session_id, content)');
    hermes.exec(`INSERT INTO messages VALUES ${Array(450).fill("(NULL, '')")}`);
    hermes.prepare("INSERT INTO messages VALUES ('a', ?)").run(`\0${CLAIM}`);
    hermes.close();
    expect(await find(root)).toMatchObject([{ conversations: [{ id: 'a' }] }]);
  });

  it('leaves no side files beside a closed database, whatever its size or name', async () => {
    const root = scratchHome({});
    const folder = join(root, 'state-snapshots', 'a #1?%20');
    mkdirSync(folder, { recursive: true });
    writeStateDb(folder, [], [{ session_id: 'a', content: CLAIM }]);
    expect(await find(root, CLAIM, { inRamBytes: 1 })).toMatchObject([{ state: 'found' }]);
    expect(readdirSync(folder)).toEqual(['state.db']);
  });

  it('names the conversations of a shared prompt, and finds a text that spans pages', async () => {
    const root = scratchHome({});
    const long = Array.from({ length: 700 }, (_, at) => `w${at}x`).join(' ');
    writeStateDb(root, [{ id: 'a' }, { id: "b'; x" }, { id: 'c' }], []);
    outside(join(root, 'state.db'), (db) => {
      db.exec(`CREATE TABLE system_prompts (hash TEXT PRIMARY KEY, prompt TEXT) WITHOUT ROWID;
        ALTER TABLE sessions ADD COLUMN system_prompt_hash TEXT;
        UPDATE sessions SET system_prompt_hash = 'h' WHERE id != 'c'`);
      db.prepare("INSERT INTO system_prompts VALUES ('h', ?)").run(
        `${'-'.repeat(3000)}${long}${'-'.repeat(3000)}`,
      );
    });
    expect((await find(root, long))[0]?.conversations).toMatchObject([
      { id: 'a', parts: ['stored prompt'] },
      { command: said(/delete 'b'\\''; x'$/) },
    ]);
  });

  it('finds rows that are only in the log, and then their deleted bytes', async () => {
    const root = scratchHome({});
    writeStateDb(root, [], []);
    const hermes = new Sqlite(join(root, 'state.db'));
    hermes
      .prepare("INSERT INTO messages (session_id, content) VALUES ('a', ?)")
      .run(`\0json:["${CLAIM} 4821"]`);
    expect(await find(root)).toMatchObject([{ state: 'found', conversations: [{ id: 'a' }] }]);
    hermes.exec('DELETE FROM messages');
    expect(await find(root)).toMatchObject([
      { state: 'found', conversations: [], command: said(/sessions optimize$/) },
    ]);
    expect(await verdicts(root, '4821')).toEqual({ 'state.db': said(/^unchecked: .*by chance/) });
    hermes.close();
  });
});

describe('a place is unchecked, never clean,', () => {
  it('when it is damaged, sealed or missing', async () => {
    const whole = zipOf({ 'a.txt': 'tea' });
    const root = scratchHome({
      'config.yaml': 'plugins: [',
      'state.db': 'not a database',
      'backups/cut.zip': whole.subarray(0, 40),
      'backups/inner.zip': zipOf({ 'state.db': 'junk', 'a.txt': 'tea' }),
      'backups/old.7z': 'junk',
      'backups/profile.tar.gz': gzipSync(
        Buffer.concat([Buffer.from(`${'a.gz'.padEnd(257, '\0')}ustar`), gzipSync(CLAIM)]),
      ),
      'logs/a.log.gz': gzipSync('tea'.repeat(100)).subarray(0, 20),
      'memories/.git/HEAD': '',
    });
    truncateSync(await writeStore(join(root, 'memory_store.db'), ['Likes tea']), 5000);
    symlinkSync(join(root, 'unplugged'), join(root, 'sessions'));
    expect(await verdicts(root)).toEqual({
      [root]: said(/^unchecked: Its config.yaml has a fault/),
      'config.yaml': 'clean',
      'memory_store.db': said(/^unchecked: .*damaged/),
      'state.db': said(/^unchecked: .*damaged/),
      'backups/cut.zip': said(/^unchecked: .*damaged/),
      'backups/inner.zip': said(/^unchecked: .*damaged/),
      'backups/old.7z': said(/^unchecked: .*cannot open/),
      'backups/profile.tar.gz': said(/^unchecked: .*tar archive/),
      'logs/a.log.gz': said(/^unchecked: .*damaged/),
      'memories/.git': said(/^unchecked: .*Git history/),
      sessions: said(/^unchecked: .*leads nowhere/),
    });
    expect(await find(join(root, 'nowhere'))).toMatchObject([{ state: 'unchecked' }]);
  });

  it('when it may not be read', async () => {
    const root = scratchHome({ 'logs/agent.log': CLAIM });
    chmodSync(join(root, 'logs/agent.log'), 0);
    mkdirSync(join(root, 'sessions'), { mode: 0 });
    // Root may read anything, unless it gives up its capabilities.
    const powerless = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] : [];
    const command = [...powerless, ...builtCommand];
    const refused = { state: 'unchecked', note: said(/permission/) };
    expect(await runJson(['--home', root, 'trace', CLAIM], { command })).toMatchObject({
      places: [
        { kind: 'session', ...refused },
        { kind: 'log', ...refused },
      ],
    });
    chmodSync(join(root, 'sessions'), 0o700);
  });

  it('when another program has it locked', async () => {
    const root = scratchHome({});
    const writer = new Sqlite(join(root, 'kanban.db')).exec('CREATE TABLE t (x); BEGIN EXCLUSIVE');
    expect(await verdicts(root)).toEqual({ 'kanban.db': said(/^unchecked: .*locked/) });
    writer.close();
  });

  it('when it is past a limit', async () => {
    const store = readFileSync(await writeStore(join(scratchFolder(), 'm.db'), ['Likes tea']));
    const nested = (depth: number): Buffer => zipOf(depth > 1 ? { z: nested(depth - 1) } : { a: CLAIM });
    const root = scratchHome({
      'logs/big.log': 'x'.repeat(20_001),
      'logs/bomb.gz': gzipSync(Buffer.alloc(2_000_000)),
      'backups/bomb.zip': zipOf({ a: Buffer.alloc(40_000_000) }),
      'backups/many.zip': zipOf({ a: '', b: '', c: '', d: '', e: '', f: '' }),
      'backups/deep.zip': nested(4),
      'backups/within.zip': nested(3),
      'backups/store.zip': zipOf({ 'm.db': store }),
      'backups/after.zip': zipOf({ a: Buffer.alloc(2_000_000), b: CLAIM }),
      ...Object.fromEntries(Array.from({ length: 9 }, (_, at) => [`sessions/${at}`, ''])),
    });
    const limits = {
      fileBytes: 20_000,
      unpackedBytes: 1_000_000,
      archiveMembers: 5,
      inRamBytes: 5_000,
      folderFiles: 8,
    };
    expect(await verdicts(root, CLAIM, limits)).toMatchObject({
      'logs/big.log': said(/^unchecked: It is over the limit/),
      'logs/bomb.gz': said(/^unchecked: .*unpacks to over/),
      'backups/bomb.zip': said(/^unchecked: .*200 times/),
      'backups/many.zip': said(/^unchecked: .*over 5 members/),
      'backups/deep.zip': said(/^unchecked: .*over 3 deep/),
      'backups/within.zip': said(/^found/),
      'backups/store.zip': said(/^unchecked: .*inside it is over/),
      'backups/after.zip': said(/^found/),
      sessions: said(/^unchecked: .*limit is 8 files/),
    });
  });
});

it('says when there are more matches than it lists', async () => {
  const root = scratchHome({});
  await writeStore(join(root, 'memory_store.db'), ['Quillfen one', 'Quillfen two', 'Quillfen three']);
  expect(await find(root, 'quillfen', { listed: 2 })).toMatchObject([
    { matches: [{}, {}], note: said(/more than are listed/) },
  ]);
});

it('hides the text in a receipt even where a file is named after it', async () => {
  const root = scratchHome({
    'skills/quillfen/SKILL.md': 'Use quillfen',
    'Quillfen.txt': 'tea',
    'backups/before-quillfen.zip': zipOf({ a: 'tea' }),
  });
  const { places } = await new TraceSession(['quillfen']).receipt({
    profiles: readProfiles(root),
    stores: [],
  });
  expect(inState(places, 'found')).toHaveLength(2);
  expect(JSON.stringify(places)).not.toMatch(/quillfen/i);
});

it('reports progress, and stops when it is cancelled', async () => {
  const root = scratchHome({ 'logs/agent.log': '' });
  truncateSync(join(root, 'logs/agent.log'), 900_000_000);
  const controller = new AbortController();
  const seen: Progress[] = [];
  const progress = (step: Progress): void => void (seen.push(step) === 3 && controller.abort());
  const search = new TraceSession([CLAIM]).find(
    { profiles: readProfiles(root), stores: [] },
    { signal: controller.signal, progress },
  );
  await expect(search).rejects.toMatchObject({ code: 'cancelled' });
  expect(seen[2]).toMatchObject({ label: 'Searching: Logs', total: 900_000_000 });
  expect(seen[2]?.done).toBeGreaterThan(seen[1]?.done ?? Infinity);
});
