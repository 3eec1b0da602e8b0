import { Failure } from '../../shared/failure.ts';
import {
  type Check,
  type Plan,
  STEP_LIMIT_MINUTES,
  type Step,
  type StepKind,
  type StepOutcome,
} from '../../shared/setup.ts';
import type { Confirmations } from '../platform/confirmations.ts';
import type { State } from '../platform/state.ts';
import { configPath, readConfigText, valueAt } from './config.ts';
import { restoreComments } from './edit-settings.ts';
import { pluginState } from './plugin-state.ts';
import { PLUGIN, readProfile, requireSoundConfig } from './profile.ts';
import { findProgram } from './program.ts';
import { type Hermes, type RunOptions, runHermes } from './run-hermes.ts';
import { isUnfinished, pluginStamp, saveAttempt, saveUnfinished } from './setup-attempts.ts';
import { inHome, isStepDone, nextStep, stepArgs } from './steps.ts';

const STEP_LIMIT_MS = STEP_LIMIT_MINUTES * 60_000;
const QUESTION_LIMIT_MS = 60_000;

interface PlannedStep extends Step {
  profile: string;
  runs: string[][];
}

function requireHermes(root: string): Hermes {
  const program = findProgram(root);
  if (program) return { program, root };
  throw new Failure(
    'missing',
    'The hermes program was not found. Say where it is, or run the command yourself.',
  );
}

/** For reading only: nothing is ever passed to a shell. */
const shown = ({ program, root }: Hermes, args: string[]): string =>
  inHome(root, [/^[\w/\\:.~-]+$/.test(program) ? program : `"${program}"`, ...args].join(' '));

async function installRuns(
  hermes: Hermes,
  kind: StepKind,
  profile: string,
  selected: boolean,
): Promise<string[][]> {
  const help = ['-p', profile, 'plugins', 'install', '--help'];
  const { output } = await runHermes(hermes, help, { limitMs: QUESTION_LIMIT_MS });
  const install = [...stepArgs(kind, profile), '--enable'];
  if (output.includes('--yes-deps')) return [[...install, '--yes-deps']];
  // In builds without that flag, --enable does not select a provider.
  return selected ? [install] : [install, stepArgs('select', profile)];
}

async function planSteps(hermes: Hermes, names: string[]): Promise<PlannedStep[]> {
  const steps: PlannedStep[] = [];
  for (const name of new Set(names)) {
    const profile = readProfile(hermes.root, name);
    requireSoundConfig(profile);
    const step = nextStep(profile, pluginState(profile, hermes.program), hermes.program);
    if (!step) continue;
    const covered = step.kind === 'update_hermes' && steps.some(({ kind }) => kind === step.kind);
    let runs = step.needsTerminal || covered ? [] : [stepArgs(step.kind, name)];
    if (['install', 'repair'].includes(step.kind))
      runs = await installRuns(hermes, step.kind, name, profile.provider === PLUGIN);
    steps.push({ ...step, profile: name, runs });
  }
  return steps;
}

export async function planSetup(
  root: string,
  confirmations: Confirmations,
  profiles: string[],
): Promise<Plan> {
  const hermes = requireHermes(root);
  const steps = await planSteps(hermes, profiles);
  return {
    steps: steps.map(({ runs, ...step }) => ({ ...step, commands: runs.map((args) => shown(hermes, args)) })),
    consent: confirmations.offer([hermes, steps]),
  };
}

/** Hermes lists dozens of plugins, of which one matters here. With none at all it prints prose. */
function ourListing(output: string): string {
  try {
    const listed: unknown[] = JSON.parse(output.slice(output.search(/^\[/m), output.lastIndexOf(']') + 1));
    const ours = listed.find((entry) => valueAt(entry, ['name']) === PLUGIN);
    if (!ours) return `${PLUGIN} is not listed. (A copy bundled with Hermes never is.)`;
    const fields = ['name', 'status', 'version', 'source', 'removed'].filter((field) =>
      valueAt(ours, [field]),
    );
    return fields.map((field) => `${field}: ${valueAt(ours, [field])}`).join('\n');
  } catch {
    return output;
  }
}

/** What Hermes itself says of a profile. */
export async function askHermes(root: string, profile: string, signal?: AbortSignal): Promise<Check[]> {
  const hermes = requireHermes(root);
  const ask = async (question: string[], read: (output: string) => string): Promise<Check> => {
    const args = ['-p', profile, ...question];
    const { ended, output } = await runHermes(hermes, args, { limitMs: QUESTION_LIMIT_MS, signal });
    return {
      command: `hermes ${args.join(' ')}`,
      output: ended === 'exited' ? read(output).trim() : 'No answer.',
    };
  };
  return [await ask(['memory', 'status'], String), await ask(['plugins', 'list', '--json'], ourListing)];
}

/** `done` if every command exited with 0, which does not yet show that they worked. */
async function runStep(
  hermes: Hermes,
  step: PlannedStep,
  options: RunOptions,
): Promise<StepOutcome['result']> {
  for (const [index, args] of step.runs.entries()) {
    const profile = readProfile(hermes.root, step.profile);
    // A working provider is never given up for a plugin that did not arrive.
    if (index > 0 && !pluginState(profile, hermes.program).copy) break;
    const before = readConfigText(configPath(profile.home));
    options.onOutput?.(`$ ${shown(hermes, args)}\n`);
    const { ended, exitCode } = await runHermes(hermes, args, options);
    restoreComments(profile.home, before);
    if (ended !== 'exited') return ended;
    if (exitCode !== 0) return 'failed';
  }
  return 'done';
}

const deniesPlugin = ([status]: Check[]): boolean =>
  /^\s*(Plugin:\s*(not installed|turned off)|Status:\s*not available)/im.test(status?.output ?? '');

async function runAndJudge(
  hermes: Hermes,
  state: State,
  step: PlannedStep,
  options: RunOptions,
): Promise<StepOutcome> {
  const before = readProfile(hermes.root, step.profile);
  const [stamp, wasUnfinished] = [pluginStamp(before), isUnfinished(state, before)];
  const aboutPlugin = step.kind !== 'update_hermes';
  // Noted first, for we may be killed with Hermes half done.
  if (aboutPlugin) saveUnfinished(state, before, 'running');
  const ran = await runStep(hermes, step, options);
  const checks = options.signal?.aborted ? [] : await askHermes(hermes.root, step.profile, options.signal);
  const profile = readProfile(hermes.root, step.profile);
  const onDisk = isStepDone(step.kind, profile, pluginState(profile, hermes.program), hermes.program);
  const works = onDisk && !(aboutPlugin && deniesPlugin(checks));
  const result = ran === 'done' && !works ? 'failed' : ran;
  const touched = wasUnfinished || onDisk || pluginStamp(profile) !== stamp;
  if (aboutPlugin) saveUnfinished(state, profile, result !== 'done' && touched);
  if (result !== 'cancelled') saveAttempt(state, profile, step.kind, result === 'done' ? null : 'failed');
  return { profile: step.profile, result, checks };
}

/** Runs the plan that `consent` names, one profile after another. */
export async function runSetup(
  root: string,
  { state, confirmations }: { state: State; confirmations: Confirmations },
  request: { profiles: string[]; consent: string },
  options: Partial<RunOptions> = {},
): Promise<StepOutcome[]> {
  const hermes = requireHermes(root);
  const steps = await planSteps(hermes, request.profiles);
  if (!confirmations.allows(request.consent, [hermes, steps])) {
    throw new Failure('stale', 'The set-up has changed since these commands were shown. Look at them again.');
  }
  const outcomes: StepOutcome[] = [];
  for (const step of steps.filter(({ needsTerminal }) => !needsTerminal)) {
    outcomes.push(await runAndJudge(hermes, state, step, { limitMs: STEP_LIMIT_MS, ...options }));
  }
  return outcomes;
}
