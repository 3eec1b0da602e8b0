// Installs and removes the guard, and finds out whether it works.

import { spawn } from 'node:child_process';
import { basename, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { GuardStatus } from '../../../shared/contract/guard.ts';
import { Failure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { whyNoOwnRecall } from '../../hermes/guard/own-recall.ts';
import { checkInstall, removePlugin, writeOptions, writePlugin } from '../../hermes/guard/plugin.ts';
import { guardStatus, type Launch, readLaunch, whyFailed } from '../../hermes/guard/status.ts';
import { packageRoot } from '../../platform/package-root.ts';
import type { Engine } from '../engine.ts';

const TRIAL_MS = 20_000;

/** A packaged app has no Node to offer, so it runs itself without a window. */
function ownCommand(): string[] {
  // A worker thread has no `process.versions.electron` to go by.
  const isPackaged = packageRoot.endsWith('.asar');
  if (!isPackaged && !/^electron/i.test(basename(process.execPath)))
    return [process.execPath, join(packageRoot, 'dist', 'palimpsest.cjs'), 'guard', 'serve'];
  const app = isPackaged ? [process.env.APPIMAGE ?? process.execPath] : [process.execPath, packageRoot];
  // No page is ever loaded, and Chromium's sandbox would not start as root.
  return [...app, '--guard', ...(process.platform === 'linux' ? ['--no-sandbox'] : [])];
}

/** Starts the process as the plugin would, and has it filter an empty request. Null if it does. */
function trial({ command: [program = '', ...args], env }: Launch, home: string): Promise<string | null> {
  const child = spawn(program, args, {
    env: { ...process.env, ...env, ELECTRON_RUN_AS_NODE: undefined },
    stdio: ['pipe', 'pipe', 'ignore'],
    timeout: TRIAL_MS,
    windowsHide: true,
  });
  return new Promise((done) => {
    child.on('error', () => done(whyFailed('start')));
    child.on('close', () => done(whyFailed(child.killed ? 'timeout' : 'stopped')));
    createInterface(child.stdout).on('line', (line) => {
      const error = /^\{"error":"(\w+)"/.exec(line)?.[1];
      if (error || line.startsWith('{"edits"')) done(error ? whyFailed(error) : null);
    });
    child.stdin
      .on('error', () => {})
      .end(`${JSON.stringify({ protocol: 1, home, request: { messages: [] } })}\n`);
  });
}

/** As `guardStatus`, and it also tries the process. */
export async function checkGuard(profile: Profile): Promise<GuardStatus> {
  const status = guardStatus(profile);
  const launch = status.working && readLaunch(profile);
  const problem = launch && (await trial(launch, profile.home));
  return problem ? { ...status, working: false, problem } : status;
}

function changed(engine: Engine, profile: Profile): GuardStatus {
  engine.emit({ type: 'setup.changed' });
  return guardStatus(profile);
}

/** It also repairs one. Nothing is written unless the process answers. */
export async function installGuard(engine: Engine, profile: Profile): Promise<GuardStatus> {
  checkInstall(profile);
  const models = process.env.PALIMPSEST_MODELS;
  const env = {
    PALIMPSEST_DATA_DIR: resolve(engine.state.folder),
    ...(models && { PALIMPSEST_MODELS: resolve(models) }),
  };
  const launch = { command: ownCommand(), env };
  const problem = await trial(launch, profile.home);
  if (problem) throw new Failure('unsupported', `The guard was not installed. ${problem}`);
  writePlugin(profile, launch);
  return changed(engine, profile);
}

export function removeGuard(engine: Engine, profile: Profile): GuardStatus {
  removePlugin(profile);
  return changed(engine, profile);
}

/** Refuses where the switch cannot be turned on. It writes nothing. */
export function checkOwnRecall(profile: Profile): void {
  if (!guardStatus(profile).installed)
    throw new Failure('missing', `Profile ${profile.name} has no guard, which this needs. Install it first.`);
  const problem = whyNoOwnRecall(profile);
  if (problem) throw new Failure('unsupported', `The agent keeps its provider's recall. ${problem}`);
}

/** It takes effect in a running Hermes with the next message. */
export function switchOwnRecall(engine: Engine, profile: Profile, recall: boolean): GuardStatus {
  if (recall) checkOwnRecall(profile);
  if (guardStatus(profile).installed) writeOptions(profile, { recall });
  return changed(engine, profile);
}
