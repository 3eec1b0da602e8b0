import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseIdentity, storePath } from '../../electron/hermes/store-paths.ts';
import { writeStore } from '../../electron/hermes/testing/stores.ts';
import { outside } from '../../electron/sources/facts/store/testing/stores.ts';
import { MIRRORING, TestHome, withPlugin } from '../../electron/sources/notes/testing/home.ts';
import { builtCommand, runCommand, runJson, startCommand } from '../../electron/testing/command.ts';
import { HOLOGRAPHIC_CONFIG } from '../../electron/testing/hermes.ts';
import { lacks, onPath } from '../../electron/testing/needs.ts';

type Listing = { entries: { file: string; scope: string; text: string }[] };

const at = (t: TestHome, ...args: string[]): string[] => ['--home', t.home, ...args];

async function tools(t: TestHome, context: string, ...calls: object[]): Promise<Record<string, unknown>[]> {
  const input = calls.map((args) => `${JSON.stringify({ tool: 'notes', args })}\n`).join('');
  const { stdout } = await runCommand(at(t, 'call', '--context', context), { input });
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

describe('notes', () => {
  it('adds to each tier, lists, edits, moves and removes', async () => {
    const t = new TestHome(['Untagged']);
    expect((await runCommand(at(t, 'notes', 'add', 'Working on the lease'))).stdout).toMatch(
      /session.*work in hand/,
    );
    await runJson(at(t, 'notes', 'add', 'Rows', '--file', 'user'));
    await runJson(at(t, 'notes', 'add', 'Lift is out', '--scope', 'ephemeral'));
    expect((await runJson<Listing>(at(t, 'notes', 'list'))).entries).toMatchObject([
      { file: 'MEMORY.md', scope: 'core', text: 'Untagged', source: 'found' },
      { file: 'MEMORY.md', scope: 'session', text: 'Working on the lease', source: 'cli' },
      { file: 'USER.md', scope: 'core', text: 'Rows' },
      { file: 'store', scope: 'ephemeral', text: 'Lift is out', fact_id: 1 },
    ]);
    await runJson(at(t, 'notes', 'edit', 'lease', 'Working on the deed'));
    await runJson(at(t, 'notes', 'move', 'Lift is out', 'core'));
    expect((await runJson<Listing>(at(t, 'notes', 'remove', 'Untagged'))).entries).toHaveLength(3);
    expect([t.entries(), t.facts()]).toEqual([
      ['[scope:session] Working on the deed', '[scope:core] Lift is out'],
      [],
    ]);
  });

  it('says what went with a line, with secrets masked, and keeps it with --part', async () => {
    const t = new TestHome(['Host kestrel; port 8022; the password is Tulip47']);
    await runJson(at(t, 'notes', 'edit', '--part', 'port 8022', 'port 8023'));
    expect(
      await tools(t, 'primary', { action: 'remove', old_text: 'Host kestrel', part: true }),
    ).toMatchObject([{ went: 'Host kestrel', also_went: [] }]);
    const { stdout } = await runCommand(at(t, 'notes', 'remove', 'port 8023'));
    expect(stdout).toMatch(/Went: port 8023; the password is •+\n.*--part.*\n {2}the password is •+\n/);
    expect(t.entries()).toEqual([]);
  });

  it.skipIf(lacks(process.platform === 'linux' ? onPath('script') : undefined, 'script(1) is not installed'))(
    'asks at a terminal before other claims go with a line',
    async () => {
      const t = new TestHome(['Host kestrel; port 8022']);
      const line = [...builtCommand, ...at(t, 'notes', 'remove', 'port 8022')]
        .map((word) => `'${word}'`)
        .join(' ');
      async function answering(answer: string): Promise<void> {
        const terminal = startCommand(['-qec', line, '/dev/null'], { command: ['script'] });
        terminal.stdout.on('data', (text) => String(text).includes('[y/N]') && terminal.stdin.write(answer));
        await once(terminal, 'close');
      }
      await answering('\n');
      expect(t.entries()).toEqual(['Host kestrel; port 8022']);
      await answering('y\n');
      expect(t.entries()).toEqual([]);
    },
  );

  it('refuses with the cause and what to demote, and tells wrong usage apart', async () => {
    const t = new TestHome(['Keeps bees on the roof'], `${HOLOGRAPHIC_CONFIG}  memory_char_limit: 40\n`);
    const refused = await runCommand(at(t, 'notes', 'add', 'Rows on Sundays'));
    expect(refused).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('Keeps bees'),
      stderr: expect.stringMatching(/over its limit of 40.*demote/),
    });
    expect(refused.stderr).not.toContain('bees');
    expect(await runCommand(at(t, 'notes', 'remove', 'wasps'))).toMatchObject({ code: 1 });
    expect(await runCommand(at(t, 'notes', 'add', 'Rows', '--scope', 'soon'))).toMatchObject({ code: 2 });
    expect(t.entries()).toEqual(['Keeps bees on the roof']);
  });

  it("leaves the default profile's notes alone when --db names another file", async () => {
    const t = new TestHome(['Rows']);
    const args = ['--db', `${t.storePath}.other`, 'notes', 'remove', 'Rows'];
    const { code, stderr } = await runCommand(args, { env: { HERMES_HOME: t.home } });
    expect([code, stderr, t.entries()]).toEqual([1, expect.stringMatching(/Hermes profile/), ['Rows']]);
  });

  it('reads a note from stdin, and does not repeat one that it took for an option', async () => {
    const t = new TestHome();
    const mistaken = await runCommand(at(t, 'notes', 'add', "--owner=Nora's bees"));
    expect(mistaken).toMatchObject({ code: 2, stderr: expect.not.stringMatching(/Nora|bees/) });
    await runJson(at(t, 'notes', 'add', '-'), { input: "- Nora's bees\n" });
    expect((await runJson<Listing>(at(t, 'notes', 'search', 'bees'))).entries).toMatchObject([
      { text: "- Nora's bees" },
    ]);
  });

  it('says when the home does not exist', async () => {
    const { stderr } = await runCommand(['--home', `${new TestHome().home}-typo`, 'notes', 'list']);
    expect(stderr).toMatch(/no Hermes home/);
  });

  it.each(['change', 'correct'])(
    'are pointed out by %s while they say what the fact did',
    async (command) => {
      const t = new TestHome(['Rows', 'Order services use Postgres on staging']);
      await runJson(at(t, 'add', 'The order service uses Postgres'));
      const reword = async (text: string) => (await runCommand(at(t, command, '1', text))).stdout;
      expect(await reword('The order service uses MariaDB')).toMatch(
        /A note still says.*Postgres on staging\n$/s,
      );
      expect(await reword('The order service uses SQLite')).not.toContain('note');
      expect(t.entries()).toEqual(['Rows', 'Order services use Postgres on staging']);
    },
  );

  it('sets one tier limit and keeps the other', async () => {
    const t = new TestHome();
    await runJson(at(t, 'notes', 'limits', '--core', '1000'));
    const { stdout } = await runCommand(at(t, 'notes', 'limits', '--session', '100'));
    expect(stdout).toContain('MEMORY.md: total 0 of 2200, core 0 of 1000, session 0 of 100');
  });

  it('warns of another encoding, masks secrets for people, and repairs on request', async () => {
    const t = new TestHome(Buffer.from('Likes crème\n§\nThe wifi password is Tulip47', 'latin1'));
    const { stdout, stderr } = await runCommand(at(t, 'notes', 'list'));
    expect(stdout).toMatch(/Likes crème.*password is •+\n/s);
    expect(stderr).toMatch(/not UTF-8/);
    await runJson(at(t, 'notes', 'repair'));
    expect(t.entries()[0]).toBe('Likes crème');
  });
});

describe('the notes tool', () => {
  it('edits by text, and counts a search as an access', async () => {
    const t = new TestHome(['Likes tea\nRows']);
    const answers = await tools(
      t,
      'primary',
      { action: 'add', content: 'Keeps bees', target: 'user' },
      { action: 'replace', old_text: 'Likes tea', text: 'Likes coffee' },
      { action: 'move', text: 'bees', scope: 'ephemeral' },
      { action: 'search', query: 'bees' },
      { action: 'list', scope: 'ephemeral' },
      { action: 'remove' },
    );
    expect(answers).toMatchObject([
      { status: 'added', file: 'USER.md', scope: 'core' },
      { status: 'replaced' },
      { status: 'moved', file: 'store' },
      { entries: [{ text: 'Keeps bees' }] },
      { entries: [{ text: 'Keeps bees', access_count: 1, source: 'tool' }] },
      { error: 'Missing argument: old_text.' },
    ]);
    expect(t.entries()).toEqual(['Likes coffee\nRows']);
  });

  it('takes the names that a listing and the command use, and refuses an unknown file', async () => {
    const t = new TestHome(['Sells bees']);
    const answers = await tools(
      t,
      'primary',
      { action: 'add', text: 'Keeps bees', file: 'USER.md', tier: 'session' },
      { action: 'replace', text: 'Keeps bees', new_text: 'Keeps wild bees' },
      { action: 'search', query: 'bees', file: 'user' },
      { action: 'add', text: 'Rows', file: 'SOUL.md' },
    );
    expect(answers.slice(2)).toMatchObject([{ entries: [{ text: 'Keeps wild bees' }] }, { code: 'invalid' }]);
    expect([t.entries(), t.entries('USER.md')]).toEqual([
      ['Sells bees'],
      ['[scope:session] Keeps wild bees'],
    ]);
  });

  it('lets a subagent only read, and mirrors only for the main agent', async () => {
    const t = new TestHome([], MIRRORING);
    expect(await tools(t, 'subagent', { action: 'add', text: 'One' })).toMatchObject([
      { code: 'not_allowed' },
    ]);
    await tools(t, 'cron', { action: 'add', text: 'Two' });
    await tools(t, 'primary', { action: 'add', text: 'Three' });
    expect(t.entries()).toEqual(['[scope:core] Two', '[scope:core] Three']);
    expect(t.facts()).toEqual([[1, '[scope:core] Three', '']]);
  });
});

it('recall gives the five newest notes whatever it matches, and a match is a use', async () => {
  const t = new TestHome(['One', 'Two', 'Three', 'Four', 'Five']);
  await runJson(at(t, 'notes', 'add', 'The ferry to Texel is cancelled', '--scope', 'ephemeral'));
  const recall = async (message: string): Promise<unknown> => {
    const input = JSON.stringify({ tool: 'recall', args: { message } });
    return JSON.parse((await runCommand(at(t, 'call'), { input })).stdout);
  };
  const recent = ['The ferry to Texel is cancelled', 'Five', 'Four', 'Three', 'Two'].map((text) => ({
    text,
  }));
  expect(await recall('Thanks!')).toMatchObject({ facts: [], recent });
  expect(t.notes().at(-1)?.accessCount).toBe(0);
  expect(await recall('Is the Texel ferry running?')).toMatchObject({ facts: [{ fact_id: 1 }], recent });
  expect(t.notes().at(-1)?.accessCount).toBe(1);
});

describe('tidy', () => {
  it('evicts and scrubs, only tells in a dry run, and keeps note text out of a log', async () => {
    const t = new TestHome(['Core', '[scope:session] Drafting the lease']);
    t.now -= 5 * 3_600_000;
    t.notes();
    t.memory();
    await t.app.close();
    t.sql("INSERT INTO meta VALUES ('scrub_pending', '1')");
    const mark = () => t.sql("SELECT value FROM meta WHERE key = 'scrub_pending'");
    const before = readFileSync(t.path());
    expect(await runJson(at(t, 'tidy', '--dry-run'))).toMatchObject({
      dry_run: true,
      moved: [{ text: 'Drafting the lease' }],
      scrubbed: [{ path: t.storePath, state: 'pending' }],
    });
    expect([readFileSync(t.path()), mark()]).toEqual([before, [['1']]]);
    const { code, stdout } = await runCommand(at(t, 'tidy'));
    expect([code, t.entries(), mark()]).toEqual([0, ['Core'], []]);
    expect(stdout).toMatch(/Moved to the fact store: 1 note/);
    expect(stdout).not.toContain('lease');
  });

  it('scrubs every store of the profile, counts what awaits review, and forgets nothing', async () => {
    const t = new TestHome([], withPlugin('scope: chat'));
    const chats = ['telegram:1', 'telegram:2'];
    const paths = chats.map((chat) => storePath(t.context.profile, parseIdentity(chat, undefined)));
    const facts = ['The order service uses Postgres', 'The order service uses MariaDB'];
    for (const path of paths) {
      await writeStore(path, facts);
      outside(path, (db) => db.exec("INSERT INTO meta VALUES ('scrub_pending', '1')"));
    }
    expect(await runJson(at(t, 'tidy'))).toMatchObject({
      scrubbed: paths.map((path) => ({ path, state: 'done' })),
      review: paths.map((path) => ({ path, items: 1, kinds: { conflict: 1 } })),
    });
    const { stdout } = await runCommand(at(t, 'tidy'));
    expect(stdout).toMatch(/No scrub is pending.*Conflicts: 1/s);
    expect(stdout).not.toContain('Postgres');
    for (const path of paths) {
      expect(
        outside(path, (db) => db.prepare('SELECT content FROM facts ORDER BY fact_id').pluck().all()),
      ).toEqual(facts);
    }
  });

  it('does not call a mistyped home tidy', async () => {
    const { code, stderr } = await runCommand(['--home', `${new TestHome().home}-typo`, 'tidy']);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/no Hermes home/)]);
  });

  it('fails on a store that it cannot check, and does not call it clean', async () => {
    const t = new TestHome();
    writeFileSync(t.storePath, 'junk'.repeat(999));
    const { code, stdout, stderr } = await runCommand(at(t, '--json', 'tidy'));
    expect([code, JSON.parse(stdout).scrubbed]).toMatchObject([1, [{ state: 'unchecked' }]]);
    expect(stderr).toContain(t.storePath);
  });
});
