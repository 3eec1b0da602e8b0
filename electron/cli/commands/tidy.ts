import { existsSync } from 'node:fs';
import { Failure, isFailure } from '../../../shared/failure.ts';
import { type Note, noteJson } from '../../../shared/notes.ts';
import type { ReviewItem } from '../../../shared/review.ts';
import { KIND_NAMES, REVIEW_KINDS } from '../../../shared/review.ts';
import type { Engine } from '../../engine/engine.ts';
import type { NotesContext } from '../../sources/notes/context.ts';
import type { Cli, Register } from '../context.ts';
import { noteLine } from '../note-lines.ts';
import { proposalJson, proposalLine } from '../proposal-lines.ts';

interface Tidying {
  engine: Engine;
  /** Null for a `--db` that no profile reads. */
  notes: NotesContext | null;
  stores: string[];
  dryRun: boolean;
}

/** One step's part of the report. */
interface Part {
  json: Record<string, unknown>;
  lines: string[];
  /** What could not be looked at. Any makes the command fail, once every step has run. */
  problems: string[];
}

async function evictNotes({ notes, dryRun }: Tidying): Promise<Part> {
  if (!notes) return { json: { moved: [], evicted: [], held: [] }, lines: [], problems: [] };
  const { evict } = await import('../../sources/notes/evict.ts');
  const { moved, evicted, held, unreadable } = await evict(notes, dryRun);
  // What a cron job prints ends up in logs and mail, where no forget can reach it.
  const quoting = dryRun || process.stdout.isTTY;
  const group = (title: string, due: Note[]): string[] => {
    if (due.length === 0) return [];
    const reasons = [...new Set(due.flatMap((note) => (note.held ? `  ${note.held}` : [])))];
    const details = quoting ? due.map((note) => noteLine(note, note.held !== null)) : reasons;
    return [`${title}: ${due.length} ${due.length === 1 ? 'note' : 'notes'}`, ...details];
  };
  const lines = [
    ...group(dryRun ? 'Would move to the fact store' : 'Moved to the fact store', moved),
    ...group(dryRun ? 'Would evict into history' : 'Evicted into history', evicted),
    ...group('Held', held),
  ];
  return {
    json: { moved: moved.map(noteJson), evicted: evicted.map(noteJson), held: held.map(noteJson) },
    lines: lines.length > 0 ? lines : ['No note is due.'],
    problems: unreadable,
  };
}

async function finishScrubs({ engine, stores, dryRun }: Tidying): Promise<Part> {
  const scrubbed: { path: string; state: 'done' | 'pending' | 'unchecked' }[] = [];
  const problems: string[] = [];
  for (const path of stores) {
    try {
      await engine.pool.borrow(path, async ({ facts: { forgetting } }) => {
        if (forgetting.scrubPending)
          scrubbed.push({ path, state: dryRun ? 'pending' : await forgetting.scrub() });
      });
    } catch (error) {
      if (!isFailure(error)) throw error;
      scrubbed.push({ path, state: 'unchecked' });
      problems.push(error.message);
    }
  }
  const words = {
    done: 'Scrubbed',
    pending: dryRun ? 'Would scrub' : 'Scrub still pending (another program is reading, or the disk is full)',
    unchecked: 'Could not check',
  };
  const lines = scrubbed.map(({ path, state }) => `${words[state]}: ${path}`);
  return { json: { scrubbed }, lines: lines.length > 0 ? lines : ['No scrub is pending.'], problems };
}

/** Counts and refs only, so that a cron log holds no memory text. */
async function countReview({ engine, notes, stores }: Tidying): Promise<Part> {
  const { countByKind, listInbox } = await import('../../engine/review/inbox.ts');
  const { dreamProblems, mayPropose } = await import('../../engine/consolidation/proposals.ts');
  const lines: string[] = [];
  const problems: string[] = [];

  /** Undefined if it could not be read. */
  async function count(place: string, list: () => Promise<ReviewItem[]>): Promise<object | undefined> {
    try {
      const items = await list();
      const kinds = countByKind(items);
      const waiting = REVIEW_KINDS.filter((kind) => kinds[kind] > 0).map(
        (kind) => `  ${KIND_NAMES[kind]}: ${kinds[kind]}`,
      );
      if (items.length > 0) lines.push(`Awaiting review in ${place}:`, ...waiting);
      return { items: items.length, kinds };
    } catch (error) {
      if (!isFailure(error)) throw error;
      problems.push(error.message);
      return undefined;
    }
  }

  const review: object[] = [];
  let proposals: ReviewItem[] = [];
  for (const path of stores) {
    const counts = await count(path, () =>
      engine.pool.borrow(path, (memory) => listInbox(memory.snapshot({ past: false }))),
    );
    if (counts) review.push({ path, ...counts });
  }
  const inNotes =
    notes &&
    (await count('the notes', async () => {
      const memory = engine.memory({ store: notes.profile.settings.dbPath, profile: notes.profile.name });
      await memory.syncDocuments();
      const hasNotes = memory.documents.some(({ all }) => all.some(({ kind }) => kind === 'note'));
      if (!hasNotes && !mayPropose(notes.profile)) return [];
      const items = await listInbox(memory.snapshot({ past: false }));
      proposals = items.filter(({ kind }) => kind === 'proposal');
      return items.filter(
        ({ kind, facts }) => kind !== 'proposal' && facts.some(({ factId }) => factId === undefined),
      );
    }));
  if (proposals.length > 0)
    lines.push(
      'Proposed, for you to decide in Review:',
      ...proposals.map((item) => `  ${proposalLine(item)}`),
    );
  if (notes) problems.push(...dreamProblems(notes.profile));
  const clear = lines.length === 0 && problems.length === 0;
  return {
    json: { review, review_notes: inNotes ?? undefined, proposals: proposals.map(proposalJson) },
    lines: clear ? ['Nothing awaits review.'] : lines,
    problems,
  };
}

/** Run in this order. None of them may forget anything. */
const STEPS: ((tidying: Tidying) => Promise<Part>)[] = [evictNotes, finishScrubs, countReview];

/** A store that the agent has yet to make is no fault, but a mistyped --db or --home is. */
async function storesOf(engine: Engine): Promise<string[]> {
  if (engine.options.db !== undefined) return [engine.selectedStore()];
  const { listStores } = await import('../../hermes/store-paths.ts');
  const { requireSoundConfig } = await import('../../hermes/profile.ts');
  const profile = engine.profile();
  if (!existsSync(profile.home)) throw new Failure('missing', `There is no Hermes home at ${profile.home}.`);
  requireSoundConfig(profile);
  return listStores(profile).flatMap(({ path }) => (existsSync(path) ? path : []));
}

async function tidy(cli: Cli, dryRun: boolean): Promise<void> {
  const engine = await cli.engine();
  const tidying = { engine, notes: await cli.notes(), stores: await storesOf(engine), dryRun };
  const parts: Part[] = [];
  for (const step of STEPS) parts.push(await step(tidying));
  const problems = [...new Set(parts.flatMap((part) => part.problems))];
  const report = Object.assign({ dry_run: dryRun }, ...parts.map((part) => part.json), { problems });
  cli.print(report, () => parts.flatMap((part) => part.lines));
  for (const problem of problems) cli.warn(problem);
  if (problems.length > 0) process.exitCode = 1;
}

export const registerTidy: Register = (program, cli) => {
  program
    .command('tidy')
    .description('evict notes that are due, finish pending scrubs and report what awaits review; for cron')
    .option('--dry-run', 'only say what would be done')
    .action(({ dryRun = false }: { dryRun?: boolean }) => tidy(cli, dryRun));
};
