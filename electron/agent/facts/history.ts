import type { Version } from '../../../shared/facts.ts';
import type { Withholding } from '../../../shared/findings.ts';
import { screen } from '../../safety/screen.ts';
import { requireHistory } from '../../sources/facts/revision.ts';
import type { History } from '../../sources/facts/store/index.ts';
import type { Answer } from '../tool.ts';
import type { Action } from './action.ts';
import { required } from './arguments.ts';
import { quarantineMark, sourceJson, versionJson } from './rows.ts';

export function historyJson(history: History, withholds: Withholding): Answer {
  const { factId, state, versions, merge, mergedFrom } = history;
  if (state === 'forgotten') {
    return { fact_id: factId, forgotten: true, forgotten_at: history.forgottenAt, versions: [] };
  }
  const seqOf = (id: number | null): number | undefined =>
    versions.find(({ versionId }) => versionId === id)?.seq;
  const entry = (version: Version): Answer => ({
    ...versionJson(version),
    version_id: version.versionId,
    recorded_at: version.recordedAt,
    source: sourceJson(version.source),
    closed_at: version.closedAt ?? undefined,
    replaces_version: seqOf(version.supersedes),
    replaced_by_version: seqOf(version.supersededBy),
    ...quarantineMark(screen(version.content), withholds),
  });
  return {
    fact_id: factId,
    current: state === 'current',
    state,
    versions: versions.map(entry),
    ...(merge && { merged_into: merge.intoFactId }),
    ...(mergedFrom.length > 0 && { merged_from: mergedFrom.map(({ fromFactId }) => fromFactId) }),
  };
}

export const history: Action = (args, session) => {
  const factId = required(args, 'fact_id');
  const { store, withholds } = session.memory().facts;
  return historyJson(requireHistory(store, factId), withholds);
};
