import type { Category, Fact } from '../../../shared/facts.ts';
import { Failure, isFailure } from '../../../shared/failure.ts';
import { isWithheld } from '../../../shared/findings.ts';
import type { NoteFile } from '../../../shared/notes.ts';
import { parseTags, splitList } from '../../../shared/tags.ts';
import { whyStoreIsUnread } from '../../hermes/agent-store.ts';
import { screen } from '../../safety/screen.ts';
import type { FactSource } from '../facts/fact-source.ts';
import {
  end,
  factsTaggedLike,
  factWithText,
  holderOf,
  pastVersionOf,
  type StoreReader,
} from '../facts/store/index.ts';
import { headVersion, rowOf } from '../facts/store/rows.ts';
import { add, change } from '../facts/writes.ts';
import type { NotesContext } from './context.ts';

const TAG = 'scope:ephemeral';
const NO_HISTORY = 'The fact store has no history to end a note in. The catalog plugin adds that.';

export const isEphemeral = ({ tags }: { tags: string }): boolean =>
  splitList(parseTags(tags).tags).includes(TAG);

export const categoryOf = (file: NoteFile): Category => (file === 'USER.md' ? 'user_pref' : 'general');

export const fileOf = (category?: string): NoteFile => (category === 'user_pref' ? 'USER.md' : 'MEMORY.md');

/** The id of the ended ephemeral fact that once said `text`. Null if another kind of fact did. */
function evictedBefore(store: StoreReader, text: string): number | null | undefined {
  const past = pastVersionOf(store, text);
  if (!past) return undefined;
  const head = headVersion(store, past.factId);
  return head?.status === 'ended' && isEphemeral(head) ? past.factId : null;
}

/** The ephemeral notes of one profile: the facts in its own store that carry the tag. */
export class EphemeralNotes {
  readonly path: string;
  /** As they were when it was opened. */
  facts: Fact[] = [];
  unreadable: string | null = null;
  readonly #context: NotesContext;
  /** Looked up when first needed, as it means searching the disk for Hermes. */
  #unread: string | null | undefined;
  #source: FactSource | undefined;

  /** A store that is absent is empty, and is made only when a note goes there. */
  static open(context: NotesContext): EphemeralNotes {
    const ephemeral = new EphemeralNotes(context);
    try {
      ephemeral.#source = context.facts(ephemeral.path, false);
      ephemeral.facts = factsTaggedLike(ephemeral.#source.store, TAG).filter(isEphemeral);
    } catch (error) {
      if (!isFailure(error)) throw error;
      ephemeral.#source = undefined;
      if (error.code !== 'missing') ephemeral.unreadable = error.message;
    }
    return ephemeral;
  }

  private constructor(context: NotesContext) {
    this.path = context.profile.settings.dbPath;
    this.#context = context;
  }

  /** Why no fact can be ended here, if so. */
  get #unwritable(): string | null {
    const store = this.#source?.store;
    const cause = this.#context.profile.problem?.message ?? this.unreadable ?? store?.readOnly?.message;
    return cause ?? (store && !store.layout.history ? NO_HISTORY : null);
  }

  /** Why no note can be kept here, if so. */
  get unavailable(): string | null {
    if (this.#unread === undefined)
      this.#unread = whyStoreIsUnread(this.#context.profile, this.#context.state);
    return this.#unread ?? this.#unwritable;
  }

  /** The current fact that says `text`, read afresh. */
  factSaying(text: string): Fact | undefined {
    const store = this.#source?.store;
    return store?.read(() => {
      const holder = holderOf(store, text);
      return holder && rowOf(store, holder.factId);
    });
  }

  /** Why `text` cannot be kept here as a fact that the agent would recall, if so. */
  obstacle(text: string, rewording = false): string | null {
    if (this.unavailable) return this.unavailable;
    const findings = screen(text);
    const refusal =
      findings.find(({ refused }) => refused) ?? (isWithheld(findings) ? findings[0] : undefined);
    if (refusal?.code === 'too_long') return `It is too long for a fact. ${refusal.reason}`;
    if (refusal) return `The screen keeps it out of recall. ${refusal.reason}`;
    const { minTrust, defaultTrust } = this.#context.profile.settings;
    const fact = this.factSaying(text);
    if ((fact?.trust ?? defaultTrust) < minTrust)
      return 'As a fact, it is trusted too little to be recalled.';
    const store = this.#source?.store;
    if (fact || !store) return null;
    if (store.wasForgotten(text)) return 'The same text was forgotten, and would come back as a fact.';
    return !rewording && store.read(() => evictedBefore(store, text)) === null
      ? 'The fact store has this text as something that is no longer true.'
      : null;
  }

  /** Makes `text` a current fact, in place of the note `previous` if given. An ordinary fact stays ordinary. */
  async keep(
    text: string,
    file: NoteFile,
    previous?: string,
  ): Promise<{ factId: number; ephemeral: boolean }> {
    this.#source = this.#context.facts(this.path, true);
    const { store } = this.#source;
    return this.#source.write((tx) => {
      const obstacle = this.obstacle(text, previous !== undefined);
      if (obstacle) throw new Failure('refused', obstacle);
      const wording = { content: text, source: { via: 'notes' } };
      const old = previous === undefined ? undefined : factWithText(store, previous);
      if (previous !== undefined && !old)
        throw new Failure('stale', 'That note was changed or removed meanwhile.');
      const revised = previous === text ? undefined : (old?.factId ?? evictedBefore(store, text));
      const { factId } = revised
        ? change(tx, { ...wording, factId: revised })
        : add(tx, { ...wording, category: categoryOf(file), tags: TAG });
      const fact = rowOf(store, factId);
      return { factId, ephemeral: fact?.content === text && isEphemeral(fact) };
    });
  }

  /** Ends the note, unless it has gone or has become an ordinary fact, or `unless` objects at the last moment. */
  async release(text: string, unless?: (fact: Fact) => boolean): Promise<boolean> {
    const ended = await this.#source?.write((tx) => {
      const fact = factWithText(tx.store, text);
      return fact && isEphemeral(fact) && !unless?.(fact) && end(tx, { factId: fact.factId });
    });
    return Boolean(ended);
  }
}
