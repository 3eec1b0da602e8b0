#!/usr/bin/env node
import { spawn } from 'node:child_process';
import { createRequire, enableCompileCache } from 'node:module';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';

// better-sqlite3 crashes a Node that lacks Node-API 10 (before 22.14). Such a Node hands over to
// the Node 24 that is installed with this package.
const NEEDED_NODE_API = 10;
const F_SETFD = 2;

const self = join(import.meta.dirname, 'palimpsest.cjs');
const load = createRequire(self);

function packagedNode(): string | undefined {
  const { platform, arch } = process;
  const system =
    platform === 'win32' ? 'win' : platform === 'darwin' && arch === 'arm64' ? 'bin-darwin' : platform;
  try {
    const manifest = load.resolve(`node-${system}-${arch}/package.json`);
    return join(dirname(manifest), load(manifest).bin.node);
  } catch {
    return undefined;
  }
}

/** Replaces this process, so that its id, streams and signals (even SIGKILL) are the command's own. */
function become(node: string, args: string[]): void {
  try {
    const libc = load('koffi').load(null);
    const fcntl = libc.func('int fcntl(int descriptor, int command, ...)');
    // Node marks the standard streams close-on-exec.
    for (const descriptor of [0, 1, 2]) fcntl(descriptor, F_SETFD, 'int', 0);
    libc.func('int execv(const char *path, const char **argv)')(node, [node, ...args, null]);
  } catch {
    // A child process will do.
  }
}

function runAsChild(node: string, args: string[]): void {
  const child = spawn(node, args, { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  child.on('error', refuse);
  child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
}

function refuse(): never {
  console.error(
    `palimpsest: This needs Node 22.14 or later, and was started by ${process.version}. ` +
      'Use a newer Node, or install again with optional dependencies, which include one.',
  );
  process.exit(1);
}

if (Number(process.versions.napi) >= NEEDED_NODE_API) {
  // Beside the code, and not in a temporary folder that other users can write to. It is optional.
  enableCompileCache(join(import.meta.dirname, 'compiled'));
  load('./cli.cjs');
} else {
  const node = packagedNode() ?? refuse();
  const args = [self, ...process.argv.slice(2)];
  if (process.platform !== 'win32') become(node, args);
  runAsChild(node, args);
}
