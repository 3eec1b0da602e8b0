// Forgetting, for the window, the command and the tools: what would go, and then one job that erases it.

import type { ForgetPreview, ForgetReceipt } from '../../shared/contract/forget.ts';
import type { Ref } from '../../shared/entries.ts';
import { factIdsOf, factRef } from '../../shared/entries.ts';
import { Failure, isFailure, toFailureData } from '../../shared/failure.ts';
import type { DocumentDetail } from '../../shared/listing.ts';
import type { Erasure, Mended } from '../../shared/trace.ts';
import { digest } from '../platform/confirmations.ts';
import type { Work } from '../platform/jobs.ts';
import { DocumentSource, tellingAbstract } from '../sources/documents.ts';
import { detailOf } from '../sources/facts/detail.ts';
import { planDigest } from '../sources/facts/forget/erase.ts';
import type { History } from '../sources/facts/store/index.ts';
import { planForget, readHistory } from '../sources/facts/store/index.ts';
import type { Cut, Leaving, ListedSource } from '../sources/source.ts';
import type { Engine } from './engine.ts';
import type { Past } from './history/history.ts';
import type { Memory } from './memory.ts';
import { readDocument } from './rows.ts';
import { startWatch } from './subject/watch.ts';
import { eraseMatches, traceOf } from './trace/traces.ts';

/** A shorter paragraph of a skill, such as a heading, says nothing of its own to be traced by. */
const SHORTEST_TRACED = 40;
const NO_COPIES: Erasure = { erased: 0, failures: [] };

export interface Forgettable {
  /** The facts first, as they are the likeliest to refuse. */
  cuts: Map<ListedSource, Cut[]>;
  facts: History[];
  entities: string[];
  documents: DocumentDetail[];
  past: Past;
  /** Changes whenever anything that a preview shows does. */
  digest: string;
}

/** What forgetting these entries would take: a note takes its mirror, and a fact the copies merged into it. It writes nothing. */
export async function planForgetting(memory: Memory, chosen: Ref[]): Promise<Forgettable> {
  if (chosen.length === 0) throw new Failure('invalid', 'Name at least one entry to forget.');
  await memory.syncDocuments();
  const documents = chosen.flatMap((ref) => readDocument(memory, ref) ?? []);
  const refs = [...new Set([...chosen, ...documents.flatMap(({ mirror }) => mirror ?? [])])];
  const factIds = factIdsOf(refs);
  const bySource = new Map<ListedSource, Ref[]>(factIds.length > 0 ? [[memory.facts, []]] : []);
  for (const ref of refs) {
    const source = memory.sourceOf(ref);
    const own = bySource.get(source) ?? [];
    bySource.set(source, own);
    own.push(ref);
  }

  const ofFacts = factIds.length > 0 ? planForget(memory.facts.store, factIds) : { facts: [], entities: [] };
  const cuts = new Map<ListedSource, Cut[]>();
  for (const [source, own] of bySource) cuts.set(source, await source.planErasure(own));
  const shown = [planDigest(ofFacts), documents.map(({ revision, otherFiles }) => [revision, otherFiles])];
  return {
    cuts,
    facts: ofFacts.facts,
    entities: ofFacts.entities.map(({ name }) => name),
    documents,
    past: await memory.history.forgetting(refs),
    digest: digest(shown),
  };
}

/** The texts by which to look for copies of what is to go, and what not to count as a copy. */
export function soughtFor(
  memory: Memory,
  { facts, documents, past }: Forgettable,
): { texts: string[]; leaving: Leaving } {
  const leaving: Leaving = { notes: [], folders: [] };
  const texts = facts.flatMap(({ versions }) => versions.map(({ content }) => content));
  if (facts.length > 0) leaving.facts = { store: memory.path, factIds: facts.map(({ factId }) => factId) };
  for (const document of documents.flatMap(({ ref }) => memory.document(ref) ?? [])) {
    const { ref, content, parts } = document;
    const source = memory.sourceOf(ref);
    if (source instanceof DocumentSource) source.markLeaving(ref, leaving);
    const telling = parts
      .map(({ start, end }) => content.slice(start, end))
      .filter(({ length }) => length >= SHORTEST_TRACED);
    texts.push(...(telling.length > 0 ? telling : [content]), ...tellingAbstract(document));
  }
  return { texts: [...new Set([...texts, ...past.texts])], leaving };
}

const actionOn = ({ path }: Memory, refs: Ref[]): unknown => ['forget', path, [...new Set(refs)].sort()];

export async function previewForget(engine: Engine, memory: Memory, refs: Ref[]): Promise<ForgetPreview> {
  const { facts, entities, documents, digest: shown } = await planForgetting(memory, refs);
  const source = factIdsOf(refs).length + facts.length > 0 ? memory.facts : undefined;
  return {
    facts: source?.store.read(() => facts.map((history) => detailOf(source.store, history))) ?? [],
    documents,
    entities,
    profiles: source?.profiles.map(({ name }) => name) ?? [],
    large: source?.forgetting.isSlow ?? false,
    token: engine.confirmations.offer(actionOn(memory, refs), shown),
  };
}

const moved = (): Failure =>
  new Failure('stale', 'Something has changed since the preview. Nothing was forgotten: look again.');

/** If the first source fails, nothing has gone. After that it runs to the end, and a failure is part of the receipt. */
async function erase(plan: Forgettable, work: Work, evenIfChanged = false): Promise<ForgetReceipt> {
  const receipt: ForgetReceipt = {
    refs: [],
    factIds: [],
    versions: 0,
    entities: 0,
    scrub: 'done',
    files: [],
    stillIn: [],
    copies: { erased: 0, failures: [] },
  };
  let begun = false;
  for (const [source, cuts] of plan.cuts) {
    const own = source instanceof DocumentSource ? plan.documents.filter(({ ref }) => source.find(ref)) : [];
    try {
      const { count, receipt: { files = [], ...ofFacts } = {} } = await source.erase(cuts, {
        ...work,
        evenIfChanged,
      });
      Object.assign(receipt, ofFacts, { files: [...receipt.files, ...files] });
      begun ||= count > 0;
      if (count < cuts.length) throw moved();
    } catch (error) {
      if (!begun) throw error;
      const reason = isFailure(error, 'stale')
        ? 'It has changed since it was shown, so it was left.'
        : toFailureData(error).message;
      receipt.copies.failures.push({
        name: source instanceof DocumentSource ? source.label : 'A fact',
        reason,
      });
    }
    if (source instanceof DocumentSource)
      receipt.refs.push(...own.filter(({ ref }) => !source.find(ref)).map(({ ref }) => ref));
  }
  const refs = [...receipt.factIds.map(factRef), ...receipt.refs];
  plan.past.done(refs);
  return { ...receipt, refs };
}

/** For a caller that has a guard of its own, such as the command's `--yes`. */
export const forgetNow = async (memory: Memory, refs: Ref[], work: Work = {}): Promise<ForgetReceipt> =>
  erase(await planForgetting(memory, refs), work, true);

export interface ConfirmedForget {
  refs: Ref[];
  /** From the preview. */
  token: string;
  /** Those that were ticked in an open trace. */
  copies?: { token: string; matchIds: string[]; mended?: Mended | undefined } | undefined;
}

/** Forgets exactly what a preview showed, and then the ticked copies. Asked again, it gives the same receipt. */
export async function commitForget(
  engine: Engine,
  memory: Memory,
  { refs, token, copies }: ConfirmedForget,
  work: Work = {},
): Promise<ForgetReceipt> {
  const ticked = copies?.matchIds.length
    ? traceOf(engine, copies.token).session.plan(copies.matchIds, copies.mended)
    : [];
  const isTraced = copies && engine.confirmations.allows(copies.token, 'trace');
  const words = (isTraced && traceOf(engine, copies.token).words) || [];
  const receipt = await engine.confirmations.once(token, actionOn(memory, refs), async (shown) => {
    const plan = await planForgetting(memory, refs).catch((error) => {
      throw isFailure(error, 'not_found') ? moved() : error;
    });
    if (plan.digest !== shown) throw moved();
    return erase(plan, work);
  });
  const { erased, failures } =
    copies && ticked.length > 0
      ? await eraseMatches(engine, copies.token, copies.matchIds, work, copies.mended)
      : NO_COPIES;
  const named = { store: memory.path, profile: memory.profile?.name };
  // The text is gone by now, so a data folder that cannot be written must not cost the user the receipt.
  await startWatch(engine, named, words).catch(() => {});
  const isKept = (factId: number): boolean => readHistory(memory.facts.store, factId)?.state !== 'forgotten';
  return {
    ...receipt,
    stillIn: receipt.stillIn.filter(isKept),
    copies: { erased, failures: [...receipt.copies.failures, ...failures] },
  };
}
