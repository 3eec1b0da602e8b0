import { KIND_NAMES, REVIEW_KINDS, type ReviewItem } from '../../../shared/contract/review.ts';
import { maskSecrets } from '../../../shared/findings.ts';
import type { Register } from '../context.ts';

/** Of a larger group, people are shown only the first facts. */
const MOST_SHOWN = 5;

const idsOf = (facts: ReviewItem['facts']): number[] => facts.map(({ factId }) => factId);

const toJson = ({ kind, facts, copies, reason, forgottenAt }: ReviewItem): object => ({
  kind,
  fact_ids: idsOf(facts).sort((a, b) => a - b),
  reason,
  copy_ids: copies && idsOf(copies.flat()),
  forgotten_at: forgottenAt,
});

function describe(items: ReviewItem[], textOf: (factId: number) => string): string[] {
  const lines = ({ facts }: ReviewItem): string[] => [
    ...idsOf(facts.slice(0, MOST_SHOWN)).map(
      (factId, at) => `${at === 0 ? '-' : ' '} #${factId} ${textOf(factId)}`,
    ),
    ...(facts.length > MOST_SHOWN ? [`  and ${facts.length - MOST_SHOWN} more`] : []),
  ];
  const sections = REVIEW_KINDS.flatMap((kind) => {
    const ofKind = items.filter((item) => item.kind === kind);
    return ofKind.length > 0 ? [`${KIND_NAMES[kind]} (${ofKind.length})`, ...ofKind.flatMap(lines), ''] : [];
  });
  return [
    ...sections,
    items.length > 0 ? 'Run `palimpsest` and open Review to decide.' : 'Nothing awaits review.',
  ];
}

export const registerReview: Register = (program, cli) => {
  program
    .command('review')
    .description('list conflicts, duplicates, junk and other facts that deserve a look')
    .action(async () => {
      const { listInbox } = await import('../../review/inbox.ts');
      const { readFact } = await import('../../store/index.ts');
      const { screen } = await import('../../screen/screen.ts');
      const memory = (await cli.app()).memory();
      const items = await listInbox(memory);
      const textOf = (factId: number): string => {
        const text = readFact(memory.store, factId)?.content ?? '';
        return maskSecrets(text, screen(text)).replace(/\s+/g, ' ');
      };
      cli.print({ items: items.map(toJson) }, () => describe(items, textOf));
    });
};
