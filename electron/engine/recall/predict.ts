import { isDangerous } from '../../../shared/findings.ts';
import type { Profile } from '../../../shared/hermes.ts';
import type { Prediction, PromptNote } from '../../../shared/recall.ts';
import { guardStatus } from '../../hermes/guard/status.ts';
import { screen } from '../../safety/screen.ts';
import { NoteSource } from '../../sources/notes/note-source.ts';
import type { Memory } from '../memory.ts';
import { reachOf } from '../reach.ts';
import { blockOf, type Chosen } from './block.ts';
import { bundledBlock, bundledChoice } from './bundled.ts';
import { catalogChoice } from './catalog.ts';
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

/** What the agent's own provider would send with the first message of a new chat. It moves no counter. */
export async function predictRecall(
  memory: Memory,
  profile: Profile | undefined,
  message: string,
): Promise<Prediction> {
  const provider = providerOf(memory, profile);
  const { ranking, exact, basis } = provider;
  const isGuarded = profile !== undefined && guardStatus(profile).working;
  const chosen = (await choiceOf(memory, provider, message)).filter(
    ({ content }) => !isGuarded || !isDangerous(screen(content)),
  );
  const sources = memory.documents.filter((source) => source instanceof NoteSource);
  for (const source of sources) await source.sync();
  return {
    ranking,
    exact,
    basis,
    facts: chosen.map(({ factId, content, trust }) => ({
      factId,
      content,
      trust,
      findings: screen(content),
    })),
    block: (ranking === 'bundled' ? bundledBlock : blockOf)(chosen.map(({ line }) => line)),
    notes: profile ? sources.flatMap((source) => notesIn(memory, source)) : null,
    unreadable: sources.flatMap(({ unreadable }) => unreadable),
  };
}
