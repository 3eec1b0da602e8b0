import { existsSync } from 'node:fs';
import { Failure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { Prediction } from '../../../shared/recall.ts';
import { codePoints } from '../../../shared/unicode.ts';
import type { Cli, Register } from '../context.ts';
import { textOrStdin } from '../stdin.ts';

function toJson({ ranking, exact, basis, facts, block, notes, recent, unreadable }: Prediction): object {
  return {
    ranking,
    exact,
    basis,
    facts: facts.map(({ factId, content, trust }) => ({ fact_id: factId, content, trust_score: trust })),
    block,
    notes: (notes ?? []).flatMap(({ ref, file, content, unsent }) => (unsent ? [] : { ref, file, content })),
    recent: recent.map(({ ref, content }) => ({ ref, content })),
    unreadable,
  };
}

async function describe(prediction: Prediction, reveal: boolean): Promise<string[]> {
  const { counted, shownText } = await import('../facts/lines.ts');
  const { ranking, exact, basis, facts, recent, unreadable } = prediction;
  const notes = prediction.notes ?? [];
  const sent = notes.filter(({ unsent }) => !unsent);
  const count = facts.length > 0 ? counted(facts.length, 'fact') : 'No fact';
  return [
    basis,
    ...(ranking !== 'none' && ranking !== 'unknown'
      ? [
          '',
          `${count} would ${exact ? '' : 'probably '}be sent with this message${facts.length > 0 ? ':' : '.'}`,
        ]
      : []),
    ...facts.map(({ factId, content, findings }) => `  #${factId}  ${shownText(content, findings, reveal)}`),
    ...(recent.length > 0
      ? ['', `${counted(recent.length, 'recent note goes', 'recent notes go')} with it:`]
      : []),
    ...recent.map(({ ref, content, findings }) => `  ${ref}  ${shownText(content, findings, reveal)}`),
    ...(sent.length > 0 ? ['', `${counted(sent.length, 'note goes', 'notes go')} with every message:`] : []),
    ...sent.map(({ file, content, findings }) => `  ${file}  ${shownText(content, findings, reveal)}`),
    ...notes.flatMap(({ ref, unsent }) => (unsent ? `Not sent: ${ref}. ${unsent.reason}` : [])),
    ...unreadable,
  ];
}

async function predict(cli: Cli, message: string): Promise<Prediction> {
  const { predictRecall } = await import('../../engine/recall/predict.ts');
  const { pluginState, isOldProvider } = await import('../../hermes/plugin-state.ts');
  const engine = await cli.engine();
  const owner = engine.options.db === undefined ? engine.profile() : undefined;
  const { wantsOwnRecall } = await import('../../hermes/guard/status.ts');
  const isGuardsChat = (profile: Profile): boolean =>
    wantsOwnRecall(profile) && engine.options.chat !== undefined && existsSync(engine.selectedStore());
  // Only the catalog plugin and the guard have scopes. With any other provider, no chat need be named.
  const hasOneStore =
    owner &&
    owner.settings.scope !== 'profile' &&
    !isGuardsChat(owner) &&
    (!owner.provider || isOldProvider(pluginState(owner)));
  const memory = hasOneStore
    ? engine.memory({ store: owner.settings.dbPath, profile: owner.name })
    : await cli.memory(true);
  return predictRecall(engine, memory.snapshot({ past: false }), memory.profile, message);
}

export const registerRecall: Register = (program, cli) => {
  program
    .command('recall')
    .description('show what the agent would be sent with a message; no counter moves')
    .argument('<message...>', 'the first message of a new chat; - reads it from stdin')
    .option('--reveal', 'show secrets in the clear')
    .action(async (words: string[], { reveal = false }: { reveal?: boolean }) => {
      const message = await textOrStdin(words.join(' '));
      if (!message.trim()) throw new Failure('invalid', 'The message is empty.');
      if (codePoints(message) > LIMITS.message)
        throw new Failure(
          'too_long',
          `The message is over ${LIMITS.message.toLocaleString('en')} characters.`,
        );
      const prediction = await predict(cli, message);
      const lines = cli.json ? [] : await describe(prediction, reveal);
      cli.print(toJson(prediction), () => lines);
    });
};
