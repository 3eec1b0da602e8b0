import type { Edited } from '../../../../shared/contract/memory.ts';
import type { StoreInfo } from '../../../../shared/contract/stores.ts';
import { factRef } from '../../../../shared/entries.ts';
import { CATEGORIES, type Category } from '../../../../shared/facts.ts';
import { MASK, maskSecrets, secretSpans } from '../../../../shared/findings.ts';
import type { FactDetail, ScreenedVersion } from '../../../../shared/listing.ts';
import { parseTags, splitList } from '../../../../shared/tags.ts';
import { call } from '../../../app/index.ts';
import { headOf } from '../../timeline/versions.ts';

export interface Draft {
  content: string;
  kind: 'change' | 'correct' | null;
  /** Empty when it is not given. */
  day: string;
  category: string;
  tags: string;
  keywords: string;
}

/** A secret starts out masked here too. */
export function draftOf(detail: FactDetail | null): Draft {
  const head = detail && headOf(detail);
  const { tags, keywords } = parseTags(head?.tags ?? '');
  return {
    content: head ? maskSecrets(head.content, head.findings) : '',
    kind: null,
    day: '',
    category: head?.category ?? 'general',
    tags,
    keywords: keywords.join(', '),
  };
}

export function unmask(text: string, { content, findings }: ScreenedVersion): string {
  const secrets = secretSpans(findings).map(({ start, end }) => content.slice(start, end));
  return text.replaceAll(MASK, () => secrets.shift() ?? MASK);
}

export const isReworded = (draft: Draft, detail: FactDetail): boolean =>
  ![draftOf(detail).content, headOf(detail)?.content].some((text) => text?.trim() === draft.content.trim());

function labelsOf(draft: Draft): { category?: Category; tags: string; keywords: string[] } {
  return {
    // Another writer's own category cannot be written, and stays as it is.
    category: CATEGORIES.find((category) => category === draft.category),
    tags: draft.tags,
    keywords: splitList(draft.keywords),
  };
}

/** Turns the fact into the draft. With no fact, it adds one. */
export async function saveDraft(
  { path: store, exists }: StoreInfo,
  draft: Draft,
  seen: FactDetail | null,
  anyway = false,
): Promise<Edited> {
  const details = { validFrom: draft.day || undefined, ...labelsOf(draft) };
  if (!seen) {
    if (!exists) await call('stores.create', { store });
    return call('facts.add', { store, content: draft.content, ...details, anyway });
  }
  const content = seen.state === 'ended' || isReworded(draft, seen) ? draft.content : undefined;
  return call('memory.edit', {
    store,
    ref: factRef(seen.factId),
    revision: seen.revision,
    draft: { content, how: draft.kind ?? undefined, ...details },
    anyway,
  });
}
