// Correct everywhere: one value gives way to another in every fact, note, mirror and skill that has it.

import type { UndoStep } from '../../shared/contract/memory.ts';
import type { Replaced, Replacement } from '../../shared/contract/replace.ts';
import { factRef, KIND_CAN, kindOfRef, NO_EDIT, type Ref } from '../../shared/entries.ts';
import type { Fact, Span } from '../../shared/facts.ts';
import { Failure, toReply } from '../../shared/failure.ts';
import { maskSecrets } from '../../shared/findings.ts';
import { type Labels, parseTags } from '../../shared/tags.ts';
import { trim } from '../../shared/unicode.ts';
import { digest } from '../platform/confirmations.ts';
import type { Work } from '../platform/jobs.ts';
import { yieldEvery } from '../platform/yield-every.ts';
import { screen } from '../safety/screen.ts';
import { type DocumentEntry, revisionOfDocument, vanished } from '../sources/documents.ts';
import * as edits from '../sources/facts/edits.ts';
import { revisionOf } from '../sources/facts/revision.ts';
import { readFact, readRecords, type Tx } from '../sources/facts/store/index.ts';
import { SkillSource } from '../sources/skills/skill-source.ts';
import { screenSkill } from '../sources/skills/skill-text.ts';
import { findPhrase, gist } from '../text/phrase.ts';
import { editEach, editEntry } from './edit.ts';
import type { Memory } from './memory.ts';

interface Values {
  old: string;
  new: string;
}

/** The punctuation at a phrase's ends, which `findPhrase` passes over. In ".env" it is part of the value. */
const EDGES = /^([.!?;,。]*).*?([.!?;,。]*)$/s;

/** Whole words, whatever their case. "3" is not in "3.5", nor "30" in "9:30". */
function occurrences(text: string, value: string): Span[] {
  const [, head = '', tail = ''] = EDGES.exec(value) ?? [];
  const splitsNumber = (at: number): boolean => at > 0 && /^\d[.,:]\d/.test(text.slice(at - 1, at + 2));
  return findPhrase(text, value)
    .filter(({ start, end }) => text.endsWith(head, start) && text.startsWith(tail, end))
    .filter(({ start, end }) => !splitsNumber(start - 1) && !splitsNumber(end))
    .map(({ start, end }) => ({ start: start - head.length, end: end + tail.length }));
}

type Replace = (text: string) => string;

function replacer(values: Values): Replace {
  const [old, now] = [trim(values.old), trim(values.new)];
  if (!gist(old)) throw new Failure('invalid', 'Give the value to replace.');
  if (!now) throw new Failure('invalid', 'Give the new value. To take words out for good, forget them.');
  const [firstWord = ''] = gist(old).split(' ');
  return (text) => {
    // Most facts are ASCII and lack the value, and folding each would take seconds in a large store.
    if (/^[ -~]*$/.test(text) && !text.toLowerCase().includes(firstWord)) return text;
    // Where the new value contains the old, a second run must find nothing to do.
    const done = gist(old) === gist(now) ? [] : occurrences(text, now);
    return occurrences(text, old)
      .filter(({ start, end }) => !done.some((span) => span.start <= start && end <= span.end))
      .reduceRight((result, { start, end }) => result.slice(0, start) + now + result.slice(end), text);
  };
}

const masked = (text: string): string => maskSecrets(text, screen(text));

function changedLines(before: string, after: string): Pick<Replacement, 'before' | 'after'> {
  const [old = [], now = []] = [before, after].map((text) =>
    maskSecrets(text, screenSkill(text)).split('\n'),
  );
  const notIn = (lines: string[], others: Set<string>): string =>
    lines.filter((line) => !others.has(line)).join('\n');
  return { before: notIn(old, new Set(now)), after: notIn(now, new Set(old)) };
}

/** A fact's new text and labels, each only if it differs. Undefined if none does. */
function draftFor(
  { content, tags: stored }: Fact,
  replace: Replace,
): (Partial<Labels> & { content?: string }) | undefined {
  const after = replace(content);
  const { tags, keywords } = parseTags(stored);
  const labels = { tags: replace(tags), keywords: keywords.map(replace) };
  const relabels = labels.tags !== tags || labels.keywords.join() !== keywords.join();
  if (after === content && !relabels) return undefined;
  return { ...(after !== content && { content: after }), ...(relabels && labels) };
}

function changedFact(fact: Fact, replace: Replace): Pick<Replacement, 'before' | 'after'> {
  const draft = draftFor(fact, replace);
  const shown = (content: string, { tags, keywords = [] }: Partial<Labels>): string =>
    masked(draft?.keywords ? `${content}\nTags: ${[tags, ...keywords].filter(Boolean).join(', ')}` : content);
  return {
    before: shown(fact.content, parseTags(fact.tags)),
    after: shown(replace(fact.content), draft ?? {}),
  };
}

/** The other files of a skill that have the value, and a revision that stands for them too. */
function otherChanges(memory: Memory, document: DocumentEntry, replace: Replace) {
  const source = memory.sourceOf(document.ref);
  const skills = source instanceof SkillSource ? source : undefined;
  const files = (skills?.otherTexts(document) ?? [])
    .map((one) => ({ ...one, after: replace(one.content) }))
    .filter(({ content, after }) => content !== after);
  const own = revisionOfDocument(document);
  return { skills, files, revision: files.length > 0 ? digest([own, files]) : own };
}

function changedSkill(
  content: string,
  after: string,
  files: { file: string; content: string; after: string }[],
): Pick<Replacement, 'before' | 'after'> {
  const side = (which: 'before' | 'after'): string =>
    [
      changedLines(content, after)[which],
      ...files.map((one) => `${one.file}:\n${changedLines(one.content, one.after)[which]}`),
    ]
      .filter(Boolean)
      .join('\n');
  return { before: side('before'), after: side('after') };
}

/** What would change. Past versions are history, and stay. It writes nothing. */
export async function previewReplace(memory: Memory, values: Values): Promise<Replacement[]> {
  const replace = replacer(values);
  await memory.syncDocuments();
  const mirrors = memory.mirrors();
  const documents = memory.documents
    .flatMap(({ all }) => all)
    .flatMap((document): Replacement[] => {
      const { id, ref, kind, place, content } = document;
      const [after, mirror] = [replace(content), mirrors.get(id)];
      const { files, revision } = otherChanges(memory, document, replace);
      if (after === content && files.length === 0) return [];
      const texts =
        kind === 'skill'
          ? changedSkill(content, after, files)
          : { before: masked(content), after: masked(after) };
      return [
        {
          ref,
          kind,
          place,
          revision,
          ...texts,
          ...(!KIND_CAN[kind].edit && { refusal: NO_EDIT }),
          mirror: mirror ? factRef(mirror) : null,
        },
      ];
    });
  if (!memory.hasFacts) return documents;

  const mirrored = new Set(mirrors.values());
  const facts: Replacement[] = [];
  const pause = yieldEvery();
  for (const [factId, { fact }] of memory.facts.list({ past: false })) {
    const paused = pause();
    if (paused) await paused;
    if (!fact || mirrored.has(factId) || !draftFor(fact, replace)) continue;
    const [record] = memory.facts.store.read(() => readRecords(memory.facts.store, factId, factId));
    if (!record?.fact) continue;
    const texts = changedFact(record.fact, replace);
    facts.push({
      ref: factRef(factId),
      kind: 'fact',
      place: null,
      revision: revisionOf(record),
      ...texts,
      mirror: null,
    });
  }
  return [...facts, ...documents];
}

export interface ChosenReplacements extends Values {
  entries: { ref: Ref; revision: string }[];
  how: 'change' | 'correct';
}

/** One that is refused, or has changed since it was shown, does not stop the rest. */
export async function applyReplace(
  memory: Memory,
  { entries, how, ...values }: ChosenReplacements,
  work: Work = {},
): Promise<Replaced> {
  const replace = replacer(values);
  const newRefs = new Map<Ref, Ref[]>();
  const mirrorsLeft: Replaced['skipped'] = [];

  function inFact(tx: Tx, seen: { factId: number; revision: string }): UndoStep[] {
    const before = readFact(tx.store, seen.factId);
    const draft = before && draftFor(before, replace);
    if (!draft) throw vanished();
    const { undo, factId } = edits.save(tx, seen, { ...draft, how });
    if (draft.content && readFact(tx.store, seen.factId)?.content === before.content)
      throw new Failure('refused', `Fact ${factId} has or had that text already, so this one was left.`);
    return undo;
  }

  async function inDocument({ ref, revision }: { ref: Ref; revision: string }): Promise<UndoStep[]> {
    const document = memory.document(ref);
    if (!document) throw vanished();
    const { skills, files, revision: now } = otherChanges(memory, document, replace);
    const content = replace(document.content);
    if (now !== revision || (content === document.content && files.length === 0)) throw vanished();
    const factId = memory.mirrors().get(document.id);
    const copyText = (): string | undefined =>
      factId ? readFact(memory.facts.store, factId)?.content : undefined;
    const copied = copyText();
    const edited = await editEntry(memory, ref, revisionOfDocument(document), { content, how });
    skills?.rewordOthers(document, files);
    newRefs.set(ref, [edited.ref]);
    if (!factId) return edited.undo;
    // Saving a note takes its mirror along only where the settings say so.
    const reply = await toReply(() =>
      copyText() === copied ? memory.facts.write((tx) => inFact(tx, edits.asItStands(tx, factId))) : [],
    );
    if (reply.ok) newRefs.set(ref, [edited.ref, factRef(factId)]);
    else mirrorsLeft.push({ ref: factRef(factId), reason: reply.error.message });
    return edited.undo;
  }

  const { refs, skipped } = await editEach(memory, entries, {
    ...work,
    onFact: (tx, { revision }, factId) => inFact(tx, { factId, revision }),
    onDocument: inDocument,
  });
  return {
    replaced: refs.flatMap((ref) => newRefs.get(ref) ?? ref).map((ref) => ({ ref, kind: kindOfRef(ref) })),
    skipped: [...skipped.map(({ ref, reason }) => ({ ref, reason })), ...mirrorsLeft],
  };
}
