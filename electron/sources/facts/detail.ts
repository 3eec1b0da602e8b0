import type { FactDetail } from '../../../shared/listing.ts';
import { screen } from '../../safety/screen.ts';
import { requireHistory, revisionOf } from './revision.ts';
import {
  type History,
  linkedEntities,
  readConfirmations,
  revertTarget,
  type StoreReader,
} from './store/index.ts';
import { revertRefusal } from './writes.ts';

export function detailOf(store: StoreReader, history: History): FactDetail {
  const { factId, state, fact, forgottenAt } = history;
  return {
    factId,
    state,
    revision: revisionOf(history),
    fact,
    versions: history.versions.map((version) => ({ ...version, findings: screen(version.content) })),
    entities: linkedEntities(store, factId).map(({ entityId, name }) => ({ entityId, name })),
    confirmations: readConfirmations(store, factId).length,
    canRevert: store.layout.history && revertTarget(history) !== undefined,
    revertRefusal: revertRefusal(history),
    correctionRestartsTrust: store.layout.modern,
    mergedInto: history.merge?.intoFactId ?? null,
    mergedFrom: history.mergedFrom.map(({ fromFactId }) => fromFactId),
    forgottenAt,
  };
}

export const readDetail = (store: StoreReader, factId: number): FactDetail =>
  store.read(() => detailOf(store, requireHistory(store, factId)));
