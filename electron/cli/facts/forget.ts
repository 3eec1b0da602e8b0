import type { ForgetPreview, ForgetReceipt } from '../../../shared/contract/forget.ts';
import type { Ref } from '../../../shared/entries.ts';
import { countByKindInWords, factIdOf, factIdsOf } from '../../../shared/entries.ts';
import { maskName } from '../../../shared/findings.ts';
import { REWRITES_TABLE } from '../../../shared/trace.ts';
import { receiptJson } from '../../agent/facts/erasing.ts';
import { openChatsWith } from '../../engine/chats/outdated.ts';
import { commitForget, forgetNow, previewForget } from '../../engine/forget.ts';
import { otherStoresSaying } from '../../engine/trace/other-stores.ts';
import { confirmErasing } from '../confirm-erasing.ts';
import type { Cli } from '../context.ts';
import { tellOf } from '../open-chats.ts';
import { counted, rowText, shownText } from './lines.ts';

const ids = (factIds: number[]): string => `#${factIds.join(', #')}`;

const sharedBy = (profiles: string[]): string[] =>
  profiles.length > 1 ? [`This store is shared by the profiles ${profiles.join(', ')}.`] : [];

function previewLines({ facts, documents, entities, profiles, large }: ForgetPreview): string[] {
  const texts = facts.flatMap(({ versions }) => versions);
  const names = entities.map((name) => maskName(name, texts));
  return [
    'This erases, for good:',
    ...facts.flatMap(({ factId, versions }) =>
      versions.map(
        ({ seq, content, findings }) => `  #${factId} v${seq}  ${shownText(content, findings, false)}`,
      ),
    ),
    ...documents.flatMap((row) => [
      `  ${row.kind === 'skill' ? `The skill ${row.place}` : `The ${row.kind} in ${row.place}`}  ${rowText(row, { reveal: false, withholds: false })}`,
      ...row.otherFiles.map((file) => `    with ${file}`),
    ]),
    ...(entities.length > 0 ? [`  and the names that no other fact has: ${names.join(', ')}`] : []),
    ...(documents.some(({ kind }) => kind === 'row') ? [REWRITES_TABLE] : []),
    ...sharedBy(profiles),
    ...(large ? ['The store is large, so the agent may have to wait while it is rewritten.'] : []),
    ...(documents.length === 0
      ? ['If it merely stopped being true or was wrong, `end` and `correct` keep its history.']
      : []),
  ];
}

function receiptLines({ refs, factIds, versions, entities, files, stillIn }: ForgetReceipt): string[] {
  const erased = `${counted(versions, 'version')} and ${counted(entities, 'entity', 'entities')}`;
  const documents = refs.filter((ref) => factIdOf(ref) === undefined);
  return [
    ...(factIds.length > 0 ? [`Forgot ${ids(factIds)}: ${erased}.`] : []),
    ...(documents.length > 0 ? [`Forgot ${countByKindInWords(documents)}.`] : []),
    ...(refs.length === 0 ? ['That was forgotten before.'] : []),
    ...files.map(({ path, state, note }) => `  ${state.padEnd(9)}  ${path}${note ? `  (${note})` : ''}`),
    ...(stillIn.length > 0 ? [`The same words are still in ${ids(stillIn)}.`] : []),
  ];
}

export async function forgetEntries(cli: Cli, refs: Ref[], { yes }: { yes?: boolean }): Promise<void> {
  const engine = await cli.engine();
  const factIds = factIdsOf(refs);
  const memory = await cli.memory(factIds.length < refs.length);
  const preview = await previewForget(engine, memory, refs);
  const { facts, documents, profiles, token } = preview;
  if (!yes && facts.length + documents.length > 0) await confirmErasing(cli, previewLines(preview), 'forget');
  const receipt = await (yes ? forgetNow(memory, refs) : commitForget(engine, memory, { refs, token }));
  for (const { name, reason } of receipt.copies.failures) {
    cli.warn(`Not erased: ${name}. ${reason}`);
    process.exitCode = 1;
  }
  const answer = receiptJson(receipt);
  const texts = [...facts.flatMap(({ versions }) => versions), ...documents].map(({ content }) => content);
  const others = await otherStoresSaying(texts, memory.path, engine.profiles());
  const readers = engine
    .profiles()
    .filter(({ name }) => profiles.includes(name) || name === memory.profile?.name);
  const told = tellOf(openChatsWith(readers, texts));
  const elsewhere = {
    ...told.json,
    profiles,
    other_stores: others.map(({ path, factIds }) => ({ path, fact_ids: factIds })),
  };
  cli.print({ ...(factIds.length === 1 && { fact_id: factIds[0] }), ...answer, ...elsewhere }, () => [
    ...receiptLines(receipt),
    ...sharedBy(profiles),
    ...others.map(({ path, factIds }) => `Left as it is: ${ids(factIds)} in ${path} says the same.`),
    ...told.lines,
    String(answer.hint),
  ]);
}
