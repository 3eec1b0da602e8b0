// Calls each of the 83 routes of release 0.1.0 as a program written against it would.
import { join } from 'node:path';
import { add } from '../../electron/sources/facts/store/index.ts';
import type { Served } from '../../electron/testing/command.ts';
import { agentAdds, agentWrites } from '../../electron/testing/lived-store.ts';

// biome-ignore lint/suspicious/noExplicitAny: the answers are another release's, so today's types do not apply
type Call = (route: string, input?: object) => Promise<any>;

export const routeCaller =
  ({ origin, token }: Served): Call =>
  async (route, input = {}) => {
    const request = {
      method: 'POST',
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(input),
    };
    const reply = await (await fetch(`${origin}/api/${route}`, request)).json();
    if (!reply.ok) throw new Error(`${route} failed: ${reply.error.message}`);
    return reply.value ?? null;
  };

async function factRoutes(call: Call, store: string): Promise<void> {
  const seen = async (factId: number) => ({
    factId,
    revision: (await call('facts.detail', { factId })).revision,
  });
  for (const content of ['Nora Vance lives in Ghent', 'Nora Vance lives in Turin', 'Billing uses Redis'])
    await call('facts.add', {
      content,
      category: 'general',
      tags: 'a',
      keywords: ['b'],
      validFrom: '2025-01-01',
    });
  await agentAdds(store, 'The wifi password is Tulip47x', 'Emil Berg rows', 'Emil Berg likes quillfen');
  await call('facts.change', { ...(await seen(3)), content: 'Billing uses Valkey' });
  await call('facts.correct', { ...(await seen(3)), content: 'Billing uses Valkey 8' });
  await call('facts.revert', await seen(3));
  await call('facts.label', { ...(await seen(3)), tags: 'billing' });
  await call('facts.feedback', { ...(await seen(3)), helpful: true });
  await call('facts.undo', { steps: (await call('facts.end', await seen(3))).undo });
  const facts = await call('facts.pick', { query: { search: 'Nora' } });
  await call('facts.bulk', { facts: [...facts, { factId: 3, seq: 9 }], action: { kind: 'tag', tag: 'x' } });
  await call('facts.page', { query: { search: 'Nora', sort: { by: 'id', descending: false } } });
  await call('facts.page', { query: { asOf: { day: '2025-06-01', clock: 'held' } }, group: 'undetermined' });
  await call('facts.activity', { clock: 'held' });
  await call('facts.screen', { text: 'The wifi password is Tulip47x' });
  await call('recall.preview', { message: 'Where does Nora Vance live?' });
  for (const route of ['facts.facets', 'facts.quarantine', 'stores.info']) await call(route);
  const version = { content: 'a', recordedAt: '2025-01-01 00:00:00', source: { sessionId: 's', via: null } };
  await call('sources.conversation', { version });

  const [{ entityId }, other] = (await call('entities.list')).entities;
  await call('entities.detail', { entityId, limit: 5 });
  await call('entities.alias', { entityId, alias: 'Norrie' });
  await call('entities.rename', { entityId, name: 'Nora V' });
  await call('entities.delete', { entityId: other.entityId });
}

async function reviewRoutes(call: Call): Promise<void> {
  const [{ kind, facts }] = (await call('review.inbox', { kind: 'conflict' })).entries;
  await call('review.evidence', { factIds: [1, 2] });
  await call('review.dismiss', { items: [{ kind, facts }], dismissed: true });
  for (const route of ['restoreDismissed', 'count', 'changes']) await call(`review.${route}`);
  const [keep, loser] = facts.map(({ factId, seq }: Record<string, number>) => ({ factId, seq }));
  await call('review.decide', { verdict: { kind: 'changed', keep, facts: [loser] } });
  await call('review.looked', { at: '2025-01-01 00:00:00' });
  await call('review.teachers', { kind: 'session' });
  const teacher = { kind: 'session', id: 'talk', platform: null };
  const [{ row }] = await call('review.taught', { teacher });
  await call('review.takeBack', { teacher, facts: [{ factId: row.factId, seq: row.seq }] });
}

async function forgetRoutes(call: Call): Promise<void> {
  const { token } = await call('forget.preview', { factIds: [6] });
  await call('forget.commit', { factIds: [6], token });
  await call('facts.add', { content: 'Emil Berg likes quillfen' });
  for (const route of ['forget.tombstones', 'forget.scrub', 'review.returned']) await call(route);
  const trace = await call('trace.find', { texts: ['quillfen', 'ferry'] });
  const matchIds = trace.places.flatMap(({ matches }: { matches: { id: string }[] }) =>
    matches.map(({ id }) => id),
  );
  await call('trace.erase', { token: trace.token, matchIds });
  for (const route of ['trace.receipt', 'trace.close']) await call(route, { token: trace.token });
}

async function noteRoutes(call: Call): Promise<void> {
  const profile = 'default';
  const draft = { profile, file: 'MEMORY.md', text: 'Billing uses Valkey\nOwns a kayak' };
  await call('notes.check', draft);
  const { note } = await call('notes.add', draft);
  await call('notes.echoes', { factId: 3, before: 'Billing uses Valkey', after: 'Billing uses Kafka' });
  await call('notes.search', { profile, query: 'kay' });
  await call('notes.shift', { profile, note, direction: 'up' });
  const part = await call('notes.split', { profile, note });
  const edited = await call('notes.edit', { profile, note: part.note, text: 'Billing uses Kafka' });
  await call('notes.remove', { profile, note: edited.note });
  await call('notes.configure', { profile, autoEvict: true });
  for (const route of ['view', 'repair', 'evict', 'autoEvict']) await call(`notes.${route}`, draft);
}

async function conversationRoutes(call: Call, url: string): Promise<void> {
  await call('conversations.connect', { url });
  const [{ key }] = (await call('conversations.list')).conversations;
  const [{ id }] = (await call('conversations.read', { key, window: 8, last: 10 })).messages;
  const redaction = await call('conversations.previewRedact', { key, id, wholeTurn: false });
  await call('conversations.redact', { key, ids: [id], token: redaction.token });
  await call('conversations.delete', {
    key,
    token: (await call('conversations.previewDelete', { key })).token,
  });
  for (const route of ['status', 'disconnect']) await call(`conversations.${route}`);
}

async function otherRoutes(call: Call, home: string): Promise<void> {
  const file = { path: join(home, 'facts.csv') };
  await call('transfer.export', { format: 'md' });
  await call('transfer.save', { format: 'csv', ...file });
  await call('transfer.import', { file, token: (await call('transfer.preview', { file })).token });
  const [profile, profiles] = ['default', ['default']];
  for (const route of ['setup.overview', 'stores.start', 'stores.sample']) await call(route);
  await call('setup.stores', { profile });
  await call('setup.search', { query: 'Nora' });
  await call('setup.edit', { profile, change: { cronWrites: false } });
  await call('setup.chooseProgram', { path: null });
  await call('setup.decline', { profiles });
  await call('setup.run', { profiles, consent: (await call('setup.plan', { profiles })).consent });
  await call('setup.ask', { profile });
  await call('jobs.cancel', { job: 'none' });
}

export async function callEveryRoute(
  served: Served,
  { home, redisUrl }: { home: string; redisUrl: string },
  note: (name: string, answer: unknown) => void,
): Promise<void> {
  const store = join(home, 'memory_store.db');
  const call: Call = async (route, input) => {
    const answer = await routeCaller(served)(route, { store, ...input });
    note(`route ${route}`, answer);
    return answer;
  };
  await call('stores.create');
  await factRoutes(call, store);
  await agentWrites(store, (tx) => add(tx, { content: 'Lunch is at one', source: { sessionId: 'talk' } }));
  await reviewRoutes(call);
  await forgetRoutes(call);
  await noteRoutes(call);
  await conversationRoutes(call, redisUrl);
  await otherRoutes(call, home);
}
