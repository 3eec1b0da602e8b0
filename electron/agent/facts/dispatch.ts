import { Failure, isFailure } from '../../../shared/failure.ts';
import type { Finding } from '../../../shared/findings.ts';
import type { Session } from '../session.ts';
import type { Answer } from '../tool.ts';
import type { Action } from './action.ts';
import type { ActionName, Args } from './arguments.ts';
import { probe, reason, related } from './by-entity.ts';
import { contradict } from './contradict.ts';
import { alias, deleteEntities, entities, rename } from './entities.ts';
import { forget, remove } from './erasing.ts';
import { exportFacts } from './export.ts';
import { list, search } from './finding.ts';
import { history } from './history.ts';
import { add, change, correct, end, merge, revert, update } from './revising.ts';
import { reasonsOf, snakeCase } from './rows.ts';
import { stats } from './stats.ts';

/** A failure as the plugin words it: the screen's begin with what did not happen. */
function reworded({ code, message, details = {} }: Failure, outcome: string): Failure {
  const { findings = [], ...rest } = details;
  const refusals = (findings as Finding[]).filter(({ refused }) => refused);
  return new Failure(
    code,
    code === 'screened' || code === 'too_long' ? `Not ${outcome}: ${message}` : message,
    {
      ...Object.fromEntries(Object.entries(rest).map(([key, value]) => [snakeCase(key), value])),
      ...(refusals.length > 0 && { reasons: reasonsOf(refusals) }),
    },
  );
}

/** An action that the context must allow. `outcome` completes the "Not …:" of a refusal. */
const writing =
  (outcome: string, action: Action): Action =>
  async (args, session) => {
    session.requireWrite();
    try {
      const answer = await action(args, session);
      if (!('scrub' in answer)) await retryScrub(session);
      return answer;
    } catch (error) {
      throw isFailure(error) ? reworded(error, outcome) : error;
    }
  };

/** The write before it is durable, so nothing that goes wrong here may fail the call. */
async function retryScrub(session: Session): Promise<void> {
  try {
    await session.memory().facts.forgetting.scrub();
  } catch (error) {
    if (!isFailure(error)) throw error;
  }
}

const ACTIONS: Record<ActionName, Action> = {
  add: writing('stored', add),
  change: writing('changed', change),
  correct: writing('corrected', correct),
  end: writing('ended', end),
  revert: writing('reverted', revert),
  update: writing('updated', update),
  merge: writing('merged', merge),
  forget: writing('forgotten', forget),
  remove: writing('removed', remove),
  alias: writing('stored', alias),
  rename: writing('changed', rename),
  delete_entity: writing('deleted', deleteEntities),
  search,
  list,
  history,
  probe,
  related,
  reason,
  contradict,
  stats,
  export: exportFacts,
  entities,
};

export const runAction = async (args: Args, session: Session): Promise<Answer> =>
  ACTIONS[args.action](args, session);
