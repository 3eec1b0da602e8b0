// The facts, notes and skills that are about a subject, and how much of each is.

import type { Day } from '../../../shared/days.ts';
import type { EntryKind, Ref } from '../../../shared/entries.ts';
import type { Span, Wording } from '../../../shared/facts.ts';
import { splitTag } from '../../../shared/notes.ts';
import type { SubjectEntry, Why } from '../../../shared/subject.ts';
import { ERASED } from '../../../shared/trace.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { entitiesCalled } from '../../sources/facts/store/entities.ts';
import { linkedFacts } from '../../sources/facts/store/index.ts';
import { currentOf } from '../../sources/source.ts';
import type { Memory } from '../memory.ts';
import { claimsOf, type Names, textsAt } from './claims.ts';
import type { Writers } from './turns.ts';
import { cameFrom, type Who } from './who.ts';

/** One wording, and the parts of it that are the subject's. */
export interface Share {
  content: string;
  spans: Span[];
  isCurrent: boolean;
  day: Day | null;
}

export interface FoundEntry
  extends Pick<SubjectEntry, 'id' | 'store' | 'ref' | 'kind' | 'place' | 'why' | 'action'> {
  /** Of a note's or a skill's file. */
  path: string | undefined;
  now: string | undefined;
  shares: Share[];
  /** Every wording that it had when it was found. */
  wordings: string[];
  /** The facts that are copies of a note. They go whole even if it is only cut. */
  mirrors: { store: string; ref: Ref }[];
}

export interface Clues {
  who: Who;
  names: Names;
  writers: Writers;
  /** Sees every current text. */
  look(text: string): void;
}

export interface Listed {
  id: number;
  kind: EntryKind;
  versions: Wording[];
}

const FRONT_MATTER = /^---\n.*?\n---/s;
const RANK: Why[] = ['names', 'theirs', 'turn'];

export const canBeCut = (kind: EntryKind): boolean => kind === 'note' || kind === 'skill';
export const partsOf = ({ content, spans }: Share): string[] => textsAt(content, spans);
export const whole = (text: string): Span[] => [{ start: 0, end: text.length }];

/** A note or a skill gathers claims from many turns, so a version's own are those that the one before it lacked. */
function addedBy({ content }: Wording, before: Wording | undefined): Span[] {
  if (!before) return whole(content);
  return claimsOf(content).filter(
    ({ start, end }) => !before.content.includes(content.slice(start, end - 1)),
  );
}

function sharesOf(
  { kind, versions }: Listed,
  { isLinked, hasChats }: Record<'isLinked' | 'hasChats', boolean>,
  clues: Clues,
): (Share & { why: Why })[] {
  const { who, names, writers } = clues;
  /** What they put in, and later versions may have kept. */
  const taught = new Map<string, Why>();
  return versions.flatMap((version, at) => {
    const { content, tags, source, status } = version;
    if (!/[\p{L}\p{N}]/u.test(content.replaceAll(ERASED, ''))) return [];
    const isCurrent = status === 'current';
    const share = (why: Why, spans: Span[]) => [
      { why, spans, content, isCurrent, day: version.validFrom ?? version.recordedOn },
    ];
    const writer = writers.of(version, hasChats);
    const isTheirs = writer ? writer === 'theirs' : cameFrom(who, source);
    const naming = names.claimsIn(content);
    if (!canBeCut(kind)) {
      if (isTheirs) return share(naming.length > 0 ? 'names' : 'theirs', whole(content));
      if (naming.length > 0) return share('names', naming);
      if (names.areIn(tags) || (isLinked && isCurrent)) return share('names', whole(content));
      return writer === 'names' ? share('turn', whole(content)) : [];
    }
    if (isTheirs || (writer === 'names' && naming.length === 0)) {
      const added = addedBy(version, versions[at - 1]);
      for (const text of textsAt(content, added))
        for (const claim of textsAt(text, claimsOf(text)))
          taught.set(claim.replace(/\.$/, ''), isTheirs ? 'theirs' : 'turn');
    }
    const whyOf = ({ start, end }: Span): Why | undefined =>
      taught.get(content.slice(start, end).replace(/\.$/, ''));
    const isNamed = (claim: Span): boolean =>
      naming.some(({ start, end }) => start < claim.end && claim.start < end);
    const own = claimsOf(content).filter((claim) => !isNamed(claim) && whyOf(claim));
    const theirs = own.filter((claim) => whyOf(claim) === 'theirs');
    const sure = [...naming, ...theirs].sort((a, b) => a.start - b.start);
    if (sure.length > 0) return share(naming.length > 0 ? 'names' : 'theirs', sure);
    return own.length > 0 ? share('turn', own) : [];
  });
}

const covers = ({ content, spans }: Share): boolean =>
  claimsOf(content).every((claim) => spans.some(({ start, end }) => start < claim.end && claim.start < end));

export function toFound(
  memory: Memory,
  { id, kind, versions }: Listed,
  why: Why,
  shares: Share[],
): FoundEntry {
  const ref = memory.refOf(id);
  const document = id < 0 ? memory.document(id) : undefined;
  const now = currentOf({ versions })?.content;
  const current = shares.find(({ isCurrent }) => isCurrent);
  // A fact that has ended is still in its store. Any other entry that is gone is only in the chats.
  const goesWhole = current ? !canBeCut(kind) || covers(current) : now === undefined && id > 0;
  return {
    id: ref,
    store: memory.path,
    ref,
    kind,
    place: kind === 'fact' ? null : (document?.place ?? memory.history.find(id)?.place ?? null),
    why,
    action: goesWhole ? 'forget' : current ? 'cut' : 'blank',
    path: document?.path,
    now,
    shares,
    wordings: versions.map(({ content }) => content),
    mirrors: [],
  };
}

function* listAll(memory: Memory): Generator<Listed> {
  const { history } = memory;
  for (const source of memory.sources)
    for (const [id, { kind, versions }] of source.list({ past: true })) {
      const rebuilt = history.find(id);
      const isUpToDate = rebuilt && currentOf(rebuilt)?.content === currentOf({ versions })?.content;
      const tags = currentOf({ versions })?.tags ?? '';
      yield {
        id,
        kind,
        versions: isUpToDate
          ? rebuilt.versions.map((one) => (one.status === 'current' ? { ...one, tags } : one))
          : versions,
      };
    }
  yield* history.entries.filter((entry) => entry.id < 0 && !currentOf(entry));
}

/** A skill that is named or described by them is about nothing else. */
const isSkillAbout = (names: Names, { content }: Wording): boolean =>
  names.areIn(FRONT_MATTER.exec(content)?.[0] ?? '');

export async function findEntries(memory: Memory, clues: Clues, work: Work): Promise<FoundEntry[]> {
  if (memory.profile) await memory.loadHistory();
  const store = memory.hasFacts ? memory.facts.store : undefined;
  const linked = new Set(
    store &&
      clues.who.names
        .flatMap((name) => entitiesCalled(store, name))
        .flatMap(({ entityId }) => linkedFacts(store, entityId)),
  );
  const found: FoundEntry[] = [];
  const pause = yieldEvery(work.signal);
  for (const listed of listAll(memory)) {
    const current = currentOf(listed);
    if (current) clues.look(current.content);
    let shares = sharesOf(
      listed,
      { isLinked: linked.has(listed.id), hasChats: memory.profile !== undefined },
      clues,
    );
    if (listed.kind === 'skill' && current && isSkillAbout(clues.names, current))
      shares = [
        {
          why: 'names',
          content: current.content,
          spans: whole(current.content),
          isCurrent: true,
          day: current.recordedOn,
        },
      ];
    const why = RANK.find((one) => shares.some((share) => share.why === one));
    // A guess about one version must not take along an entry whose other versions are sure.
    if (why)
      found.push(
        toFound(
          memory,
          listed,
          why,
          why === 'turn' ? shares : shares.filter((share) => share.why !== 'turn'),
        ),
      );
    const paused = pause();
    if (paused) await paused;
  }
  return found;
}

/** A note stands for the facts that are copies of it, or of an earlier wording of it. */
export function withoutMirrors(entries: FoundEntry[]): FoundEntry[] {
  const notes = new Map(
    entries.flatMap((note) =>
      note.kind === 'note' ? note.shares.map(({ content }) => [content, note] as const) : [],
    ),
  );
  return entries.filter(({ kind, action, now, store, ref }) => {
    const note = kind === 'fact' && action === 'forget' && now ? notes.get(splitTag(now).text) : undefined;
    note?.mirrors.push({ store, ref });
    return !note;
  });
}
