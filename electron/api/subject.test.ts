import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it, vi } from 'vitest';
import type { Input } from '../../shared/contract/index.ts';
import { isSure } from '../../shared/subject.ts';
import { plantShop } from '../engine/subject/testing/shop.ts';
import { add, change } from '../sources/facts/store/index.ts';
import { runCommand, runJson } from '../testing/command.ts';
import { scratchHome, writeFiles } from '../testing/hermes.ts';
import { lacksModels, testModels } from '../testing/needs.ts';
import { openClient } from './testing/client.ts';

async function openShop() {
  const home = scratchHome();
  await plantShop(home);
  const { engine, call } = openClient({ home });
  const memory = { store: engine.selectedStore(), profile: 'default' };
  const column = (file: string, sql: string): unknown[] => {
    const db = new Sqlite(join(home, file), { readonly: true });
    const values = db.prepare(sql).pluck().all();
    db.close();
    return values;
  };
  async function find(who: Partial<Input<'subject.find'>>) {
    const subject = await call('subject.find', { ...memory, ...who });
    return { ...subject, ids: [...subject.entries, ...subject.turns].filter(isSure).map(({ id }) => id) };
  }
  async function forget(token: string, ids: string[]) {
    const trace = await call('subject.trace', { token, ids });
    const erase = () => call('subject.erase', { token: trace.token, matchIds: trace.ticked });
    return { trace, erase, receipt: await erase() };
  }
  return {
    ...{ home, engine, call, memory, column, find, forget },
    facts: (file = 'memory_store.db') => column(file, 'SELECT content FROM facts ORDER BY fact_id'),
    said: (chat: string) =>
      column(
        'state.db',
        `SELECT content FROM messages WHERE session_id = '${chat}' AND role != 'tool' AND content > ''`,
      ),
    read: (file: string) => readFileSync(join(home, file), 'utf8'),
  };
}

it('finds a person by an alias in every kind of place, and erases them and nobody else', async () => {
  const { home, engine, call, column, find, forget, facts, said, read } = await openShop();
  const subject = await find({ name: 'hanni' });
  expect(subject).toMatchObject({
    names: ['hanni', 'Hannah Weiss'],
    maybe: ['Hannah'],
    authors: [{ id: 'telegram:4242' }],
  });
  expect(
    subject.entries
      .map(({ id, kind, why, action }) => `${kind === 'fact' ? id : kind} ${why} ${action}`)
      .sort(),
  ).toEqual([
    'fact:1 names forget',
    'fact:1@holographic-users/telegram-4242.db theirs forget',
    'fact:2 turn forget',
    'fact:3 names blank',
    'fact:4 theirs forget',
    'fact:5 theirs forget',
    'fact:7 names forget',
    'note names cut',
    'skill names cut',
  ]);

  const { trace, receipt, erase } = await forget(subject.token, [...subject.ids, 'fact:2']);
  expect(trace.words.map(({ text }) => text)).toEqual([
    expect.stringContaining('Tr0ub4dor&3xyz'),
    'DE4471902835',
  ]);
  expect(receipt).toMatchObject({ turns: 3, copies: { failures: [] } });
  expect(await erase()).toEqual(receipt);
  expect(facts()).toEqual([
    'The book club is led by Tom Baker',
    'Reads only crime novels',
    'Hannah Berg delivers on Fridays',
  ]);
  expect(
    column('memory_store.db', 'SELECT content FROM fact_versions WHERE fact_id = 3 ORDER BY seq')[0],
  ).toBe('[erased]');
  expect([facts('holographic-users/telegram-4242.db'), facts('holographic-users/telegram-7.db')]).toEqual([
    [],
    ['Prefers to be reached by email'],
  ]);
  expect(read('memories/MEMORY.md')).toMatch(
    /^The shop opens at nine; Tom Baker collects maps.\n§\nClosed on Mondays/,
  );
  expect(read('skills/invoices/SKILL.md')).toContain('Print them.\nERASED.\nFile them.');
  expect(said('owner')).toEqual(['[erased]. The rent is due tomorrow.', 'Noted.']);
  expect(new Set(said('hannah'))).toEqual(new Set(['[erased]']));
  expect(said('tom')).toEqual([
    'Thanks a lot',
    'You are welcome.',
    'How can you reach me?',
    'Prefers to be reached by email',
  ]);
  expect(said('group')).toEqual(['[Tom Baker] Only crime for me', 'Crime it is.', '[erased]', '[erased]']);
  expect(
    (await call('trace.receipt', { token: trace.token })).places.filter(({ state }) => state !== 'clean'),
  ).toEqual([]);
  expect(await find({ name: 'Hannah Weiss' })).toMatchObject({ entries: [], turns: [] });

  expect(await find({ author: 'telegram:4242' })).toMatchObject({ names: [], entries: [], turns: [] });

  await engine.close();
  const holding = [home, engine.state.folder].flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true }).filter(
      (file) =>
        file.isFile() &&
        /weiss|hanni|walnuts|Tr0ub4|DE4471|poetry|side door|Rare verse/i.test(
          readFileSync(join(file.parentPath, file.name), 'latin1'),
        ),
    ),
  );
  expect(holding.map(({ name }) => name)).toEqual([]);
});

it('leaves what is unticked, and refuses what has changed or was never shown', async () => {
  const { engine, call, find, forget, facts, read } = await openShop();
  await expect(find({ name: ' ' })).rejects.toMatchObject({ code: 'invalid' });
  await expect(find({ author: 'telegram:1' })).rejects.toMatchObject({ code: 'not_found' });
  const { token, ids } = await find({ author: 'telegram:4242' });
  await expect(call('subject.trace', { token, ids: ['fact:6'] })).rejects.toMatchObject({
    code: 'unconfirmed',
  });
  const trace = await call('subject.trace', { token, ids });
  await engine.facts().write((tx) => change(tx, { factId: 4, content: 'Tom Baker collects first editions' }));
  await expect(call('subject.erase', { token: trace.token, matchIds: trace.ticked })).rejects.toMatchObject({
    code: 'stale',
  });
  await expect(call('subject.trace', { token, ids })).rejects.toMatchObject({ code: 'stale' });
  expect(facts()).toHaveLength(8);

  await forget(token, ['fact:7']);
  expect(facts()).toHaveLength(7);
  expect(read('memories/MEMORY.md') + read('skills/invoices/SKILL.md')).toMatch(
    /Hannah Weiss pays late.*Remind Hannah Weiss/s,
  );
});

it('does not take an ordinary word for the author who is called by it', async () => {
  const { engine, find } = await openShop();
  const source = { platform: 'slack', userId: 'U1', userName: 'Will' };
  await engine
    .facts()
    .write((tx) => [
      add(tx, { content: 'Likes atlases', source }),
      add(tx, { content: 'The rent will rise' }),
    ]);
  expect(await find({ author: 'slack:U1' })).toMatchObject({ names: [], maybe: ['Will'], ids: ['fact:9'] });
  expect(await find({ name: 'Will' })).toMatchObject({
    problems: [expect.stringContaining('ordinary word')],
  });
});

it('exports their data, and nobody else’s', async () => {
  const { home, call, find } = await openShop();
  const { token, ids } = await find({ author: 'telegram:4242' });
  for (const format of ['text', 'json'] as const) {
    const { text } = await call('subject.export', { token, ids, format });
    for (const theirs of [
      'DE4471902835',
      'pays late',
      'Remind',
      'is led by Hannah',
      'owes forty',
      '<b>My password',
      'Side door, please',
      'a new customer',
      'by email',
    ])
      expect(text).toContain(theirs);
    expect(text).not.toMatch(/Tom|Baker|crime|maps|rent is|opens at|Print them|Berg|Tr0ub4|sold us/);
  }
  const path = join(home, 'data.json');
  await runJson(['--home', home, 'subject', 'export', 'Hannah Weiss', '--reveal-secrets', '--out', path]);
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({
    format: 'palimpsest-subject',
    version: 1,
    accounts: ['telegram:4242'],
  });
  expect(readFileSync(path, 'utf8')).toContain('Tr0ub4dor');
  const group = await find({ chat: 'group' });
  await expect(call('subject.export', { ...group, format: 'text' })).rejects.toMatchObject({
    code: 'ambiguous',
  });
});

it('forgets a chat from the command, only with --yes', async () => {
  const { home, facts, said } = await openShop();
  const command = ['--home', home, 'subject', 'forget', '--session', 'group', '--keep', 'fact:6'];
  expect(await runCommand(command)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/\[x\] fact:5.*\[ \] fact:6.*needs --yes/s),
  });
  expect(facts()).toHaveLength(8);
  expect(await runJson([...command, '--yes'])).toMatchObject({ refs: ['fact:5'], turns: 2, failures: [] });
  expect(new Set(said('group'))).toEqual(new Set(['[erased]']));
  expect(said('hannah')).toContain('Thanks a lot');
});

it('sees a name or a secret come back in other words, a few times at most, until it is stopped', async () => {
  const { home, engine, call, memory, find, forget } = await openShop();
  const learn = (...texts: string[]) =>
    engine.facts().write((tx) => texts.map((content) => add(tx, { content })));
  const back = async () =>
    (await call('review.returned', memory)).map(({ facts }) => facts[0]?.ref.replace(/note:.*/, 'note'));
  await learn('Rose sends the newsletter', 'Takes medication at noon');
  const subject = await find({ name: 'Hannah Weiss', also: ['Rose', 'medication'] });
  await forget(
    subject.token,
    subject.ids.filter((id) => id !== 'fact:7'),
  );
  expect(await back()).toEqual([]);

  await learn(
    'Transfers go to de4471902835',
    'A rose grows by the door',
    'The cat needs medication',
    'Ask Rose about it',
  );
  writeFiles(home, { 'memories/USER.md': 'Is friends with HANNAH WEISS' });
  expect((await back()).sort()).toEqual(['fact:11', 'fact:14', 'note']);
  await learn(...Array.from({ length: 20 }, (_, at) => `Rose Street has ${at} shops`));
  expect(await back()).toHaveLength(5);

  const [watch] = await call('subject.watches', memory);
  await call('subject.unwatch', { ...memory, id: watch?.id ?? '' });
  expect(await back()).toEqual([]);
});

it('watches the names of a fact that is forgotten by itself', async () => {
  const { engine, call, memory } = await openShop();
  const chosen = { ...memory, refs: ['fact:8'] };
  const [{ token }, trace] = [await call('forget.preview', chosen), await call('trace.find', chosen)];
  await call('forget.commit', { ...chosen, token, copies: { token: trace.token, matchIds: [] } });
  await engine.facts().write((tx) => add(tx, { content: 'The van is driven by Hannah Berg' }));
  expect(await call('review.returned', memory)).toMatchObject([
    { facts: [{ ref: 'fact:9' }], watch: expect.any(String) },
  ]);
});

it.skipIf(lacksModels())(
  'suggests what says a topic in other words, and afterwards what is still close',
  async () => {
    vi.stubEnv('PALIMPSEST_MODELS', testModels);
    const { engine, call, find, forget, facts, said } = await openShop();
    await engine.facts().write((tx) => add(tx, { content: 'Enjoys detective stories and murder mysteries' }));
    const subject = await find({ name: 'thrillers about criminals' });
    expect(subject).toMatchObject({ entries: [], canSuggest: true });
    const { entries, turns } = await call('subject.suggest', subject);
    expect(
      entries
        .slice(0, 2)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(['fact:6', 'fact:9']);
    expect(turns[0]?.user.text).toBe('Only crime for me');
    expect([...entries, ...turns].some(isSure)).toBe(false);

    await forget(subject.token, ['fact:6', turns[0]?.id ?? '']);
    expect(facts()).not.toContain('Reads only crime novels');
    expect(said('group').slice(0, 2)).toEqual(['[erased]', '[erased]']);
    expect((await call('subject.suggest', subject)).entries[0]?.id).toBe('fact:9');
  },
);
