import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../shared/failure.ts';
import type { EngineOptions } from '../engine/engine.ts';
import { packageRoot, requireLater } from '../platform/package-root.ts';

const DOWNLOAD_LIMIT_MS = 10 * 60_000;
/** A failure sooner than this is a failure to start: a missing library, a dead display, no sandbox. */
const STARTUP_MS = 15_000;
const DRAIN_MS = 500;

/** How Chromium says that the system denied it a sandbox, as Ubuntu does from 24.04. */
const SANDBOX_DENIED = /SUID sandbox helper|No usable sandbox|Failed to move to new namespace/;

const unavailable = (why: string): Failure => new Failure('unsupported', why);

/** Its exit code; the name of the signal or error that ended it; or 0 if it was we who were told to stop. */
function ended(child: ChildProcess): Promise<number | string> {
  return new Promise((resolve) => {
    let stopping = false;
    const stop = (): void => {
      stopping = true;
      child.kill();
    };
    const finish = (status: number | string): void => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      resolve(stopping ? 0 : status);
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
    child.on('error', (error: NodeJS.ErrnoException) => finish(error.code ?? error.name));
    child.on('exit', (code, signal) => finish(code ?? String(signal)));
  });
}

function electronFolder(): string {
  try {
    return dirname(requireLater.resolve('electron/package.json'));
  } catch {
    throw unavailable('The electron package is not installed.');
  }
}

/** Not `require('electron')`, which downloads without a time limit and writes to our stdout. */
function installedBinary(): string | undefined {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const pathFile = join(electronFolder(), 'path.txt');
  const name = existsSync(pathFile) ? readFileSync(pathFile, 'utf8') : 'electron';
  const binary = join(override || join(electronFolder(), 'dist'), name);
  if (existsSync(binary)) return binary;
  if (override) throw unavailable(`There is no Electron in ${override} (ELECTRON_OVERRIDE_DIST_PATH).`);
  return undefined;
}

async function download(say: (message: string) => void): Promise<string> {
  say('Downloading Electron, for this first start only.');
  const installer = spawn(process.execPath, [join(electronFolder(), 'install.js')], {
    stdio: 'ignore',
    timeout: DOWNLOAD_LIMIT_MS,
  });
  const status = await ended(installer);
  const binary = installedBinary();
  if (binary) return binary;
  if (status === 0) throw new Failure('cancelled', 'Cancelled.');
  throw unavailable("Electron's binary could not be downloaded (`npx install-electron` shows why).");
}

function sandboxCure(binary: string): string {
  const helper = `'${join(dirname(binary), 'chrome-sandbox').replaceAll("'", "'\\''")}'`;
  return `This system denies Electron its sandbox. To allow it, run \`sudo chown root ${helper} && sudo chmod 4755 ${helper}\` once.`;
}

/** Shows the window until it is closed. Fails with `unsupported` and the reason if there can be none. */
export async function runDesktop(options: EngineOptions, say: (message: string) => void): Promise<void> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) throw unavailable('There is no display.');
  const binary = installedBinary() ?? (await download(say));

  const args = Object.entries(options).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []));
  // Chromium refuses to start its sandbox as root.
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  // An editor's terminal may set this, and Electron would then be a plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };

  const started = performance.now();
  const child = spawn(binary, [packageRoot, ...args], { env, stdio: ['ignore', 2, 'pipe'] });
  let denied = false;
  child.stderr?.on('data', (chunk: Buffer) => {
    denied ||= SANDBOX_DENIED.test(chunk.toString());
    process.stderr.write(chunk);
  });
  const drained = once(child, 'close').catch(() => {});
  const status = await ended(child);
  // A program that the window opened may keep the pipe for good.
  await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
  child.stderr?.destroy();
  if (status === 0) return;
  if (denied) throw unavailable(sandboxCure(binary));
  if (performance.now() - started < STARTUP_MS) throw unavailable(`Electron could not start (${status}).`);
  throw new Failure('interrupted', `The window stopped unexpectedly (${status}).`);
}
