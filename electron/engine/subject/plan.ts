// From what was ticked to the texts that are traced, and the copies that are to go with it.

import { dirname, sep } from 'node:path';
import type { SubjectTrace } from '../../../shared/contract/subject.ts';
import { factIdsOf, factRef, type Ref } from '../../../shared/entries.ts';
import { Failure, isFailure } from '../../../shared/failure.ts';
import { splitTag } from '../../../shared/notes.ts';
import type { OfferedMatch, ShownText, TracedPlace } from '../../../shared/trace.ts';
import type { Work } from '../../platform/jobs.ts';
import { screen } from '../../safety/screen.ts';
import type { Leaving } from '../../sources/source.ts';
import { plainWords } from '../../text/fingerprints.ts';
import type { Engine } from '../engine.ts';
import { planForgetting, previewForget, soughtFor } from '../forget.ts';
import type { Memory } from '../memory.ts';
import { secretsAndNames } from '../trace/telling-words.ts';
import type { TraceSession } from '../trace/trace-session.ts';
import { openTrace, traceOf } from '../trace/traces.ts';
import { spellingsOf } from './claims.ts';
import { type FoundEntry, partsOf } from './entries.ts';
import { type Chosen, choose, type Selection, selectionOf } from './selection.ts';
import { notInOtherEntries, saidInOtherTurns } from './shared-texts.ts';
import { type FoundTurn, sentencesOf } from './turns.ts';

/** Anything shorter, such as "Thanks", is anybody's. The agent has longer stock phrases. */
const FEWEST_WORDS = { user: 3, answer: 8 };
const MOST_WORDS = 100;

export interface Plan {
  selection: Selection;
  /** What goes whole from each store, with the token of its preview. */
  forgets: { store: string; refs: Ref[]; token: string }[];
  emptied: FoundTurn[];
  /** Their names, and the secrets and names that only they had. */
  words: ShownText[];
}

export interface TraceRequest {
  token: string;
  ids: string[];
  wholeTurns?: boolean | undefined;
  texts: string[];
  except: string[];
}

/** A plan lasts as long as its trace. */
const plans = new WeakMap<TraceSession, Plan>();

export function planOf(engine: Engine, token: string): Plan {
  const plan = plans.get(traceOf(engine, token).session);
  if (!plan) throw new Failure('unconfirmed', 'That is not the token of a subject’s preview.');
  return plan;
}

/** The notes and skills belong to the named memory, and every other store is opened by itself. */
export function inStore<T>(
  engine: Engine,
  { asked }: Selection,
  store: string,
  use: (memory: Memory) => Promise<T>,
): Promise<T> {
  const own = engine.memory(asked);
  return own.path === store ? engine.pool.pinning(store, () => use(own)) : engine.pool.borrow(store, use);
}

const changed = (): Failure => new Failure('stale', 'An entry has changed since it was listed. Look again.');
const plain = (text: string): ShownText => ({ text, findings: [], matches: [] });

async function planWhole(engine: Engine, selection: Selection, entries: FoundEntry[]) {
  const going = entries.flatMap((entry) => [...(entry.action === 'forget' ? [entry] : []), ...entry.mirrors]);
  const forgets: Plan['forgets'] = [];
  const texts: string[] = [];
  let leaving: Leaving = { notes: [], folders: [] };
  for (const store of new Set(going.map((one) => one.store))) {
    const refs = [...new Set(going.flatMap((one) => (one.store === store ? one.ref : [])))];
    const own = new Map(
      entries.flatMap((entry) =>
        entry.store === store && entry.action === 'forget' ? [[entry.ref, entry]] : [],
      ),
    );
    await inStore(engine, selection, store, async (memory) => {
      const { token } = await previewForget(engine, memory, refs);
      const plan = await planForgetting(memory, refs);
      const says = (ref: Ref, content: string): boolean => own.get(ref)?.wordings.includes(content) ?? true;
      const isAsShown =
        plan.documents.every(({ ref, content }) => says(ref, content)) &&
        plan.facts.every(({ factId, versions }) =>
          versions.every(({ content }) => says(factRef(factId), content)),
        );
      if (!isAsShown) throw changed();
      forgets.push({ store, refs, token });
      // The copy of a note that is only cut has other people's claims too, and so has a note's past.
      const facts = plan.facts.filter(({ factId }) => own.has(factRef(factId)));
      texts.push(...soughtFor(memory, { ...plan, facts, past: { ...plan.past, texts: [] } }).texts);
      if (memory === engine.memory(selection.asked)) leaving = soughtFor(memory, plan).leaving;
    }).catch((error) => {
      throw isFailure(error, 'not_found') ? changed() : error;
    });
  }
  return { forgets, texts, leaving };
}

const textsOf = (match: OfferedMatch): string[] => {
  if (match.type === 'entry') return [splitTag(match.entry.text).text];
  if (match.type === 'row' && match.role === null) return [match.content.text];
  if (match.type === 'past') return [match.kept.text, ...match.wordings.map(({ text }) => text)];
  return match.type === 'fact' ? match.wordings.map(({ text }) => text) : [];
};

/** Whether a copy is ticked at first. One in an entry needs a reason: it was chosen, or it names them. */
function ticker(
  { entries, names }: Selection,
  chosen: Chosen,
): (place: TracedPlace, match: OfferedMatch) => boolean {
  const picked = new Set(chosen.entries);
  const kept = entries.filter((entry) => !picked.has(entry));
  const keptTexts = new Set(kept.flatMap(({ now, wordings }) => now ?? wordings));
  const keptSkills = kept.flatMap(({ kind, path }) => (kind === 'skill' && path ? dirname(path) + sep : []));
  const shortened = new Map(
    chosen.entries.flatMap((entry) => (entry.action !== 'forget' && entry.now ? [[entry.now, entry]] : [])),
  );
  return (place, match) => {
    const texts = textsOf(match);
    if (!match.exact || texts.some((text) => keptTexts.has(text))) return false;
    if (place.kind === 'skill') return !keptSkills.some((folder) => place.path.startsWith(folder));
    // Their accounts' names are told apart from longer ones, which are other people's.
    if (match.type === 'label')
      return names.in(match.label.text).some(({ start, end }) => end - start === match.label.text.length);
    if (texts.length === 0 || /^snapshot$|backup$/.test(place.kind)) return true;
    const entry = texts.map((text) => shortened.get(text)).find(Boolean);
    if (entry) return match.type !== 'fact';
    return texts.some((text) => names.areIn(text));
  };
}

export async function traceSubject(engine: Engine, request: TraceRequest, work: Work): Promise<SubjectTrace> {
  const selection = selectionOf(engine, request.token);
  const { who, names, asked } = selection;
  const chosen = choose(selection, request.ids);
  const whole = await planWhole(engine, selection, chosen.entries);
  const emptied = chosen.turns.filter(({ why }) => why !== 'names' || request.wholeTurns);
  const sentences = chosen.turns.flatMap(({ user, answer }) => [
    ...sentencesOf(names, user),
    ...sentencesOf(names, answer),
  ]);
  const partsIn = (entries: FoundEntry[]): string[] =>
    entries.flatMap(({ shares }) => shares.flatMap(partsOf));
  // These are erased only by being traced.
  const cuts = partsIn(chosen.entries.filter(({ action }) => action !== 'forget'));
  const pasts = chosen.entries.flatMap(({ kind, action, shares }) =>
    kind === 'fact' && action === 'blank' ? shares.map(({ content }) => content) : [],
  );
  const claims = partsIn(
    chosen.entries.filter(({ kind, action }) => kind !== 'skill' || action !== 'forget'),
  );
  const said = emptied.map(({ user }) => user);

  // People and skills mention many things that are not theirs, so only secrets and numbers are taken from there.
  const spoken = [...said, ...sentences, ...partsIn(chosen.entries)];
  const candidates = secretsAndNames({
    screened: spoken.map((content) => ({ content, findings: screen(content) })),
    claims,
    others: [...said, ...sentences],
  });
  const isNew = (text: string): boolean => !request.except.includes(text) && !names.areIn(text);
  const otherPeople = new Set(who.others.map(({ name }) => name));
  const secrets = candidates.secrets.filter(({ text }) => isNew(text));
  const named = candidates.names.filter((text) => isNew(text) && !otherPeople.has(text));
  const telling = (['user', 'answer'] as const).flatMap((side) =>
    emptied.map((turn) => turn[side]).filter((text) => plainWords(text).length >= FEWEST_WORDS[side]),
  );
  const wordings = [...new Set([...whole.texts, ...claims, ...telling])];
  const unnamed = (texts: string[]): string[] => texts.filter((text) => !names.areIn(text));
  const theirs = await notInOtherEntries(
    engine,
    asked,
    chosen.entries,
    [...named, ...unnamed(wordings)],
    work,
  );
  for (const text of await saidInOtherTurns(engine.memory(asked), emptied, unnamed(telling), work))
    theirs.delete(text);
  const words = [...secrets, ...named.filter((text) => theirs.has(text)).map(plain)].slice(0, MOST_WORDS);

  const sure = [
    ...who.names.flatMap(spellingsOf),
    ...request.texts,
    ...words.map(({ text }) => text),
    ...cuts,
    ...pasts,
    ...sentences,
  ];
  const texts = [...sure, ...wordings.filter((text) => theirs.has(text) || names.areIn(text))];
  // With nothing of their own to go by, the receipt still needs a text, but no copy of it is ticked.
  const sought = texts.length > 0 ? texts : [...wordings, ...said, ...emptied.map(({ chat }) => chat.id)];
  const { places, token } = await openTrace(
    engine,
    { texts: sought, store: asked.store, leaving: whole.leaving, words },
    work,
  );
  const watched = [...who.names.map(plain), ...words];
  plans.set(traceOf(engine, token).session, { selection, forgets: whole.forgets, emptied, words: watched });

  const going = new Map(whole.forgets.map(({ store, refs }) => [store, new Set(factIdsOf(refs))]));
  const copies = places.flatMap((place) => {
    const matches = place.matches.filter(
      (match) => !('factId' in match && going.get(place.path)?.has(match.factId)),
    );
    return matches.length === 0 && place.matches.length > 0 ? [] : [{ ...place, matches }];
  });
  const isTicked = ticker(selection, chosen);
  const ticked = copies.flatMap((place) =>
    place.matches.flatMap((match) => (texts.length > 0 && isTicked(place, match) ? match.id : [])),
  );
  return { places: copies, token, words, ticked };
}
