import { type ChildProcess, spawn } from 'node:child_process';

const LOOP = 'while kill -0 "$PPID"; do sync -d "$1-journal" "$1-wal" "$1"; sleep 0.02; done';

/**
 * A rewrite copies, stops for the disk, and copies again. Until it is killed, this process has the disk write
 * during the copying. It must be another process: closing the file in ours would drop SQLite's locks.
 * SQLite still syncs for itself, so nothing but time is lost where this cannot run.
 */
export function startFlushing(path: string): ChildProcess | undefined {
  if (process.platform !== 'linux') return undefined;
  return spawn('/bin/sh', ['-c', LOOP, 'sh', path], { stdio: 'ignore' }).on('error', () => {});
}
