// The store's operations that bring text in, each behind the screen. Use them inside `memory.write`.

import { ORIGINS } from '../../../shared/facts.ts';
import { isRefusedOnGuess } from '../../../shared/findings.ts';
import { assertFactWritable, assertListWritable, assertWritable, screen } from '../../safety/screen.ts';
import * as store from './store/index.ts';

/** Refuses a bad text, tag or keyword. A bad entity name is merely left unlinked. */
function screened<Input extends store.Details & { content?: string | undefined }>(input: Input): Input {
  const origin = ORIGINS.find((known) => known === input.source?.origin);
  assertFactWritable(input, { origin });
  return input.entities ? { ...input, entities: input.entities.filter(isWritable) } : input;
}

export const isWritable = (text: string): boolean => !screen(text).some(({ refused }) => refused);

export const add = (tx: store.Tx, input: store.AddInput): store.Added => store.add(tx, screened(input));

export const change = (tx: store.Tx, input: store.ChangeInput): store.Changed =>
  store.change(tx, screened(input));

export const correct = (tx: store.Tx, input: store.CorrectInput): store.Corrected =>
  store.correct(tx, screened(input));

export const update = (tx: store.Tx, input: store.UpdateInput): store.Updated =>
  store.update(tx, screened(input));

export function merge(tx: store.Tx, input: store.MergeInput): store.Merged {
  const merged = store.merge(tx, screened(input));
  // Keywords that were harmless apart may not be so together. The failure rolls the merge back.
  if (merged.status === 'merged') assertListWritable(merged.keywords, 'keywords of these facts');
  return merged;
}

/** The text that a revert would make current again, if any. */
function textToRestore(history: store.History): string | undefined {
  const target = store.revertTarget(history);
  return history.fact && target?.status === 'ended' ? undefined : target?.content;
}

/** What `revert` would be refused for even if a person overruled a guess, so that it can be said first. */
export function revertRefusal(history: store.History): string | null {
  const findings = screen(textToRestore(history) ?? '', { origin: 'said' });
  return isRefusedOnGuess(findings) ? null : (findings.find(({ refused }) => refused)?.reason ?? null);
}

export function revert(tx: store.Tx, input: { factId: number }): store.Reverted {
  const history = store.readHistory(tx.store, input.factId);
  const text = history && textToRestore(history);
  if (text) assertWritable(text, { origin: 'said' });
  return store.revert(tx, input);
}

export function alias(tx: store.Tx, input: { entity: string; alias: string }): store.Aliased {
  assertWritable(input.alias);
  return store.alias(tx, input);
}

export function rename(tx: store.Tx, input: { entity: string; name: string }): store.Renamed {
  assertWritable(input.name);
  return store.rename(tx, input);
}
