import { existsSync } from 'node:fs';
import type { Origin, Source } from '../../shared/facts.ts';
import { Failure } from '../../shared/failure.ts';
import type { Identity, PluginSettings, Profile } from '../../shared/hermes.ts';
import { defaultSettings } from '../hermes/profile.ts';
import type { Memory } from '../memory/memory.ts';
import type { State } from '../state/state.ts';

/** Who is running: the agent in a conversation, a scheduled job, or a helper that the agent started. */
export type Context = 'primary' | 'cron' | 'subagent';

/** What the host gives a session. Nothing is opened until a tool asks for it. */
export interface SessionHost {
  context: Context;
  /** How explicit writes arrive, as their provenance records it. */
  via: 'tool' | 'cli';
  identity: Identity;
  sessionId?: string | undefined;
  state: State;
  /** Null when a store is used with no Hermes around it. */
  profile(): Profile | null;
  /** The file that the caller's chat and thread are routed to. It need not exist. */
  storePath(): string;
  open(path: string, create: boolean): Memory;
}

/** One run of `call` or `mcp`, as its tools see it. */
export class Session {
  readonly context: Context;
  readonly via: string;
  readonly identity: Identity;
  readonly state: State;
  readonly #host: SessionHost;
  readonly #kept = new Map<unknown, unknown>();
  readonly #closers: (() => unknown)[] = [];

  constructor(host: SessionHost) {
    this.#host = host;
    this.context = host.context;
    this.via = host.via;
    this.identity = host.identity;
    this.state = host.state;
  }

  profile(): Profile | null {
    return this.#host.profile();
  }

  /** The profile's, or the plugin's defaults. */
  get settings(): PluginSettings {
    return this.profile()?.settings ?? defaultSettings('');
  }

  /** This session's store. Ask again for each call: the file may be replaced meanwhile. */
  memory({ create = false } = {}): Memory {
    return this.memoryAt(this.#host.storePath(), create);
  }

  /** For reading: a chat that has stored nothing yet has no file, and a read must not make one. */
  existingMemory(): Memory | undefined {
    const path = this.#host.storePath();
    return existsSync(path) ? this.memoryAt(path, false) : undefined;
  }

  memoryAt(path: string, create: boolean): Memory {
    return this.#host.open(path, create);
  }

  /** Counts facts as recalled, where the context does that. */
  async countRecalls(memory: Memory, factIds: number[]): Promise<void> {
    if (this.isPrimary) await memory.recalls.add(factIds);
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
  source(via: string, call: { origin?: Origin | undefined; session_id?: string | undefined } = {}): Source {
    const { platform, chat, thread, user } = this.identity;
    return {
      via,
      platform: platform || (this.context === 'cron' ? 'cron' : null),
      chatType: null,
      chatId: chat ?? null,
      threadId: thread ?? null,
      sessionId: call.session_id || this.#host.sessionId || null,
      // Only under this scope is the caller's id known to be a person's.
      userId: (this.settings.scope === 'user' && user) || null,
      userName: null,
      origin: call.origin ?? null,
    };
  }

  /** What a tool remembers between calls: `create` runs once, and is itself the key. */
  keep<T>(create: (session: Session) => T): T {
    if (!this.#kept.has(create)) this.#kept.set(create, create(this));
    return this.#kept.get(create) as T;
  }

  onClose(closer: () => unknown): void {
    this.#closers.push(closer);
  }

  async close(): Promise<void> {
    for (const closer of this.#closers.splice(0).reverse()) await closer();
  }
}
