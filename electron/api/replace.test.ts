import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import type { CallName, Input, Result } from '../../shared/contract/index.ts';
import { fromReply } from '../../shared/failure.ts';
import { Engine } from '../engine/engine.ts';
import { writeChats } from '../engine/trace/testing/chats.ts';
import { readFact, readHistory } from '../sources/facts/store/index.ts';
import { add } from '../sources/facts/writes.ts';
import { runCommand, runJson } from '../testing/command.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome, skillText, writeFiles } from '../testing/hermes.ts';
import { createApi } from './api.ts';

const NOTE = 'Backups go to Atlas';

async function open(...facts: string[]) {
  const home = scratchHome({
    'config.yaml': HOLOGRAPHIC_CONFIG,
    'memories/MEMORY.md': NOTE,
    'skills/ship/SKILL.md': skillText('ship', 'Ship it.', 'Build.\nCopy it to atlas.'),
  });
  const engine = new Engine({ home });
  onTestFinished(() => engine.close());
  const source = engine.facts(undefined, true);
  await source.write((tx) =>
    [...facts, NOTE].map((content) =>
      add(tx, { content, source: { via: content === NOTE ? 'mirror' : 'tool' } }),
    ),
  );
  const dispatch = createApi(engine);
  const call = async <Name extends CallName>(name: Name, input: Input<Name>) =>
    fromReply(await dispatch(name, input)) as Result<Name>;
  const texts = () => [
    ...[...facts, NOTE].map((_, at) => readFact(source.store, at + 1)?.content),
    readFileSync(join(home, 'memories/MEMORY.md'), 'utf8'),
    readFileSync(join(home, 'skills/ship/SKILL.md'), 'utf8').trim().split('\n').at(-1),
  ];
  return { home, source, call, texts, memory: { store: engine.selectedStore(), profile: 'default' } };
}

it('replaces what is ticked in every kind, keeps history, and is undone as one', async () => {
  const { source, call, texts, memory } = await open(
    'The wiki is on Atlas',
    'Atlas is a dog',
    'Uses Atlassian',
  );
  const before = texts();
  const values = { ...memory, old: 'atlas', new: 'Atlas Two' };
  const found = await call('replace.preview', values);
  expect(found.map(({ kind, mirror }) => [kind, mirror])).toEqual([
    ['fact', null],
    ['fact', null],
    ['note', 'fact:4'],
    ['skill', null],
  ]);
  const entries = found.filter(({ ref }) => ref !== 'fact:2');
  const { replaced } = await call('replace.apply', { ...values, entries, how: 'change' });
  expect(replaced.map(({ kind }) => kind)).toEqual(['fact', 'note', 'fact', 'skill']);
  expect(texts()).toEqual([
    'The wiki is on Atlas Two',
    'Atlas is a dog',
    'Uses Atlassian',
    `${NOTE} Two`,
    `${NOTE} Two`,
    'Copy it to Atlas Two.',
  ]);
  expect(readHistory(source.store, 1)?.versions.map(({ status }) => status)).toEqual(['changed', 'current']);
  expect((await call('replace.preview', values)).map(({ ref }) => ref)).toEqual(['fact:2']);
  expect((await call('replace.apply', { ...values, entries })).skipped).toHaveLength(3);
  await call('undo.last', memory);
  expect(texts()).toEqual(before);
});

it('reaches tags and a skill’s other files, unless one has changed since it was shown', async () => {
  const { home, source, call, memory } = await open();
  await source.write((tx) =>
    add(tx, { content: 'The wiki is slow', tags: 'work,atlas', keywords: ['atlas host'] }),
  );
  const script = join(home, 'skills/ship/scripts/up.sh');
  writeFiles(join(home, 'skills/ship'), { 'scripts/up.sh': 'ssh atlas\n', 'assets/a.bin': '\0 atlas' });
  chmodSync(script, 0o755);
  const values = { ...memory, old: 'atlas', new: 'borealis' };
  const now = () => [
    readFact(source.store, 2)?.tags,
    readFileSync(script, 'utf8'),
    statSync(script).mode & 0o777,
  ];
  const stale = await call('replace.preview', values);
  expect(stale.map(({ after }) => after)).toEqual([
    'The wiki is slow\nTags: work,borealis, borealis host',
    'Backups go to borealis',
    `Copy it to borealis.\n${join('scripts', 'up.sh')}:\nssh borealis`,
  ]);
  writeFileSync(script, 'ssh atlas up\n');
  expect(await call('replace.apply', { ...values, entries: stale.slice(2) })).toMatchObject({ replaced: [] });
  const before = now();
  await call('replace.apply', { ...values, entries: await call('replace.preview', values) });
  expect(now()).toEqual(['work,borealis\nkeywords: borealis host', 'ssh borealis up\n', 0o755]);
  await call('undo.last', memory);
  expect(now()).toEqual(before);
});

it('names the open chats that had the old text, and no others', async () => {
  const { home, call, memory } = await open('The wiki is on "Atlas"', 'Rows on Sundays');
  writeChats(home, {
    sessions: [
      { id: 'recalled' },
      { id: 'prompted', system_prompt: NOTE },
      { id: 'opened' },
      { id: 'other' },
      { id: 'ended', ended_at: 5 },
    ],
    messages: [
      ...['recalled', 'ended'].map((session_id) => ({
        session_id,
        api_content: '- [0.5] The wiki is on "Atlas"',
      })),
      { session_id: 'opened', content: JSON.stringify({ content: 'Build.\nCopy it to atlas.' }) },
      ...['prompted', 'other'].map((session_id) => ({ session_id, content: 'Good morning' })),
    ],
  });
  const values = { ...memory, old: 'atlas', new: 'Borealis' };
  const { openChats } = await call('replace.apply', {
    ...values,
    entries: await call('replace.preview', values),
  });
  expect(openChats?.map(({ id }) => id).sort()).toEqual(['opened', 'prompted', 'recalled']);
  await call('undo.last', memory);
  const rows = (await call('memory.page', { ...memory, query: {} })).rows.filter(
    ({ kind }) => kind === 'fact',
  );
  const bulk = (action: Input<'memory.bulk'>['action']) =>
    call('memory.bulk', { ...memory, facts: rows, action });
  expect(await bulk({ kind: 'feedback', helpful: true })).not.toHaveProperty('openChats');
  expect(await bulk({ kind: 'end' })).toMatchObject({ openChats: [{ id: 'recalled' }] });
});

it('keeps to whole values', async () => {
  const { call, memory } = await open('Runs 3 jobs on Python 3.5 at 9:3', 'The env is in .env');
  const after = async (old: string) =>
    (await call('replace.preview', { ...memory, old, new: '$&' })).map((one) => one.after);
  expect(await after('3')).toEqual(['Runs $& jobs on Python 3.5 at 9:3']);
  expect(await after('.env')).toEqual(['The env is in $&']);
});

it('is a command that shows its changes unless it has --yes', async () => {
  const { home, texts } = await open('The wiki is on Atlas');
  const args = ['--home', home, 'replace', 'Atlas', 'Borealis'];
  expect((await runCommand(args)).stdout).toContain('+ Copy it to Borealis.');
  expect(texts().join()).not.toContain('Borealis');
  expect(await runJson([...args, '--yes'])).toMatchObject({
    replaced: [{ ref: 'fact:1', kind: 'fact' }, {}, {}, {}],
  });
  expect(texts().join()).not.toMatch(/atlas/i);
  expect((await runCommand(['--home', home, 'replace', 'Borealis', ' ', '--yes'])).code).toBe(1);
});
