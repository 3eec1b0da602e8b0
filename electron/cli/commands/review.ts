import type { Ref, Seen } from '../../../shared/entries.ts';
import { factIdsOf } from '../../../shared/entries.ts';
import { maskSecrets } from '../../../shared/findings.ts';
import { KIND_NAMES, REVIEW_KINDS, type ReviewItem, type ReviewKind } from '../../../shared/review.ts';
import type { Register } from '../context.ts';
import { allOption } from '../options.ts';
import { proposalJson, proposalLine } from '../proposal-lines.ts';

/** Of a larger group, people are shown only the first facts. */
const MOST_SHOWN = 5;

/** Scripts that do not ask for `--all` meet no kind that is new to them. */
const ONLY_WITH_ALL: ReviewKind[] = ['related', 'passed', 'proposal'];

const refsOf = (entries: Seen[]): Ref[] => entries.map(({ ref }) => ref);

const toJson = ({
  kind,
  facts,
  copies,
  reason,
  sureness,
  forgottenAt,
  watch,
  proposal,
}: ReviewItem): object => ({
  kind,
  fact_ids: factIdsOf(refsOf(facts)).sort((a, b) => a - b),
  refs: refsOf(facts),
  reason,
  sureness,
  copy_ids: copies && factIdsOf(refsOf(copies.flat())),
  copy_refs: copies && refsOf(copies.flat()),
  forgotten_at: forgottenAt,
  watch,
  proposal: proposalJson({ facts, proposal }),
});

function describe(items: ReviewItem[], lineOf: (ref: Ref) => string): string[] {
  const lines = ({ facts, proposal }: ReviewItem): string[] => [
    ...refsOf(facts.slice(0, MOST_SHOWN)).map((ref, at) => `${at === 0 ? '-' : ' '} ${lineOf(ref)}`),
    ...(facts.length > MOST_SHOWN ? [`  and ${facts.length - MOST_SHOWN} more`] : []),
    ...(proposal ? [`  ${proposalLine({ facts, proposal })}`] : []),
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
    .description('list entries that conflict, repeat each other, have passed or are junk')
    .addOption(allOption())
    .action(async ({ all }: { all?: boolean }) => {
      const { listInbox } = await import('../../engine/review/inbox.ts');
      const { currentRow } = await import('../../engine/rows.ts');
      const { shortRef } = await import('../facts/lines.ts');
      const memory = (await cli.memory(all)).snapshot({ past: false });
      const items = await listInbox(memory);
      const lineOf = (ref: Ref): string => {
        const { content = '', findings = [] } = currentRow(memory, ref) ?? {};
        return `${shortRef(ref)} ${maskSecrets(content, findings).replace(/\s+/g, ' ')}`;
      };
      const listed = all ? items : items.filter(({ kind }) => !ONLY_WITH_ALL.includes(kind));
      cli.print({ items: listed.map(toJson) }, () => describe(items, lineOf));
      const { dreamProblems } = await import('../../engine/consolidation/proposals.ts');
      for (const problem of memory.profile ? dreamProblems(memory.profile) : []) cli.warn(problem);
    });
};
