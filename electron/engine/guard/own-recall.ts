// With the switch on: chooses our recall once for each turn, and gives it again in every later request.

import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { Profile } from '../../../shared/hermes.ts';
import { isOldProvider, pluginState } from '../../hermes/plugin-state.ts';
import { readStateDb, stateDbPath } from '../../hermes/state-db.ts';
import { messageText } from '../../hermes/turns.ts';
import type { Engine } from '../engine.ts';
import { ownChoice } from '../recall/own-choice.ts';
import type { ChatStore } from './chat-store.ts';
import type { Piece } from './formats.ts';
import { GivenLines } from './given-lines.ts';
import { GivenLog, type GivenTurn, type Place } from './given-log.ts';
import { aroundBlock, noteLine, type OwnBlock, ownBody } from './own-block.ts';
import type { Turn } from './turns.ts';

/** Both are well within the 10 seconds after which the plugin gives up on the whole request. */
const PATIENCE_MS = { meaning: 4_000, all: 6_000 };
/** Hermes gives these no provider. */
const WITHOUT_MEMORY = ['cron', 'subagent', 'curator'];
/** Enough of a message to know it by. */
const OPENING = 80;

/** Of the turn's own message. Hermes may add others of its own while the turn runs. */
function positionOf({ said, place }: Turn, pieces: Piece[], places: Map<number, Place>): number | undefined {
  const opening = said.trim().slice(0, OPENING);
  const answered = place
    ? -1
    : pieces.map(({ role }) => role === 'call' || role === 'result').lastIndexOf(true);
  const latestFirst = [...places].reverse();
  const [at] =
    latestFirst.find(([, { message, nth }]) => message === place?.message && nth === place.nth) ??
    latestFirst.find(([one]) => opening && one > answered && pieces[one]?.text.includes(opening)) ??
    [];
  return at;
}

/** When Hermes recorded the message, by which Chats knows its turn. */
function rowTime({ home }: Profile, sessionId: string, opening: string): number | null {
  if (!existsSync(stateDbPath(home))) return null;
  const latest = `SELECT content, timestamp FROM messages WHERE session_id = ? AND role = 'user' ORDER BY id DESC LIMIT 1`;
  const row = readStateDb(stateDbPath(home), (db) =>
    db.prepare<[string], { content: unknown; timestamp: number }>(latest).get(sessionId),
  );
  return row && messageText(row.content).includes(opening) ? Math.round(row.timestamp * 1000) : null;
}

/** Undefined if it takes too long. The work goes on, so an index that was being built is ready next time. */
async function inTime<T>(work: Promise<T>): Promise<T | undefined> {
  const done = new AbortController();
  try {
    return await Promise.race([work, setTimeout(PATIENCE_MS.all, undefined, { signal: done.signal })]);
  } finally {
    done.abort();
  }
}

export interface GuardedRequest {
  profile: Profile;
  sessionId: string;
  store: ChatStore;
  pieces: Piece[];
  /** Undefined if this process did not see the turn begin. */
  turn: Turn | undefined;
}

export class OwnRecall {
  readonly #engine: Engine;
  readonly #log: GivenLog;
  readonly #lines: GivenLines;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#log = new GivenLog(engine.state);
    this.#lines = new GivenLines(engine);
  }

  /** By the position of each message that has one. `missed` if this turn has just been left its provider's block. */
  async blocksFor(request: GuardedRequest): Promise<{ blocks: Map<number, OwnBlock>; missed: boolean }> {
    const { pieces, turn, sessionId } = request;
    const places = this.#placesIn(pieces);
    const logged = new Map(this.#log.turnsOf(sessionId).map((one) => [`${one.message} ${one.nth}`, one]));
    const now = turn && positionOf(turn, pieces, places);
    const earlier = [...places].filter(([at]) => at !== now);
    const given = earlier.map(([, { message, nth }]) => logged.get(`${message} ${nth}`));
    const write = this.#lines.writer(request.profile, request.store);
    const blocks = new Map<number, OwnBlock>();
    for (const [index, [at]] of earlier.entries()) {
      const turnGiven = given[index];
      if (turnGiven) blocks.set(at, write(turnGiven));
    }
    const place = now === undefined ? undefined : places.get(now);
    if (!turn || now === undefined || !place) return { blocks, missed: false };
    let missed = false;
    if (turn.block === undefined) {
      // Whatever comes of it holds for the whole turn.
      [turn.block, turn.place] = [null, place];
      if (this.#isFor(request, turn)) {
        turn.block = await this.#choose(request, turn, { ...place, at: now }, given).catch(() => null);
        missed = turn.block === null;
      }
    }
    if (turn.block) blocks.set(now, turn.block);
    return { blocks, missed };
  }

  #placesIn(pieces: Piece[]): Map<number, Place> {
    const places = new Map<number, Place>();
    const counts = new Map<string, number>();
    for (const [at, { role, text }] of pieces.entries()) {
      if (role !== 'user') continue;
      const { before, after } = aroundBlock(text);
      const message = this.#engine.state.hash((before + after).trim());
      places.set(at, { message, nth: counts.get(message) ?? 0 });
      counts.set(message, (counts.get(message) ?? 0) + 1);
    }
    return places;
  }

  #isFor({ profile, store: { path } }: GuardedRequest, { speaker }: Turn): boolean {
    if (!path || WITHOUT_MEMORY.includes(speaker?.platform ?? '')) return false;
    // The bundled provider has no scopes, and goes on writing to the profile's one file.
    return profile.settings.scope === 'profile' || existsSync(path) || !isOldProvider(pluginState(profile));
  }

  async #choose(
    { profile, sessionId, store, pieces }: GuardedRequest,
    turn: Turn,
    { at, ...place }: Place & { at: number },
    earlier: (GivenTurn | undefined)[],
  ): Promise<OwnBlock | null> {
    const engine = this.#engine;
    const hash = (text: string): string => engine.state.hash(text);
    const path = store.path ?? '';
    const memory = existsSync(path) ? engine.memory({ store: path }) : undefined;
    const { repeatTurns } = profile.settings;
    const lately = earlier
      .slice(Math.max(0, earlier.length - repeatTurns))
      .flatMap((one) => one?.facts ?? []);
    const prompt = pieces.flatMap(({ role, text }) => (role === 'system' ? text : [])).join('\n');
    const hasWording = (given: { wording: string }[], text: string): boolean =>
      given.some(({ wording }) => wording === hash(text));
    const known = earlier.flatMap((one) => (one ? [...one.facts, ...one.notes] : []));
    const choice = await inTime(
      ownChoice(engine, profile, memory, turn.asked, {
        identity: store.identity,
        patience: PATIENCE_MS.meaning,
        wasShown: ({ content }) => hasWording(lately, content),
        hasNote: ({ text }) => prompt.includes(text) || hasWording(known, text),
      }),
    );
    if (!choice) return null;
    const { facts, notes } = choice;
    const { block } = aroundBlock(pieces[at]?.text ?? '');
    const given: GivenTurn = {
      ...place,
      chat: hash(sessionId),
      typed: block !== '' && turn.said.includes(block.trim()),
      at: rowTime(profile, sessionId, turn.said.trim().slice(0, OPENING)),
      store: hash(path),
      facts: facts.map(({ version, trust }) => ({
        id: version.factId,
        wording: hash(version.content),
        trust,
      })),
      notes: notes.map(({ text, tier, place: file, factId }) => ({
        wording: hash(text),
        tier,
        place: file === 'store' ? (factId ?? 0) : file,
      })),
    };
    // If this fails the provider's block stays, or Chats would be wrong and the next turn would differ.
    this.#log.add(given);
    this.#lines.remember(facts.map(({ version }) => version));
    await memory?.facts.recalls.add(given.facts.map(({ id }) => id));
    await memory?.facts.recalls.flush();
    const body = ownBody(
      facts.map(({ line }) => line),
      notes.map(({ tier, text }) => noteLine(tier, text)),
    );
    return { body, typed: given.typed, isRewritten: false, outdated: [] };
  }
}
