import { traceCalls } from '../../shared/contract/trace.ts';
import { isFailure } from '../../shared/failure.ts';
import { parseInput } from '../../shared/parse-input.ts';
import { BEYOND_REACH, byKind, inState, type TracedPlace } from '../../shared/trace.ts';
import type { KnownRedis } from '../engine/trace/sweep-redis.ts';
import { TraceSession } from '../engine/trace/trace-session.ts';
import { traceScope } from '../engine/trace/traces.ts';
import { parseAddress } from '../sources/conversations/address.ts';
import { connectRedis } from '../sources/conversations/connect.ts';
import { loadConversationSettings } from '../sources/conversations/settings.ts';
import type { Cli } from './context.ts';
import { textOrStdin } from './stdin.ts';

export interface TraceOptions {
  word?: string[];
  redis?: string;
  ca?: string;
}

export async function trace(cli: Cli, text: string, options: TraceOptions): Promise<void> {
  const given = [await textOrStdin(text), ...(options.word ?? [])];
  const session = new TraceSession(
    parseInput(traceCalls['trace.find'].input.pick({ texts: true }), { texts: given }).texts,
  );
  const engine = await cli.engine();
  const redis = await namedRedis(options);
  if (redis && 'connection' in redis) engine.onClose(() => redis.connection.close());
  const watched = process.stderr.isTTY && !cli.json;
  const status = (line: string): void => void (watched && process.stderr.write(`\r\x1b[K${line}`));
  const places = await session
    .find(traceScope(engine, engine.options.db, redis), {
      progress: ({ label, done, total }) =>
        status(total ? `${label} (${Math.floor((100 * done) / total)}%)` : label),
    })
    .finally(() => status(''));
  cli.print({ places: places.map(placeJson) }, () => report(places));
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

const factIdsOf = ({ matches }: TracedPlace): number[] =>
  matches.flatMap((match) => (match.type === 'fact' ? [match.factId] : []));

/** It holds no memory text, so it can be kept. */
const placeJson = (place: TracedPlace): object => ({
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

function placeLines(place: TracedPlace): string[] {
  const ids = factIdsOf(place).map((id) => `#${id}`);
  const commands = (place.conversations ?? []).map(
    ({ command, parts }) => `${command}  # ${parts.join(', ')}`,
  );
  return [
    `  ${place.path}${ids.length > 0 ? `  (${ids.join(', ')})` : ''}`,
    `    ${place.note}`,
    ...[...commands, ...(place.command ? [place.command] : [])].map((command) => `      ${command}`),
  ];
}

function report(places: TracedPlace[]): string[] {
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
