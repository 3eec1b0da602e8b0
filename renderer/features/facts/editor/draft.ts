import type { Edit, UndoStep } from '../../../../shared/contract/facts.ts';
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

/** Makes the calls that turn the fact into the draft. With no fact, it adds one. */
export async function saveDraft(store: string, draft: Draft, seen: FactDetail | null): Promise<Edit> {
  const { content } = draft;
  const validFrom = draft.day || undefined;
  const labels = labelsOf(draft);
  if (!seen) return call('facts.add', { store, content, validFrom, ...labels });

  const target = { store, factId: seen.factId, revision: seen.revision };
  const reworded = isReworded(draft, seen);
  if (seen.state === 'ended' || (reworded && draft.kind === 'change')) {
    return call('facts.change', { ...target, content, validFrom, ...labels });
  }
  if (!reworded && !validFrom) return call('facts.label', { ...target, ...labels });

  const corrected = await call('facts.correct', {
    ...target,
    content: reworded ? content : undefined,
    validFrom,
  });
  const before = draftOf(seen);
  if (draft.category === before.category && draft.tags === before.tags && draft.keywords === before.keywords)
    return corrected;

  // A correction inherits its labels, so they follow in a second call. One revert takes back both.
  const { revision } = await call('facts.detail', target);
  const labelled = await call('facts.label', { ...target, revision, ...labels });
  if (corrected.status === 'unchanged') return labelled;
  const latest = labelled.undo[0]?.revision ?? revision;
  return { ...corrected, undo: corrected.undo.map((step): UndoStep => ({ ...step, revision: latest })) };
}
