import type { factCalls } from '../../shared/contract/facts.ts';
import { trim } from '../../shared/unicode.ts';
import type { Engine } from '../engine/engine.ts';
import { screen } from '../safety/screen.ts';
import { readDetail } from '../sources/facts/detail.ts';
import * as edits from '../sources/facts/edits.ts';
import { holderOf, type Tx } from '../sources/facts/store/index.ts';
import type { Handlers } from './handlers.ts';

export function factHandlers(engine: Engine): Handlers<typeof factCalls> {
  const edit =
    <Input, Result>(operation: (tx: Tx, input: Input) => Result) =>
    (input: Input & { store: string }): Promise<Result> =>
      engine.facts(input.store).write((tx) => operation(tx, input));

  return {
    'facts.detail': ({ store, factId }) => readDetail(engine.facts(store).store, factId),
    'facts.holder': ({ store, text }) => holderOf(engine.facts(store).store, trim(text))?.factId ?? null,
    'facts.screen': ({ text }) => screen(text),
    'facts.add': edit(edits.add),
    'facts.change': edit(edits.change),
    'facts.correct': edit(edits.correct),
    'facts.label': edit(edits.label),
    'facts.feedback': edit(edits.feedback),
    'facts.end': edit(edits.end),
    'facts.revert': edit(edits.revert),
  };
}
