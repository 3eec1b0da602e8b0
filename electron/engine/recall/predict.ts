import type { GuardStatus } from '../../../shared/contract/guard.ts';
import { isDangerous } from '../../../shared/findings.ts';
import type { Profile } from '../../../shared/hermes.ts';
import type { Note } from '../../../shared/notes.ts';
import type { Prediction, PromptNote, Recaller } from '../../../shared/recall.ts';
import { guardStatus } from '../../hermes/guard/status.ts';
import { listStores } from '../../hermes/store-paths.ts';
import { screen } from '../../safety/screen.ts';
import { NoteSource } from '../../sources/notes/note-source.ts';
import type { Engine } from '../engine.ts';
import { noteLine, ownBody } from '../guard/own-block.ts';
import type { Memory } from '../memory.ts';
import { reachOf } from '../reach.ts';
import { blockOf, type Chosen } from './block.ts';
import { bundledBlock, bundledChoice } from './bundled.ts';
import { catalogChoice } from './catalog.ts';
import { ownChoice } from './own-choice.ts';
import { type Provider, providerOf } from './provider.ts';

async function choiceOf(memory: Memory, provider: Provider, message: string): Promise<Chosen[]> {
  const { ranking, vectorWeight } = provider;
  if (!memory.hasFacts || !message) return [];
  if (ranking === 'bundled')
    return bundledChoice(memory.facts.store, message, { ...memory.settings, vectorWeight });
  return ranking === 'catalog' ? catalogChoice(memory, message, provider) : [];
}

const notesIn = (memory: Memory, source: NoteSource): PromptNote[] =>
  source.all.map((note) => {
    const { findings, unsent = null } = reachOf(memory, note);
    return { ref: note.ref, file: source.file, content: note.content, findings, unsent };
  });

type Sent = Recaller & Pick<Prediction, 'block' | 'recent'> & { chosen: Omit<Chosen, 'line'>[] };

async function byProvider(
  memory: Memory,
  profile: Profile | undefined,
  message: string,
  isGuarded: boolean,
): Promise<Sent> {
  const provider = providerOf(memory, profile);
  const { ranking, exact, basis } = provider;
  const chosen = (await choiceOf(memory, provider, message)).filter(
    ({ content }) => !isGuarded || !isDangerous(screen(content)),
  );
  const block = (ranking === 'bundled' ? bundledBlock : blockOf)(chosen.map(({ line }) => line));
  return { ranking, exact, basis, chosen, block, recent: [] };
}

async function byGuard(
  engine: Engine,
  memory: Memory,
  profile: Profile,
  message: string,
  guard: GuardStatus,
): Promise<Sent> {
  // A new chat has the notes of both files in its prompt.
  const hasNote = ({ place }: Note): boolean => place !== 'store';
  const { identity } = engine.notesContext(profile, 'cli');
  const { facts, notes } = await ownChoice(engine, profile, memory, message, { hasNote, identity });
  const doubts = [
    !guard.workedAt && 'Hermes has not used the guard yet: one that is running must be restarted.',
    engine.models && 'While the models are not ready, it chooses by words alone.',
  ].filter(Boolean);
  return {
    ranking: 'palimpsest',
    exact: doubts.length === 0,
    basis: ['The guard gives the agent Palimpsest’s own choice, in place of its provider’s.', ...doubts].join(
      ' ',
    ),
    chosen: facts.map(({ version: { factId, content }, trust }) => ({ factId, content, trust })),
    block: ownBody(
      facts.map(({ line }) => line),
      notes.map(({ tier, text }) => noteLine(tier, text)),
    ),
    recent: notes.map(({ ref, tier, text, findings }) => ({
      ref,
      file: tier,
      content: text,
      findings,
      unsent: null,
    })),
  };
}

/** What the agent would be sent with the first message of a new chat. It moves no counter. */
export async function predictRecall(
  engine: Engine,
  memory: Memory,
  profile: Profile | undefined,
  message: string,
): Promise<Prediction> {
  const guard = profile && guardStatus(profile);
  const isOurs =
    profile &&
    guard?.working &&
    guard.recall &&
    !guard.recallProblem &&
    listStores(profile).some(({ path, inUse }) => path === memory.path && inUse);
  const { chosen, ...sent } = isOurs
    ? await byGuard(engine, memory, profile, message, guard)
    : await byProvider(memory, profile, message, guard?.working ?? false);
  const sources = memory.documents.filter((source) => source instanceof NoteSource);
  for (const source of sources) await source.sync();
  return {
    ...sent,
    facts: chosen.map(({ factId, content, trust }) => ({
      factId,
      content,
      trust,
      findings: screen(content),
    })),
    notes: profile ? sources.flatMap((source) => notesIn(memory, source)) : null,
    unreadable: sources.flatMap(({ unreadable }) => unreadable),
  };
}
