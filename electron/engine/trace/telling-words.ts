import type { Ref } from '../../../shared/entries.ts';
import { factRef } from '../../../shared/entries.ts';
import type { ScreenedText } from '../../../shared/findings.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { DocumentDetail } from '../../../shared/listing.ts';
import type { ShownText } from '../../../shared/trace.ts';
import { screen } from '../../safety/screen.ts';
import { extractNames } from '../../sources/facts/store/extract-names.ts';
import type { History } from '../../sources/facts/store/index.ts';
import { currentOf } from '../../sources/source.ts';
import type { Memory } from '../memory.ts';
import { Matcher } from './matcher.ts';

/** A shorter word turns up by chance. */
const SHORTEST = 5;
/** In a larger selection, the few words that fit would be an arbitrary choice. */
export const MOST_ENTRIES = 50;
/** An address, a phone or account number, or letters mixed with digits as in a code. */
const IDENTIFIER =
  /[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\+\d[\d -]{7,}\d|\b(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{8,}\b|\b\d{9,}\b/gi;

const fits = (word: string): boolean => word.length >= SHORTEST && word.length <= LIMITS.query;

/** The secrets in `screened`, the names and identifiers in `claims`, and the identifiers alone in `others`. */
export function secretsAndNames(texts: {
  screened: ScreenedText[];
  claims: string[];
  others?: string[];
  entities?: string[];
}): { secrets: ShownText[]; names: string[] } {
  const { screened, claims, others = [], entities = [] } = texts;
  const secrets = new Map<string, ShownText>();
  for (const { content, findings } of screened) {
    for (const finding of findings.filter(({ secret }) => secret)) {
      const text = content.slice(finding.start, finding.end);
      if (fits(text))
        secrets.set(text, { text, findings: [{ ...finding, start: 0, end: text.length }], matches: [] });
    }
  }
  const candidates = new Set([
    ...entities,
    ...claims.flatMap((text) => [...extractNames(text).names, ...(text.match(IDENTIFIER) ?? [])]),
    ...others.flatMap((text) => text.match(IDENTIFIER) ?? []),
  ]);
  const isNoSecret = (name: string): boolean => ![...secrets.keys()].some((secret) => secret.includes(name));
  return { secrets: [...secrets.values()], names: [...candidates].filter(fits).filter(isNoSecret) };
}

/** The secrets in what is to be forgotten, and the names and identifiers that nothing else now mentions. */
export function tellingWords(
  memory: Memory,
  { facts, documents, entities }: { facts: History[]; documents: DocumentDetail[]; entities: string[] },
): ShownText[] {
  if (facts.length + documents.length > MOST_ENTRIES) return [];
  const wordings = facts.flatMap(({ versions }) => versions.map(({ content }) => content));
  const found = secretsAndNames({
    screened: [...wordings.map((content) => ({ content, findings: screen(content) })), ...documents],
    // A skill names many things that it is not about.
    claims: [...wordings, ...documents.flatMap(({ kind, content }) => (kind === 'skill' ? [] : [content]))],
    entities,
  });
  const names = new Map(found.names.map((name) => [name, new Matcher([name])]));

  const leaving = new Set<Ref>([
    ...facts.map(({ factId }) => factRef(factId)),
    ...documents.map(({ ref }) => ref),
  ]);
  const any = new Matcher([...names.keys()]);
  for (const source of names.size > 0 ? memory.sources : []) {
    for (const [id, record] of source.list({ past: false })) {
      const content = currentOf(record)?.content ?? '';
      if (!any.test(content) || leaving.has(memory.refOf(id))) continue;
      for (const [name, matcher] of names) if (matcher.test(content)) names.delete(name);
    }
  }
  const plain = [...names.keys()].map((text) => ({ text, findings: [], matches: [] }));
  return [...found.secrets, ...plain].slice(0, LIMITS.traceTexts);
}
