import { existsSync } from 'node:fs';
import type { Origin, Provenance } from '../../shared/facts.ts';
import { Failure } from '../../shared/failure.ts';
import type { Identity, PluginSettings, Profile } from '../../shared/hermes.ts';
import type { Engine } from '../engine/engine.ts';
import type { Memory } from '../engine/memory.ts';
import { defaultSettings } from '../hermes/profile.ts';
import { parseIdentity } from '../hermes/store-paths.ts';

/** Who is running: the agent in a conversation, a scheduled job, or a helper that the agent started. */
export type Context = 'primary' | 'cron' | 'subagent';

export interface SessionOptions {
  context?: Context | undefined;
  /** How explicit writes arrive, as their provenance records it. */
  via?: 'tool' | 'cli';
  session?: string | undefined;
}

/** One call asks for its settings many times, and each reading parses config.yaml. */
const PROFILE_MS = 1_000;

/** One run of `call` or `mcp`, as its tools see it. Nothing is opened until a tool asks for it. */
export class Session {
  readonly engine: Engine;
  readonly context: Context;
  readonly via: string;
  readonly identity: Identity;
  readonly #sessionId: string | undefined;
  #known: { profile: Profile | null; until: number } | undefined;

  constructor(engine: Engine, { context = 'primary', via = 'tool', session }: SessionOptions) {
    this.engine = engine;
    this.context = context;
    this.via = via;
    this.identity = parseIdentity(engine.options.chat, engine.options.thread);
    this.#sessionId = session;
  }

  /** Null when a store is used with no Hermes around it. */
  profile(): Profile | null {
    if (!this.#known || performance.now() > this.#known.until)
      this.#known = { profile: this.engine.selectedOwner(), until: performance.now() + PROFILE_MS };
    return this.#known.profile;
  }

  /** The profile's, or the plugin's defaults. */
  get settings(): PluginSettings {
    return this.profile()?.settings ?? defaultSettings('');
  }

  /** This session's store. Ask again for each call: the file may be replaced meanwhile. */
  memory({ create = false } = {}): Memory {
    return this.engine.pool.memory(this.engine.selectedStore(), { create });
  }

  /** For reading: a chat that has stored nothing yet has no file, and a read must not make one. */
  existingMemory(): Memory | undefined {
    const store = this.engine.selectedStore();
    return existsSync(store) ? this.engine.memory({ store }) : undefined;
  }

  /** Counts facts as recalled, where the context does that. */
  async countRecalls(memory: Memory, factIds: number[]): Promise<void> {
    if (this.isPrimary) await memory.facts.recalls.add(factIds);
  }

  /** Extraction, mirroring and recall counts run only for the agent in a conversation. */
  get isPrimary(): boolean {
    return this.context === 'primary';
  }

  /** Call before any explicit write: one that is not allowed is an error, never a quiet success. */
  requireWrite(): void {
    if (this.context === 'subagent') {
      throw new Failure('not_allowed', 'Memory is read-only for a subagent. Report this to the main agent.');
    }
    if (this.context === 'cron' && !this.settings.cronWrites) {
      throw new Failure('not_allowed', 'Memory is read-only for scheduled jobs, because cron_writes is off.');
    }
  }

  /** The provenance of a write. What the host did not say stays unknown. */
  source(
    via: string,
    call: { origin?: Origin | undefined; session_id?: string | undefined } = {},
  ): Provenance {
    const { platform, chat, thread, user } = this.identity;
    return {
      via,
      platform: platform || (this.context === 'cron' ? 'cron' : null),
      chatType: null,
      chatId: chat ?? null,
      threadId: thread ?? null,
      sessionId: call.session_id || this.#sessionId || null,
      // Only under this scope is the caller's id known to be a person's.
      userId: (this.settings.scope === 'user' && user) || null,
      userName: null,
      origin: call.origin ?? null,
    };
  }
}
