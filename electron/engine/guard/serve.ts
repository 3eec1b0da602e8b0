// The long-lived process that the plugin asks: a line of JSON in, a line of JSON out.

import { basename, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { z } from 'zod';
import { toFailureData } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { findRoot } from '../../hermes/homes.ts';
import { stampOf } from '../../platform/stamp.ts';
import { FORGOTTEN_WORDINGS } from '../../sources/forgotten-wordings.ts';
import { SkillSource } from '../../sources/skills/skill-source.ts';
import { Engine } from '../engine.ts';
import { editsFor, type RequestEdit } from './filter.ts';
import { Forgotten } from './forgotten.ts';
import { piecesOf } from './formats.ts';
import { Present } from './present.ts';

const question = z.object({
  protocol: z.literal(1),
  /** One gateway can run several profiles. */
  home: z.string().min(1),
  chat: z.string().nullish(),
  /** At the start of a turn: what the person sent. */
  said: z.unknown().optional(),
  request: z.record(z.string(), z.unknown()).optional(),
});

/** `error` is a code, as the plugin writes it to a file. */
type Answer = { edits: RequestEdit[] } | { error: string };

class HomeGuard {
  readonly engine: Engine;
  #skills: SkillSource | undefined;
  #skillStamps = '';
  #forgotten: { stamp: string; wordings: Forgotten } | undefined;

  constructor(home: string) {
    this.engine = new Engine({
      home,
      profile: findRoot({ home }) === resolve(home) ? 'default' : basename(home),
    });
  }

  async answer({ chat: given, said, request }: z.infer<typeof question>): Promise<Answer> {
    const [profile, chat] = [this.engine.profile(), given ?? ''];
    const forgotten = this.#forgottenBy(profile);
    if (!request) {
      for (const { text } of piecesOf({ messages: [{ role: 'user', content: said }] }) ?? [])
        forgotten.hear(chat, text);
      await this.#readSkills(profile);
      return { edits: [] };
    }
    const pieces = piecesOf(request);
    if (!pieces) return { error: 'format' };
    const skills = this.#skills ?? (await this.#readSkills(profile));
    const present = new Present(this.engine, profile, chat, skills.all);
    return { edits: present.inOneRead(() => editsFor(pieces, present, forgotten.cutsFor(chat, pieces))) };
  }

  /** Made anew after a forget, which also drops the texts that the old one had cached. */
  #forgottenBy(profile: Profile): Forgotten {
    const { state } = this.engine;
    const stamp = state.stamp(FORGOTTEN_WORDINGS) + profile.settings.dbPath;
    if (this.#forgotten?.stamp !== stamp)
      this.#forgotten = { stamp, wordings: new Forgotten(state, profile) };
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
