import { Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { type Note, type NoteFile, type NoteRef, type Room, splitTag } from '../../../shared/notes.ts';
import { guessesOverruled } from '../../safety/overrule.ts';
import { pastedLogLines } from '../../safety/pasted-log.ts';
import { gist } from '../../text/phrase.ts';
import { measure } from './format.ts';

const count = (amount: number): string => amount.toLocaleString('en');

/** An ephemeral entry that is still in the file is in the prompt too, but only the total limits it. */
export function roomUsed(entries: string[]): Room {
  const inTier = (tier: string): string[] =>
    entries.filter((entry) => (splitTag(entry).tier ?? 'core') === tier);
  return { total: measure(entries), core: measure(inTier('core')), session: measure(inTier('session')) };
}

/** The rules for any new wording. An edit of what already read as a log is let through if it adds none. */
export function checkWording(text: string, previous = ''): void {
  if (!text) throw new Failure('invalid', 'The note is empty.');
  if (text.split('\n').some((line) => line.trim() === '§') && !previous.includes('§')) {
    throw new Failure(
      'invalid',
      'A line of only § would part the note in two. Add each as a note of its own.',
    );
  }
  const lines = pastedLogLines(text);
  if (lines > pastedLogLines(previous) && !guessesOverruled()) {
    const remedy = 'Write down what you learnt from it, in a sentence.';
    throw new Failure('refused', `This looks like a pasted log (${lines} lines of output). ${remedy}`, {
      rule: 'pasted_log',
      guess: true,
    });
  }
}

/** Whatever their tiers, case and spacing. */
export function checkDuplicate(text: string, others: NoteRef[]): void {
  const wanted = gist(text) || text;
  const twin = others.find(({ entry }) => (gist(splitTag(entry).text) || splitTag(entry).text) === wanted);
  if (!twin) return;
  const where = twin.place === 'store' ? 'among the ephemeral notes' : `in ${twin.place}`;
  throw new Failure(
    'duplicate',
    `This is a duplicate of a note ${where}. Edit that one, or change its tier.`,
    {
      duplicate: { place: twin.place, entry: twin.entry },
    },
  );
}

type Candidate = Pick<Note, 'place' | 'entry' | 'tier' | 'accessCount' | 'lastAccessed'>;
const FIRST_TO_GO = ['ephemeral', 'session', 'core'];

/** The lowest tier and the least used first, and no more than are needed. None, if all would not do. */
function toDemote(candidates: Candidate[], fitsWithout: (gone: Candidate[]) => boolean): Candidate[] {
  if (!fitsWithout(candidates)) return [];
  const ranked = [...candidates].sort(
    (a, b) =>
      FIRST_TO_GO.indexOf(a.tier) - FIRST_TO_GO.indexOf(b.tier) ||
      a.accessCount - b.accessCount ||
      a.lastAccessed - b.lastAccessed,
  );
  let [few, enough] = [0, ranked.length];
  while (few + 1 < enough) {
    const middle = (few + enough) >> 1;
    if (fitsWithout(ranked.slice(0, middle))) enough = middle;
    else few = middle;
  }
  return ranked.slice(0, enough);
}

export interface Proposed {
  file: NoteFile;
  limits: Room;
  /** The file's notes as they are. */
  before: Candidate[];
  /** Its entries as they would be. */
  after: string[];
  /** Why an entry could not move to the fact store, if so. */
  obstacle?(entry: string): string | null;
}

/** A file that is already over a limit may still shrink, or nobody could put it right. */
export function checkRoom({ file, limits, before, after, obstacle }: Proposed): void {
  const had = roomUsed(before.map(({ entry }) => entry));
  const needs = roomUsed(after);
  const allowed = (part: keyof Room): number => Math.max(limits[part], had[part]);
  const part = (['total', 'core', 'session'] as const).find((part) => needs[part] > allowed(part));
  if (!part) return;
  const kept = new Set(after);
  const others = before.filter(({ entry, tier }) => kept.has(entry) && (part === 'total' || tier === part));
  const fitsWithout = (gone: Candidate[]): boolean => {
    const entries = new Set(gone.map(({ entry }) => entry));
    return roomUsed(after.filter((entry) => !entries.has(entry)))[part] <= limits[part];
  };
  const demote = toDemote(
    others.filter(({ entry }) => !obstacle?.(entry)),
    fitsWithout,
  );
  const remove = demote.length > 0 ? [] : toDemote(others, fitsWithout);
  const [added = ''] = after.filter((entry) => !before.some((note) => note.entry === entry));
  const what = part === 'total' ? file : `The ${part} tier of ${file}`;
  const setting = `memory.${file === 'USER.md' ? 'user' : 'memory'}_char_limit in config.yaml`;
  const raise = part === 'total' || limits[part] === limits.total ? setting : "the tier's limit";
  const stuck = obstacle?.(added);
  const remedy = demote.length
    ? `Shorten the note, or demote ${demote.length === 1 ? 'the least used note' : `the ${demote.length} least used notes`} to ephemeral.`
    : stuck
      ? `Shorten the note, remove another, or raise ${raise}. It cannot go to the fact store instead. ${stuck}`
      : `Shorten the note, or demote it to ephemeral if it is at most ${count(LIMITS.factText)} characters.`;
  const refs = (notes: Candidate[]): NoteRef[] => notes.map(({ place, entry }) => ({ place, entry }));
  throw new Failure(
    'too_long',
    `${what} would hold ${count(needs[part])} characters, ${count(needs[part] - limits[part])} over its limit of ${count(limits[part])}. ${remedy}`,
    { rule: `${part}_limit`, demote: refs(demote), ...(remove.length > 0 && { remove: refs(remove) }) },
  );
}
