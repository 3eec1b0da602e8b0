// The long-lived process that the plugin asks: a line of JSON in, a line of JSON out.

import { basename, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { z } from 'zod';
import { toFailureData } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { whyNoOwnRecall } from '../../hermes/guard/own-recall.ts';
import { wantsOwnRecall } from '../../hermes/guard/status.ts';
import { findRoot } from '../../hermes/homes.ts';
import { stampOf } from '../../platform/stamp.ts';
import { FORGOTTEN_WORDINGS } from '../../sources/forgotten-wordings.ts';
import { SkillSource } from '../../sources/skills/skill-source.ts';
import { Engine } from '../engine.ts';
import { speaker, storeOfChat } from './chat-store.ts';
import { editsFor, type RequestEdit } from './filter.ts';
import { Forgotten } from './forgotten.ts';
import { piecesOf } from './formats.ts';
import type { GuardedRequest, OwnRecall } from './own-recall.ts';
import { Present } from './present.ts';
import { Turns } from './turns.ts';

const question = z.object({
  protocol: z.literal(1),
  /** One gateway can run several profiles. */
  home: z.string().min(1),
  chat: z.string().nullish(),
  turn: z.string().nullish(),
  /** At the start of a turn: what the person sent, their own part of it if it calls a skill, and who they are. */
  said: z.unknown().optional(),
  asked: z.unknown().optional(),
  speaker: speaker.optional(),
  request: z.record(z.string(), z.unknown()).optional(),
});

/** `error` is a code, as the plugin writes it to a file. It puts `report` there too. */
type Answer = { edits: RequestEdit[]; report?: { recall_missed_at: number } } | { error: string };

class HomeGuard {
  readonly engine: Engine;
  readonly #turns = new Turns();
  #ownRecall: OwnRecall | undefined;
  #skills: SkillSource | undefined;
  #skillStamps = '';
  #forgotten: { stamp: string; wordings: Forgotten } | undefined;

  constructor(home: string) {
    this.engine = new Engine({
      home,
      profile: findRoot({ home }) === resolve(home) ? 'default' : basename(home),
    });
  }

  async answer(asked: z.infer<typeof question>): Promise<Answer> {
    const [profile, chat, turnId] = [this.engine.profile(), asked.chat ?? '', asked.turn || undefined];
    const forgotten = this.#forgottenBy(profile);
    if (!asked.request) {
      const texts = (piecesOf({ messages: [{ role: 'user', content: asked.said }] }) ?? []).map(
        ({ text }) => text,
      );
      for (const text of texts) forgotten.hear(chat, text);
      const own =
        asked.asked === null ? '' : typeof asked.asked === 'string' ? asked.asked : texts.join('\n');
      this.#turns.begin(chat, { id: turnId, said: texts[0] ?? '', asked: own, speaker: asked.speaker });
      await this.#readSkills(profile);
      return { edits: [] };
    }
    const pieces = piecesOf(asked.request);
    if (!pieces) return { error: 'format' };
    const skills = this.#skills ?? (await this.#readSkills(profile));
    const turn = this.#turns.find(chat, turnId);
    const store = storeOfChat(profile, chat, turn?.speaker);
    const { blocks, missed } = await this.#ownBlocks({ profile, sessionId: chat, store, pieces, turn });
    const isShared =
      store.isShared || (profile.settings.scope === 'user' && this.#turns.hasSeveralSenders(chat));
    const present = new Present(this.engine, profile, isShared ? undefined : store.path, skills.all);
    const edits = present.inOneRead(() => editsFor(pieces, present, forgotten.cutsFor(chat, pieces), blocks));
    return { edits, ...(missed && { report: { recall_missed_at: Date.now() / 1000 } }) };
  }

  /** A failure here costs our recall, and never the filtering. */
  async #ownBlocks(request: GuardedRequest): ReturnType<OwnRecall['blocksFor']> {
    const none = new Map();
    if (!wantsOwnRecall(request.profile) || whyNoOwnRecall(request.profile))
      return { blocks: none, missed: false };
    try {
      this.#ownRecall ??= new (await import('./own-recall.ts')).OwnRecall(this.engine);
      return await this.#ownRecall.blocksFor(request);
    } catch {
      return { blocks: none, missed: true };
    }
  }

  /** Made anew after a forget, which also drops the texts that the old one and our recall had cached. */
  #forgottenBy(profile: Profile): Forgotten {
    const { state } = this.engine;
    const stamp = state.stamp(FORGOTTEN_WORDINGS) + profile.settings.dbPath;
    if (this.#forgotten?.stamp !== stamp) {
      this.#forgotten = { stamp, wordings: new Forgotten(state, profile) };
      this.#ownRecall = undefined;
    }
    return this.#forgotten.wordings;
  }

  /** Once a turn. A search of all folders may be put off, and a look at the known skills is not. */
  async #readSkills(profile: Profile): Promise<SkillSource> {
    this.#skills ??= new SkillSource(profile, this.engine.state);
    const skills = this.#skills;
    const stamps = (): string => skills.all.map(({ path }) => stampOf(path)).join();
    if (stamps() === this.#skillStamps) await skills.sync();
    else skills.reread();
    this.#skillStamps = stamps();
    return skills;
  }
}

/** Until the input ends. */
export async function serveGuard(input: Readable, write: (line: string) => void): Promise<void> {
  const homes = new Map<string, HomeGuard>();
  async function answer(line: string): Promise<Answer> {
    try {
      const asked = question.safeParse(JSON.parse(line));
      if (!asked.success) return { error: 'protocol' };
      const guard = homes.get(asked.data.home) ?? new HomeGuard(asked.data.home);
      homes.set(asked.data.home, guard);
      return await guard.answer(asked.data);
    } catch (error) {
      return { error: error instanceof SyntaxError ? 'protocol' : toFailureData(error).code };
    }
  }
  for await (const line of createInterface({ input })) write(`${JSON.stringify(await answer(line))}\n`);
  for (const { engine } of homes.values()) await engine.close();
}
