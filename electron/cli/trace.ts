import { accessLine, agentAccess } from '../../shared/agent-access.ts';
import { type TraceReceipt, traceCalls } from '../../shared/contract/trace.ts';
import { isFailure } from '../../shared/failure.ts';
import { parseInput } from '../../shared/parse-input.ts';
import {
  BEYOND_REACH,
  byKind,
  type Erasure,
  inState,
  type Place,
  type TracedPlace,
} from '../../shared/trace.ts';
import type { KnownRedis } from '../engine/trace/sweep-redis.ts';
import { type TraceScope, TraceSession } from '../engine/trace/trace-session.ts';
import { reachOf, traceScope } from '../engine/trace/traces.ts';
import type { Work } from '../platform/jobs.ts';
import { parseAddress } from '../sources/conversations/address.ts';
import { connectRedis } from '../sources/conversations/connect.ts';
import { loadConversationSettings } from '../sources/conversations/settings.ts';
import { confirmErasing } from './confirm-erasing.ts';
import type { Cli } from './context.ts';
import { erasePreview, planErasing } from './erase-preview.ts';
import { textOrStdin } from './stdin.ts';

export interface TraceOptions {
  word?: string[];
  redis?: string;
  ca?: string;
}

async function begin(cli: Cli, given: string[], options: TraceOptions): Promise<[TraceSession, TraceScope]> {
  const session = new TraceSession(
    parseInput(traceCalls['trace.find'].input.pick({ texts: true }), { texts: given }).texts,
  );
  const engine = await cli.engine();
  const redis = await namedRedis(options);
  if (redis && 'connection' in redis) engine.onClose(() => redis.connection.close());
  return [session, traceScope(engine, engine.options.db, redis)];
}

function withProgress<T>(cli: Cli, run: (work: Work) => Promise<T>): Promise<T> {
  const watched = process.stderr.isTTY && !cli.json;
  const status = (line: string): void => void (watched && process.stderr.write(`\r\x1b[K${line}`));
  return run({
    progress: ({ label, done, total }) =>
      status(total ? `${label} (${Math.floor((100 * done) / total)}%)` : label),
  }).finally(() => status(''));
}

export async function trace(cli: Cli, text: string, options: TraceOptions): Promise<void> {
  const [session, scope] = await begin(cli, [await textOrStdin(text), ...(options.word ?? [])], options);
  const places = await withProgress(cli, (work) => session.find(scope, work));
  cli.print({ places: places.map(placeJson) }, () => report(places));
}

export interface EraseOptions extends TraceOptions {
  yes?: boolean;
  insideWords?: boolean;
  deleteChats?: boolean;
  evenPrompts?: boolean;
}

export async function erase(cli: Cli, texts: string[], options: EraseOptions): Promise<void> {
  const [session, scope] = await begin(cli, await Promise.all([...new Set(texts)].map(textOrStdin)), options);
  const redis = scope.redis && 'connection' in scope.redis ? scope.redis.connection : undefined;
  const reach = reachOf(await cli.engine(), redis);
  const places = await withProgress(cli, (work) => session.find(scope, work));
  const plan = planErasing(places, options);
  if (!options.yes && plan.ids.length + plan.deletions.length > 0)
    await confirmErasing(cli, erasePreview(places, plan), 'erase');
  const deletions: Erasure[] = [];
  for (const { place, chats } of plan.deletions) {
    const chatIds = chats.map(({ id }) => id);
    deletions.push(await withProgress(cli, (work) => session.deleteChats(place.path, chatIds, reach, work)));
  }
  const copies = await withProgress(cli, (work) => session.erase(plan.ids, reach, work));
  const { erased } = copies;
  const deleted = deletions.reduce((sum, { erased }) => sum + erased, 0);
  const failures = [...deletions, copies].flatMap(({ failures }) => failures);
  const receipt = await withProgress(cli, (work) => session.receipt(scope, work));
  printReceipt(
    cli,
    receipt,
    { erased, failures },
    { deleted_chats: deleted },
    deleted > 0 ? [`Hermes deleted ${deleted} ${deleted === 1 ? 'chat' : 'chats'}.`] : [],
  );
}

/** `more` and `lead` tell of what else was done, in JSON and for people. */
export function printReceipt(
  cli: Cli,
  receipt: TraceReceipt,
  { erased, failures }: Erasure,
  more: object,
  lead: string[],
): void {
  for (const { name, reason } of failures) cli.warn(`Not finished: ${name}. ${reason}`);
  if (failures.length > 0) process.exitCode = 1;
  const access = agentAccess(receipt);
  const json = {
    places: receipt.places.map(placeJson),
    erased,
    ...more,
    failures,
    agent: Object.fromEntries(access.map(({ chat, answer }) => [`${chat}_chat`, answer])),
    open_chats: receipt.openChats.map(({ id }) => id),
  };
  cli.print(json, () => [
    ...lead,
    `Erased ${erased} ${erased === 1 ? 'copy' : 'copies'}. Can the agent still get at these wordings?`,
    ...access.map(accessLine).map((line) => `  ${line}`),
    ...receipt.openChats.map(({ id, source }) => `    ${id}  ${source ?? ''}`),
    '',
    ...report(receipt.places),
  ]);
}

/** A Redis that is down is one unchecked place, and no reason to leave the files unsearched. */
async function namedRedis({ redis, ca }: TraceOptions): Promise<KnownRedis | undefined> {
  const url = redis ?? loadConversationSettings().redisUrl;
  if (!url) return undefined;
  const { label } = parseAddress(url);
  try {
    return { connection: await connectRedis({ url, caFile: ca }) };
  } catch (error) {
    if (!isFailure(error)) throw error;
    return { label, why: error.message };
  }
}

type AnyPlace = Place & Partial<TracedPlace>;

const factIdsOf = ({ matches = [] }: AnyPlace): number[] =>
  matches.flatMap((match) => ('factId' in match ? [match.factId] : []));

/** It holds no memory text, so it can be kept. */
const placeJson = (place: AnyPlace): object => ({
  path: place.path,
  kind: place.kind,
  state: place.state,
  note: place.note,
  ...(factIdsOf(place).length > 0 && { fact_ids: factIdsOf(place) }),
  conversations: place.conversations?.map(({ id, source, startedAt, parts, command }) => ({
    id,
    source,
    started_at: startedAt === null ? null : new Date(startedAt).toJSON(),
    parts,
    command,
  })),
  command: place.command,
});

function placeLines(place: AnyPlace): string[] {
  const ids = factIdsOf(place).map((id) => `#${id}`);
  const commands = (place.conversations ?? []).map(
    ({ command, parts }) => `${command}  # ${parts.join(', ')}`,
  );
  return [
    `  ${place.path}${ids.length > 0 ? `  (${ids.join(', ')})` : ''}`,
    `    ${place.note}`,
    ...(place.erasable ? [] : [...commands, ...(place.command ? [place.command] : [])]).map(
      (command) => `      ${command}`,
    ),
  ];
}

function report(places: AnyPlace[]): string[] {
  const [found, unchecked, clean] = [
    inState(places, 'found'),
    inState(places, 'unchecked'),
    inState(places, 'clean'),
  ];
  const count = ({ length }: unknown[]): string => `${length} ${length === 1 ? 'place' : 'places'}`;
  const kinds = byKind(clean).map(({ title, places }) => `${title} ${places.length}`);
  return [
    found.length > 0 ? `Found in ${count(found)}:` : 'Not found in any place that could be read.',
    ...found.flatMap(placeLines),
    ...(unchecked.length > 0
      ? ['', `Unchecked, ${count(unchecked)}:`, ...unchecked.flatMap(placeLines)]
      : []),
    ...(clean.length > 0 ? ['', `Clean, ${count(clean)}: ${kinds.join(', ')}.`] : []),
    '',
    BEYOND_REACH,
  ];
}
