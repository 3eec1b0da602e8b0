import { createInterface } from 'node:readline/promises';
import type { ForgetPreview, ForgetReceipt } from '../../../shared/contract/forget.ts';
import { Failure } from '../../../shared/failure.ts';
import { maskName } from '../../../shared/findings.ts';
import { receiptJson } from '../../agent/facts/erasing.ts';
import { otherStoresSaying } from '../../trace/other-stores.ts';
import { type Cli, printable } from '../context.ts';
import { counted, shownText } from './lines.ts';

const ids = (factIds: number[]): string => `#${factIds.join(', #')}`;

const sharedBy = (profiles: string[]): string[] =>
  profiles.length > 1 ? [`This store is shared by the profiles ${profiles.join(', ')}.`] : [];

function previewLines({ facts, entities, profiles, large }: ForgetPreview): string[] {
  const texts = facts.flatMap(({ versions }) => versions);
  const names = entities.map((name) => maskName(name, texts));
  return [
    'This erases, for good:',
    ...facts.flatMap(({ factId, versions }) =>
      versions.map(
        ({ seq, content, findings }) => `  #${factId} v${seq}  ${shownText(content, findings, false)}`,
      ),
    ),
    ...(entities.length > 0 ? [`  and the names that no other fact has: ${names.join(', ')}`] : []),
    ...sharedBy(profiles),
    ...(large ? ['The store is large, so the agent may have to wait while it is rewritten.'] : []),
    'If it merely stopped being true or was wrong, `end` and `correct` keep its history.',
  ];
}

/** Shows what would go. Only a person at a terminal can then agree. */
async function confirm(cli: Cli, preview: ForgetPreview): Promise<void> {
  if (!cli.json) process.stderr.write(`${printable(previewLines(preview).join('\n'))}\n`);
  if (cli.json || !process.stdin.isTTY || !process.stderr.isTTY) {
    throw new Failure('unconfirmed', 'Forgetting cannot be undone, so it needs --yes. Nothing was erased.');
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const typed = await terminal.question('Type "forget" to go ahead: ').finally(() => terminal.close());
  if (typed.trim().toLowerCase() !== 'forget') throw new Failure('cancelled', 'Nothing was erased.');
}

function receiptLines({ factIds, versions, entities, files, stillIn }: ForgetReceipt): string[] {
  const erased = `${counted(versions, 'version')} and ${counted(entities, 'entity', 'entities')}`;
  return [
    factIds.length > 0 ? `Forgot ${ids(factIds)}: ${erased}.` : 'That was forgotten before.',
    ...files.map(({ path, state, note }) => `  ${state.padEnd(9)}  ${path}${note ? `  (${note})` : ''}`),
    ...(stillIn.length > 0 ? [`The same words are still in ${ids(stillIn)}.`] : []),
  ];
}

export async function forgetFacts(cli: Cli, factIds: number[], { yes }: { yes?: boolean }): Promise<void> {
  const app = await cli.app();
  const { forgetting, store } = app.memory();
  const preview = forgetting.preview(factIds);
  if (!yes && preview.facts.length > 0) await confirm(cli, preview);
  const { receipt } = await (yes ? forgetting.forget(factIds) : forgetting.commit(factIds, preview.token));
  const answer = receiptJson(receipt);
  const { profiles } = preview;
  const texts = preview.facts.flatMap(({ versions }) => versions.map(({ content }) => content));
  const others = await otherStoresSaying(texts, store.path, app.profiles());
  const elsewhere = {
    profiles,
    other_stores: others.map(({ path, factIds }) => ({ path, fact_ids: factIds })),
  };
  cli.print({ ...(factIds.length === 1 && { fact_id: factIds[0] }), ...answer, ...elsewhere }, () => [
    ...receiptLines(receipt),
    ...sharedBy(profiles),
    ...others.map(({ path, factIds }) => `Left as it is: ${ids(factIds)} in ${path} says the same.`),
    String(answer.hint),
  ]);
}
