// The store's face to other layers. Readers take a Store; operations take the Tx of `store.write`.

export { type Added, type AddInput, add } from './add.ts';
export { checkDay, checkDetails, checkText, type Details } from './arguments.ts';
export * from './as-of.ts';
export { eachRecord } from './batches.ts';
export * from './change.ts';
export * from './correct.ts';
export * from './end.ts';
export {
  aliasesOf,
  type EntitySummary,
  entitiesMentioned,
  entityById,
  findEntity,
  linkedEntities,
  linkedFacts,
  readEntities,
} from './entities.ts';
export * from './entity-edits.ts';
export { wasDeleted } from './entity-rows.ts';
export { extractNames, nameProblem } from './extract-names.ts';
export * from './feedback.ts';
export * from './forget.ts';
export { closedVersionsWithText, holderOf, pastVersionOf } from './holder.ts';
export { mentions } from './known-names.ts';
export { unlinkedNames } from './links.ts';
export * from './merge.ts';
export { prepareForEdits } from './prepare.ts';
export * from './reads.ts';

export {
  type FactRecord,
  type History,
  keepIsGone,
  lastFactId,
  readFact,
  readHistory,
  readRecords,
  trustOf,
} from './records.ts';
export * from './revert.ts';
export { type ScrubState, scrub, scrubPending } from './scrub.ts';
export { Store, type StoreOptions } from './store.ts';
export { readTombstones } from './tombstones.ts';
export type { Tx } from './tx.ts';
export { encodeRow, readVector, relatedFacts } from './vectors.ts';
export { predecessor } from './version-rows.ts';
export { SMALL_STORE, type StoreReader } from './write-cache.ts';
