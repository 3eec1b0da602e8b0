import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { TalkingHome } from '../../electron/engine/consolidation/testing/home.ts';
import { dreamingFiles, REJECT_SCRIPT } from '../../electron/hermes/dreaming/testing/stand-in.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { realHermes, realPython, writeFiles } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';

const TEA = 'User drinks green tea every morning';
const BEES = 'The beehives stand behind the orchard';
const GRAMOPHONE = 'The gramophone is stored in the attic';
const REJECTED = 'cache/dream-rejected.json';
const HOLD_LOCK =
  'import fcntl, sys; f = open(sys.argv[1], "w"); fcntl.flock(f, fcntl.LOCK_EX); print(flush=True); sys.stdin.read()';

const candidate = (fact_id: number | string, content: string): object => ({
  fact_id,
  content,
  why: 'score 0.7',
  evidence: [{ day: '2026-10-01', text: 'As I said' }],
});
const rejected = (home: TalkingHome, file = REJECTED): string[] =>
  Object.values<{ content: string }>(JSON.parse(home.read(file))).map(({ content }) => content);

describe.skipIf(lacksHermes())('beside a stand-in for the dreaming plugin, run by Hermes’s Python', () => {
  beforeEach(() => {
    vi.stubEnv('PALIMPSEST_HERMES', realHermes);
    onTestFinished(() => void vi.unstubAllEnvs());
  });

  test('its proposals join ours, once each, and the stale and the unfit are left out', async () => {
    const secret = 'The wifi password is Juniper-4417';
    const report = {
      promotions: [
        candidate(1, TEA),
        candidate(2, BEES),
        candidate(3, 'The kayak is red'),
        candidate(4, secret),
        candidate(99, 'Gone'),
        candidate('telegram-5#3', 'The kayak is blue'),
      ],
      md_decays: [{ entry: GRAMOPHONE }, { entry: 'A note that has gone' }],
      fact_decays: [candidate(3, 'The kayak is blue')],
    };
    const home = await TalkingHome.with({
      facts: [TEA, BEES, 'The kayak is blue', secret],
      notes: [GRAMOPHONE],
      files: dreamingFiles({ 'cache/dream.json': report }),
    });
    for (const ago of [3, 2]) home.say('I drink green tea every morning', ago);
    expect(await home.proposed()).toEqual([
      `demote ${GRAMOPHONE}`,
      'end The kayak is blue',
      `promote ${BEES}`,
      `promote ${TEA}`,
    ]);
    expect((await home.proposals()).find(({ facts }) => facts[0]?.factId === 1)?.proposal).toMatchObject({
      by: ['palimpsest', 'dreaming'],
      dream: { why: 'score 0.7', quotes: [{ text: 'As I said' }] },
    });

    const listed = await runJson<{ items: object[] }>(['--home', home.path, 'review', '--all']);
    const promotion = {
      action: 'promote',
      mentions: 2,
      days: 2,
      room: { change: TEA.length + 3, fits: true },
    };
    expect(listed.items).toMatchObject([
      {},
      {},
      {},
      { kind: 'proposal', fact_ids: [1], proposal: promotion },
    ]);
    const tidied = await runCommand(['--home', home.path, 'tidy']);
    expect(tidied.stdout).toContain('Promote #1 to MEMORY.md: said again 2 times on 2 days');
    expect(tidied.stdout).not.toMatch(/tea|gramophone/);
    expect(home.read('memories/MEMORY.md')).toBe(GRAMOPHONE);
  });

  test('its conflicts are asked like ours, and not beside ours', async () => {
    const [facts, notes] = [
      ['The rent is 900 euros', BEES],
      ['The rent is 700 euros', GRAMOPHONE],
    ];
    const conflicts = facts.map((fact, at) => ({
      ...candidate(at + 1, fact),
      conflicts: [{ entry: notes[at] }],
    }));
    const home = await TalkingHome.with({
      facts,
      notes,
      files: dreamingFiles({ 'cache/dream.json': { conflicts } }),
    });
    const { counts, entries } = await home.call('review.inbox', home.named);
    expect(counts.conflict).toBe(2);
    expect(entries.flatMap(({ rows }) => rows.map(({ content }) => content)).sort()).toEqual(
      [...facts, ...notes].sort(),
    );
  });

  test('PyPI’s namesake is not taken for it', async () => {
    const files = {
      'plugins/hermes-dreaming/plugin.yaml': 'name: hermes-dreaming',
      'cache/dream.json': JSON.stringify({ promotions: [candidate(1, BEES)] }),
    };
    expect(await (await TalkingHome.with({ facts: [BEES], files })).proposed()).toEqual([]);
  });

  test('a rejection reaches its moved list as text, and Undo lifts it', async () => {
    const odd = '--list is the flag that shows "queued" jobs in $QUEUE';
    const home = await TalkingHome.with({
      facts: [odd],
      files: dreamingFiles({
        'dreaming.json': { state: { rejected: 'kept/no.json' } },
        'cache/dream.json': { promotions: [candidate(1, odd)] },
      }),
    });
    expect((await home.answer('reject')).message).toMatch(/dreaming plugin has it on record/);
    expect([rejected(home, 'kept/no.json'), await home.proposed()]).toEqual([[odd], []]);
    await home.undo();
    expect([rejected(home, 'kept/no.json'), await home.proposed()]).toEqual([[], [`promote ${odd}`]]);

    writeFiles(home.path, { [REJECT_SCRIPT]: 'print("rejected")' });
    expect(await home.answer('reject')).toMatchObject({
      message: 'Rejected',
      warning: expect.stringMatching(/was not told.*its list is unchanged/),
    });
  });

  test('its merge questions are declined, also by dismissing our own item about the pair', async () => {
    const facts = [TEA, `${TEA}.`, BEES, 'Past the apple trees there are bees'];
    const side = (id: number): object => ({ fact_id: id, content: facts[id - 1] });
    const proposals = {
      'D-1': { status: 'open', keep: side(1), copy: side(2) },
      'D-2': { status: 'open', keep: side(3), copy: side(4) },
      'D-3': { status: 'stale', keep: side(1), copy: side(4) },
    };
    const home = await TalkingHome.with({
      facts,
      files: dreamingFiles({ 'cache/dream-proposals.json': { proposals } }),
    });
    const statuses = (): string[] => home.read('cache/dream-proposals.json').match(/open|declined/g) ?? [];
    expect(await home.proposed()).toEqual([`merge ${BEES}`]);
    await home.answer('reject');
    const { entries: items } = await home.call('review.inbox', home.named);
    await home.call('review.dismiss', { ...home.named, items, dismissed: true });
    expect(statuses()).toEqual(['declined', 'declined']);
    await home.undo();
    expect(statuses()).toEqual(['open', 'declined']);
  });

  test('it is told when a note goes and its fact remains, unless another note still says it', async () => {
    const notes = [
      'Drinks green tea in the morning.',
      'Beehives stand behind the orchard.',
      `${BEES}, facing south.`,
    ];
    const home = await TalkingHome.with({ facts: [TEA, BEES], notes, files: dreamingFiles() });
    const remove = (entry = '') =>
      home.call('notes.remove', { profile: 'default', note: { place: 'MEMORY.md', entry } });
    await remove(notes[1]);
    expect(existsSync(join(home.path, REJECTED))).toBe(false);
    expect((await remove(notes[0])).notices).toContain(
      'Fact #1 remains, and the dreaming plugin will not put it back.',
    );
    await home.undo();
    expect(rejected(home)).toEqual([]);
    await runJson(['--home', home.path, 'notes', 'remove', 'facing south']);
    expect(rejected(home)).toEqual([BEES]);
  });

  test('a script that fails is reported when Memory or Review removes a note', async () => {
    const home = await TalkingHome.with({
      facts: [TEA],
      notes: ['Drinks green tea in the morning.'],
      files: { [REJECT_SCRIPT]: 'raise SystemExit(3)' },
    });
    const { rows } = await home.call('memory.page', { ...home.named, query: {} });
    const facts = rows.filter(({ kind }) => kind === 'note').map(({ ref, seq }) => ({ ref, seq }));
    const warned = { refs: [facts[0]?.ref], warnings: [expect.stringMatching(/was not told.*code 3/)] };
    const end = { kind: 'end' } as const;
    expect(await home.call('memory.bulk', { ...home.named, facts, action: end })).toMatchObject(warned);
    await home.undo();
    expect(await home.call('review.decide', { ...home.named, verdict: { ...end, facts } })).toMatchObject(
      warned,
    );
  });

  test('an erase clears its copies, and waits for its lock', async () => {
    const text = 'The beehives stand behind the orchard at Quillfen Farm, beyond the second gate on the left';
    const copies = ['cache/dream.json', 'cache/dream-proposals.json', 'kept/no.json', 'memories/DREAMS.md'];
    const home = await TalkingHome.with({
      files: {
        ...dreamingFiles({
          'dreaming.json': { state: { rejected: 'kept/no.json' } },
          'cache/dream.json': { promotions: [candidate(1, text)] },
          'cache/dream-proposals.json': {
            proposals: { 'D-1': { status: 'open', keep: candidate(1, text) } },
          },
          'kept/no.json': { a1: { content: text } },
        }),
        'memories/DREAMS.md': `## Dream 2026-10-01\n- (0.7) ${text.slice(0, 85)} [#1]\n\n${text.slice(0, 45)} [#1]\n`,
      },
    });
    const holding = (): string[] =>
      copies.filter((name) => /beehives|Quill|second gate/.test(home.read(name)));
    const night = spawn(realPython, ['-c', HOLD_LOCK, join(home.path, 'cache/dream-state.lock')]);
    onTestFinished(() => void night.kill());
    await once(night.stdout, 'data');
    const { token, places } = await home.call('trace.find', { texts: [text] });
    const matchIds = places.flatMap(({ matches = [] }) => matches.map(({ id }) => id));
    const erasing = home.call('trace.erase', { token, matchIds });
    await setTimeout(300);
    expect(holding()).toEqual(copies);
    night.stdin.end();
    expect(await erasing).toMatchObject({ failures: [] });
    expect(holding()).toEqual([]);
    expect((await home.call('consolidation.status', home.named)).problems).toEqual([]);
  });

  test('a damaged file is named, and costs only what is in it', async () => {
    const home = await TalkingHome.with({
      facts: [BEES],
      files: {
        ...dreamingFiles({ 'cache/dream.json': { promotions: [candidate(1, BEES)] } }),
        'cache/dream-proposals.json': '{"proposals": {"D-1": {"keep": "quillfen',
      },
    });
    expect(await home.proposed()).toEqual([`promote ${BEES}`]);
    const { code, stderr } = await runCommand(['--home', home.path, 'tidy']);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/dream-proposals\.json is not valid JSON/)]);
    expect(stderr).not.toContain('quillfen');
  });
});
