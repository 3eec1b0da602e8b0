import { Argument } from 'commander';
import type { GuardStatus } from '../../../shared/contract/guard.ts';
import type { Register } from '../context.ts';

const RESTART = 'A Hermes that is running loads it when it is next started.';

function recallLines({ recall, recallProblem, recallMissedAt }: GuardStatus): string[] {
  if (!recall)
    return ['The agent gets its provider\'s recall. "palimpsest guard recall on" gives it Palimpsest\'s.'];
  if (recallProblem)
    return [`Palimpsest's recall is switched on, but the provider's stays. ${recallProblem}`];
  return [
    "Palimpsest's recall is switched on, in place of the provider's.",
    ...(recallMissedAt
      ? [
          `It failed or came too late at ${new Date(recallMissedAt).toISOString()}, so that turn kept the provider's.`,
        ]
      : []),
  ];
}

function statusLines(status: GuardStatus): string[] {
  const { profile, installed, problem, workedAt, lastFailure } = status;
  if (!installed) return [`Profile ${profile} has no guard. "palimpsest guard install" adds it.`];
  if (problem)
    return [
      `The guard of profile ${profile} is not working, so requests go out unfiltered. ${problem}`,
      '"palimpsest guard install" repairs it.',
    ];
  return [
    `The guard of profile ${profile} is installed, and its process answers.`,
    workedAt
      ? `Hermes last used it at ${new Date(workedAt).toISOString()}.`
      : `Hermes has not used it yet. ${RESTART}`,
    ...(lastFailure
      ? [`A request went out unfiltered at ${new Date(lastFailure.at).toISOString()}. ${lastFailure.reason}`]
      : []),
    ...recallLines(status),
  ];
}

export const registerGuard: Register = (program, cli) => {
  const guard = program
    .command('guard')
    .description('keep forgotten, superseded and dangerous memory out of running and resumed chats');

  function print(status: GuardStatus, preview?: string[]): void {
    const { workedAt, lastFailure, recallProblem, recallMissedAt, ...rest } = status;
    const data = {
      ...rest,
      worked_at: workedAt && new Date(workedAt).toISOString(),
      last_failure: lastFailure && { ...lastFailure, at: new Date(lastFailure.at).toISOString() },
      recall_problem: recallProblem,
      recall_missed_at: recallMissedAt && new Date(recallMissedAt).toISOString(),
      ...(preview && { preview: true }),
    };
    cli.print(data, () =>
      preview ? [...preview, 'Nothing was changed. Add --yes to do it.'] : statusLines(status),
    );
  }

  async function load() {
    const engine = await cli.engine();
    return { engine, profile: engine.profile(), ...(await import('../../engine/guard/install.ts')) };
  }

  guard
    .command('status', { isDefault: true })
    .description('say whether the guard is installed and working')
    .action(async () => {
      const { profile, checkGuard } = await load();
      print(await checkGuard(profile));
    });

  guard
    .command('install')
    .description("add the guard to the profile's Hermes, or repair it")
    .option('--yes', 'do it, and do not only show it')
    .action(async ({ yes }: { yes?: boolean }) => {
      const { engine, profile, checkGuard, installGuard } = await load();
      if (yes) return print(await installGuard(engine, profile));
      const status = await checkGuard(profile);
      print(status, [
        `This would write a plugin to ${status.folder}, and add it to plugins.enabled in config.yaml.`,
        'Hermes would then show each request to Palimpsest, on this machine, before sending it.',
      ]);
    });

  guard
    .command('recall')
    .description("give the agent Palimpsest's recall in place of its provider's, or stop doing so")
    .addArgument(new Argument('<state>').choices(['on', 'off']))
    .option('--yes', 'do it, and do not only show it')
    .action(async (state: string, { yes }: { yes?: boolean }) => {
      const { engine, profile, checkGuard, checkOwnRecall, switchOwnRecall } = await load();
      const on = state === 'on';
      if (on) checkOwnRecall(profile);
      if (yes) switchOwnRecall(engine, profile, on);
      const status = await checkGuard(profile);
      const change = on
        ? "With each message, the agent would get Palimpsest's choice of facts and its recent notes, and not its provider's."
        : "The agent would get its provider's recall again, also for the earlier messages of running chats.";
      print(status, status.recall === on ? undefined : [change]);
    });

  guard
    .command('remove')
    .description('take the guard out again')
    .option('--yes', 'do it, and do not only show it')
    .action(async ({ yes }: { yes?: boolean }) => {
      const { engine, profile, checkGuard, removeGuard } = await load();
      if (yes) return print(removeGuard(engine, profile));
      const status = await checkGuard(profile);
      print(
        status,
        status.installed
          ? [`This would delete ${status.folder}, and take it off plugins.enabled in config.yaml.`]
          : undefined,
      );
    });

  guard
    .command('serve')
    .description('answer the plugin on stdin and stdout; Hermes starts this')
    .action(async () => {
      const { serveGuard } = await import('../../engine/guard/serve.ts');
      await serveGuard(process.stdin, (line) => process.stdout.write(line));
    });
};
