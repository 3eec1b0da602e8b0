import { Failure } from '../../../shared/failure.ts';
import { KEYWORD_LIMITS } from '../../../shared/tags.ts';
import { NO_HISTORY_HINT } from '../../agent/facts/revising.ts';
import type { Answer } from '../../agent/tool.ts';
import { factStore } from '../../agent/tools/facts.ts';
import type { Cli } from '../context.ts';
import { echoLines, wordingOf } from './echoes.ts';

function outcome(answer: Answer): string {
  const fact = `fact #${answer.fact_id}`;
  switch (answer.status) {
    case 'added':
      return `Added ${fact}.`;
    case 'exists':
      return answer.ended
        ? `Ended fact #${answer.ended}, as ${fact} already says that.`
        : `Nothing new: ${fact} already says that.`;
    case 'past_version':
      return `Not stored: ${fact} once said that. If it is true again, use \`palimpsest change ${answer.fact_id} TEXT\`.`;
    case 'changed':
      return `Changed ${fact}, now at version ${answer.version}.`;
    case 'resumed':
      return `Resumed ${fact}, now at version ${answer.version}.`;
    case 'corrected':
      return `Corrected ${fact}, now at version ${answer.version}.`;
    case 'ended':
      return `Ended ${fact}${answer.exact ? ` on ${answer.valid_to}` : `, on a day that is not known, by ${answer.valid_to}`}.`;
    case 'reverted':
      return `Reverted ${fact}${answer.ended ? ', which is ended again' : ` to version ${answer.current_version}`}.`;
    default:
      return `Nothing new: ${fact} is already like that.`;
  }
}

const idsOf = (facts: unknown): string => (facts as Answer[]).map(({ fact_id }) => `#${fact_id}`).join(', ');

/** What else an answer may hold, and how to say it. */
const REMARKS: Record<string, (value: unknown) => string> = {
  possible_conflicts: (facts) => `It may conflict with ${idsOf(facts)}.`,
  similar: (facts) => `It is much like ${idsOf(facts)}.`,
  past_versions: (facts) => `It is much like what ${idsOf(facts)} once said.`,
  forgotten_before: (fact) => `The same text was once forgotten, as ${idsOf([fact])}.`,
  dates_added: (days) =>
    `Dates were added to its relative days: ${(days as string[]).join(', ')} (see --keep-dates).`,
  history_kept: () => NO_HISTORY_HINT,
  keywords_cleared: () => 'The keywords of the old text were dropped.',
  keywords_dropped: (keywords) => `Dropped keywords: ${(keywords as string[]).join(', ')}. ${KEYWORD_LIMITS}`,
  keywords_not_set: () => 'Its keywords were left as they are.',
  entities_not_linked: () => 'Some of the names are not fit to be entities, and were not linked.',
};

/** Runs an action of fact_store, so that the command and the tool cannot drift apart. */
export async function writeFact(cli: Cli, args: Record<string, unknown>): Promise<void> {
  const { fact_id: factId, content: after } = args;
  const rewording = !cli.json && typeof factId === 'number' && typeof after === 'string';
  const before = rewording && (await wordingOf(cli, factId));
  const run = async (): Promise<Answer> => factStore.run(args, await cli.session({ via: 'cli' }));
  // An addition outdates nothing, and need not load what reads the chats.
  const [answer, told] =
    factId === undefined ? [await run()] : await (await import('../open-chats.ts')).correcting(cli, run);
  if (answer.updated === false) throw new Failure('duplicate', String(answer.reason), answer);
  const echoes = before ? await echoLines(cli, { factId, before, after }) : [];
  cli.print({ ...answer, ...told?.json }, () => [
    outcome(answer),
    ...Object.entries(REMARKS).flatMap(([key, remark]) =>
      answer[key] !== undefined ? [remark(answer[key])] : [],
    ),
    ...echoes,
    ...(told?.lines ?? []),
  ]);
}
