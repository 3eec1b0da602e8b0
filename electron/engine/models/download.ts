import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { mkdir, open, rename, rm, truncate } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { Failure } from '../../../shared/failure.ts';
import type { Work } from '../../platform/jobs.ts';
import { askHub, type HubFile } from './hub.ts';

const SILENCE_MS = 60_000;
const REPORT_MS = 100;

export const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** A file gets its own name only once its hash is right, so that nothing unchecked is ever loaded. */
const partialOf = (folder: string, { path }: HubFile): string => join(folder, `${path}.part`);

export const bytesLeft = (folder: string, file: HubFile): number =>
  sizeOf(join(folder, file.path)) === file.bytes
    ? 0
    : Math.max(0, file.bytes - sizeOf(partialOf(folder, file)));

async function isWhole(path: string, { bytes, sha256 }: HubFile, signal?: AbortSignal): Promise<boolean> {
  if (sizeOf(path) !== bytes) return false;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { signal })) hash.update(chunk);
  return hash.digest('hex') === sha256;
}

/** Goes on from where `partial` ends, if the server can. */
async function fetchRest(
  file: HubFile,
  partial: string,
  signal: AbortSignal | undefined,
  onSize: (size: number) => void,
): Promise<void> {
  let size = sizeOf(partial);
  if (size >= file.bytes) return;
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  const silence = setTimeout(stop, SILENCE_MS);
  const output = await open(partial, 'a');
  signal?.addEventListener('abort', stop);
  try {
    signal?.throwIfAborted();
    const headers = { 'accept-encoding': 'identity', ...(size > 0 && { range: `bytes=${size}-` }) };
    const response = await askHub(file.url, { headers, signal: stopping.signal });
    if (size > 0 && response.status !== 206) {
      await truncate(partial);
      size = 0;
    }
    // Some runtimes' fetch loses its signal to the garbage collector once it has answered.
    const body = response.body ? Readable.fromWeb(response.body, { signal: stopping.signal }) : [];
    for await (const chunk of body) {
      silence.refresh();
      await output.appendFile(chunk);
      size += chunk.length;
      onSize(size);
      // A server that sends more than it listed must not fill the disk.
      if (size > file.bytes) break;
    }
  } catch (error) {
    signal?.throwIfAborted();
    // Anything else is the connection's fault, and is reported below.
    if (error instanceof Failure || (error as NodeJS.ErrnoException).syscall) throw error;
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener('abort', stop);
    stop();
    await output.close();
  }
  if (size < file.bytes)
    throw new Failure(
      'unreachable',
      'The download broke off. What arrived is kept, and the next try goes on from there.',
    );
}

async function fetchWhole(
  file: HubFile,
  folder: string,
  signal: AbortSignal | undefined,
  onSize: (size: number) => void,
): Promise<void> {
  const [path, partial] = [join(folder, file.path), partialOf(folder, file)];
  if (await isWhole(path, file, signal)) return;
  await rm(path, { force: true });
  await mkdir(dirname(path), { recursive: true });
  await fetchRest(file, partial, signal, onSize);
  if (!(await isWhole(partial, file, signal))) {
    await rm(partial);
    throw new Failure(
      'damaged',
      `${basename(path)} did not arrive with its published hash, and was deleted. Try again.`,
    );
  }
  await rename(partial, path);
}

/** Keeps files that are whole, resumes those that were begun, and checks each against its hash. */
export async function download(
  files: HubFile[],
  folder: string,
  { signal, progress }: Work = {},
): Promise<void> {
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let [before, done] = [0, 0];
  // A report trails what it counts, so that a download that stalls still shows all that arrived.
  let due: NodeJS.Timeout | undefined;
  function report(size: number): void {
    done = Math.min(total, before + size);
    due ??= setTimeout(() => {
      due = undefined;
      progress?.({ label: 'Downloading the models', done, total });
    }, REPORT_MS);
  }
  try {
    for (const file of files) {
      await fetchWhole(file, folder, signal, report);
      before += file.bytes;
    }
  } finally {
    clearTimeout(due);
  }
}
