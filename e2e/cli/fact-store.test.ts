import { expect, test } from 'vitest';
import { wordsIn } from '../../electron/sources/facts/store/testing/bytes.ts';
import { scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { agentAdds, livedStore } from '../../electron/testing/lived-store.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import { type Answer, idsOf, startAgent } from '../support/tools.ts';

test('add says what it did with each part that it was given', async () => {
  const { facts } = startAgent('--db', scratchStoreFile());
  const long = 'k'.repeat(41);
  const added = await facts('add', {
    content: ' Nora flies to Oslo tomorrow ',
    category: 'user_pref',
    tags: ['travel', 'work'],
    keywords: `plane, PLANE, ${long}`,
    entities: ['Nora', 'a/b', 'password: Tulip47'],
    origin: 'inferred',
    valid_from: null,
    unknown_argument: true,
  });
  expect(added).toEqual({
    fact_id: 1,
    status: 'added',
    keywords: ['plane'],
    keywords_dropped: [long],
    entities_not_linked: [
      { position: 1, reason: 'characters' },
      { position: 2, reason: 'screened' },
    ],
    dates_added: [expect.stringMatching(/^\d{4}-\d\d-\d\d$/)],
  });
  const content = `Nora flies to Oslo tomorrow (${added.dates_added[0]})`;
  expect((await facts('search', { query: 'planes', explain: true })).results).toMatchObject([
    {
      content,
      tags: 'travel, work\nkeywords: plane',
      trust_score: 0.4,
      origin: 'inferred',
      fts_rank: 1,
      why: { kind: 'tags' },
    },
  ]);
  expect(await facts('add', { content, keywords: 'trip' })).toEqual({
    fact_id: 1,
    status: 'exists',
    keywords_not_set: true,
  });
  expect(
    await facts('change', { fact_id: '1', content: 'Nora stays home today', dates: 'keep' }),
  ).not.toHaveProperty('dates_added');
  expect(await facts('add', { content })).toMatchObject({
    fact_id: 1,
    status: 'past_version',
    stored: false,
  });
});

test('old spellings keep the id: supersedes changes, update corrects, remove forgets', async () => {
  const db = scratchStoreFile();
  const { facts } = startAgent('--db', db);
  await facts('add', { content: 'Billing uses Redis' });
  await facts('add', { content: 'Tom keeps goats' });
  expect(await facts('add', { content: 'Billing uses Valkye', supersedes: 1 })).toMatchObject({
    fact_id: 1,
    status: 'changed',
    superseded: 1,
  });
  expect(await facts('update', { fact_id: 1, content: 'Billing uses Valkey' })).toMatchObject({
    updated: true,
  });
  expect(await facts('update', { fact_id: 2, content: 'Billing uses Valkey' })).toMatchObject({
    updated: false,
    duplicate_of: 1,
  });
  expect(await facts('history', { fact_id: 1 })).toMatchObject({
    current: true,
    versions: [
      { status: 'changed', source: { via: 'tool' } },
      { status: 'corrected' },
      { status: 'current', version: 3 },
    ],
  });
  expect(await facts('remove', { fact_id: 1 })).toMatchObject({ removed: true, scrub: 'done' });
  expect(wordsIn(db, 'Redis', 'Valk')).toEqual([]);
  expect(await facts('remove', { fact_id: 1 })).toMatchObject({ removed: false });
  expect(await facts('remove', { fact_id: 99 })).toMatchObject({ removed: false });
  expect(await facts('forget', { fact_id: 1 })).toMatchObject({ forgotten: true, already: true });
  expect(await facts('add', { content: 'billing uses redis.' })).toMatchObject({
    status: 'added',
    forgotten_before: { fact_id: 1 },
  });
});

test('an ended fact resumes, and a merge checks what the caller saw', async () => {
  const { facts } = startAgent('--db', await livedStore(scratchFolder()));
  expect(await facts('change', { fact_id: 3, content: 'The office is in Turin' })).toMatchObject({
    status: 'resumed',
    version: 2,
  });
  expect(await facts('revert', { fact_id: 3 })).toEqual({ fact_id: 3, status: 'reverted', ended: true });
  expect(await facts('merge', { fact_id: 2, from: [7], expect: { 7: 1 } })).toMatchObject({
    code: 'stale',
    changed_since: [7],
  });
  expect(await facts('merge', { fact_id: 2, from: '7' })).toMatchObject({
    merged: [7],
    into: 2,
    already: [],
  });
  expect(await facts('history', { fact_id: 7 })).toMatchObject({ current: false, merged_into: 2 });
  expect(await facts('stats')).toMatchObject({
    facts: 7,
    low_trust: 1,
    by_category: { project: 3, user_pref: 2, tool: 1, general: 1 },
    history: { past_versions: 2, corrected: 2, ended_facts: 1, merged_facts: 1, forgotten: 0 },
  });
  expect(await facts('forget', { fact_id: 2 })).toMatchObject({ merged_copies: [7], versions: 3 });
});

test('pages cover every fact once, and quarantined ones are marked', async () => {
  const db = scratchStoreFile();
  const ids = await agentAdds(
    db,
    ...Array.from({ length: 104 }, (_, at) => `Locker ${at} is blue`),
    'The locker password is Tulip47',
  );
  const { facts } = startAgent('--db', db);
  const today = new Date().toISOString().slice(0, 10);
  for (const [action, args] of [
    ['list', {}],
    ['list', { as_of: today }],
    ['search', { query: 'locker' }],
  ] as const) {
    expect((await facts(action, args)).count).toBe(10);
    const first = await facts(action, { ...args, limit: 5_000 });
    const last = await facts(action, { ...args, offset: first.next_offset });
    expect([first.count, last.count, last.next_offset]).toEqual([100, 5, undefined]);
    const rows: Answer[] = [first, last].flatMap((page) => page.facts ?? page.results);
    expect(idsOf(rows).sort((a, b) => a - b)).toEqual(ids);
    expect(rows.filter(({ quarantined }) => quarantined)).toMatchObject([
      { fact_id: 105, quarantine: { reasons: ['credential'], withheld: true, dangerous: true } },
    ]);
  }
});

test('feedback moves trust, which orders and filters reads', async () => {
  const db = scratchStoreFile();
  await agentAdds(db, 'Nora keeps bees', 'Nora keeps goats');
  const { facts, call } = startAgent('--db', db);
  expect(await call('fact_feedback', { action: 'helpful', fact_id: 2 })).toEqual({
    fact_id: 2,
    old_trust: 0.5,
    new_trust: 0.55,
    helpful_count: 1,
  });
  for (let times = 0; times < 3; times++) await call('fact_feedback', { action: 'unhelpful', fact_id: 1 });
  expect(idsOf((await facts('list')).facts)).toEqual([2, 1]);
  expect(idsOf((await facts('search', { query: 'Nora' })).results)).toEqual([2]);
  expect(idsOf((await facts('search', { query: 'Nora', min_trust: '0' })).results)).toEqual([2, 1]);
  const confirm = (session_id: string) =>
    call('fact_feedback', { action: 'confirmed', fact_id: 2, session_id });
  expect(await confirm('a')).toMatchObject({
    confirmed: true,
    confirmations: 1,
    trust_score: 0.6,
    origin: 'confirmed',
  });
  expect(await confirm('a')).toMatchObject({ confirmed: false, confirmations: 1 });
});

test('names find facts, and are aliased, renamed and deleted', async () => {
  const db = scratchStoreFile();
  await agentAdds(
    db,
    'Nora Vance leads Project Marrowgate',
    'Nora Vance keeps bees',
    'Tom Hale audits Project Marrowgate',
  );
  const { facts } = startAgent('--db', db);
  const found = async (action: string, args: object): Promise<number[]> =>
    idsOf((await facts(action, args)).results).sort();
  await facts('add', { content: 'The kettle is descaled monthly', entities: 'Quillfen' });
  expect(await found('probe', { entity: 'nora vance' })).toEqual([1, 2]);
  expect(await found('probe', { entity: 'bee' })).toEqual([2]);
  expect(await found('related', { entity: 'Tom Hale' })).toEqual([3]);
  expect(await found('reason', { entities: ['Nora Vance', 'Project Marrowgate'] })).toEqual([1]);
  expect(await found('reason', { entities: ['Nora Vance', 'bees'] })).toEqual([2]);
  expect((await facts('entities', { status: 'provisional' })).entities).toMatchObject([
    { name: 'Tom Hale', facts: 1 },
  ]);

  expect(await facts('alias', { entity: 'Nora Vance', content: 'Nonny' })).toMatchObject({
    alias: 'Nonny',
    merged: [],
  });
  expect(await facts('rename', { entity: 'Nonny', content: 'Tom Hale' })).toMatchObject({
    code: 'duplicate',
  });
  expect(await facts('rename', { entity: 'Nonny', content: 'Eleanor Vance' })).toMatchObject({
    previous: 'Nora Vance',
  });
  expect(await found('probe', { entity: 'Eleanor Vance' })).toEqual([1, 2]);
  expect(await facts('delete_entity', { entity: 'Quillfen' })).toMatchObject({
    deleted: true,
    facts_unlinked: 1,
    facts_deleted: 0,
    scrub: 'done',
  });
  expect(await facts('delete_entity', { entities: ['Eleanor Vance', 'nonny', 'Nobody'] })).toMatchObject({
    deleted: [{ entity: 'Eleanor Vance', aliases_dropped: 2 }],
    covered: ['nonny'],
    not_found: ['Nobody'],
  });
  expect(wordsIn(db, 'Quillfen', 'Nonny', 'Eleanor', 'kettle')).toEqual(['kettle']);
});

test('add names what a fact repeats or contradicts, and contradict finds the pair', async () => {
  const { facts } = startAgent('--db', scratchStoreFile());
  await facts('add', { content: 'Nora Vance lives in Ghent' });
  await facts('add', { content: 'Ask before deploying', category: 'project' });
  expect(await facts('add', { content: 'Always ask before deploying' })).toMatchObject({
    similar: [{ fact_id: 2 }],
  });
  expect(await facts('add', { content: 'Nora Vance lives in Turin' })).toMatchObject({
    status: 'added',
    possible_conflicts: [
      { fact_id: 1, content: 'Nora Vance lives in Ghent', word_overlap: expect.any(Number) },
    ],
  });
  expect((await facts('contradict')).results).toMatchObject([
    { fact_a: { fact_id: 1 }, fact_b: { fact_id: 4 }, shared_entities: ['Nora Vance'], entity_overlap: 1 },
  ]);
  expect(await facts('contradict', { category: 'project' })).toMatchObject({ count: 0 });
  const { valid_to } = await facts('end', { fact_id: 1 });
  expect(await facts('contradict')).toMatchObject({ count: 0 });
  expect((await facts('add', { content: 'Nora Vance lives in Ghent.' })).past_versions).toMatchObject([
    { fact_id: 1, status: 'ended', until: valid_to },
  ]);
});

test('export gives a page of Markdown with secrets masked', async () => {
  const db = scratchStoreFile();
  await agentAdds(db, 'Nora Vance keeps bees', 'The router password is Tulip47', 'Tom keeps goats');
  const { markdown, ...rest } = await startAgent('--db', db).facts('export', { limit: 2 });
  expect(rest).toEqual({ count: 2, next_offset: 2 });
  expect(markdown).toMatch(
    /^# Holographic facts \(2 of 3\)\n\n- #1 \[0.50, general\] Nora Vance keeps bees — Nora Vance\n/,
  );
  expect(markdown).toContain('The router password is ••••••••');
});
