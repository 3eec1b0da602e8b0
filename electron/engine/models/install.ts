// Turning the models on and off.

import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { ModelsPlan, ModelsStatus } from '../../../shared/contract/models.ts';
import { Failure, isFailure } from '../../../shared/failure.ts';
import { expandTilde } from '../../hermes/files.ts';
import { EMBEDDER, modelFilesIn, RERANKER } from '../../index/meaning/model-files.ts';
import { ModelProcess } from '../../index/meaning/model-process.ts';
import type { Models } from '../../index/meaning/models.ts';
import { whyNoRuntime } from '../../index/meaning/runtime.ts';
import { holdingLock } from '../../platform/file-lock.ts';
import type { Work } from '../../platform/jobs.ts';
import type { Engine } from '../engine.ts';
import { bytesLeft, download, sizeOf } from './download.ts';
import { hubAddress, hubFiles } from './hub.ts';

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);

function bytesIn(folder: string): number {
  try {
    return sum(
      readdirSync(folder, { withFileTypes: true }).map((entry) =>
        (entry.isDirectory() ? bytesIn : sizeOf)(join(folder, entry.name)),
      ),
    );
  } catch {
    return 0;
  }
}

function whatIsMissing(folder: string): string | null {
  if (!existsSync(folder)) return `There is no folder ${folder}.`;
  const missing = Object.values(modelFilesIn(folder)).filter((path) => !existsSync(path));
  return missing.length > 0
    ? `${folder} lacks ${missing.map((path) => relative(folder, path)).join(', ')}.`
    : null;
}

export function modelsStatus({ modelsInUse }: Engine): ModelsStatus {
  const { place, current, downloads, isDownloading } = modelsInUse;
  const missing = whatIsMissing(place.folder);
  const problem = current?.problem ?? (place.source === 'download' ? null : missing);
  return {
    installed: !missing,
    working: current !== null && !problem,
    ...place,
    unavailable: whyNoRuntime(),
    problem,
    bytes: bytesIn(downloads),
    downloading: isDownloading,
  };
}

/** Loads both, and has each answer. */
async function tryOut(models: Models): Promise<void> {
  await models.embed(['A test']);
  await models.rerank('A test', ['A test']);
}

/** The status, after running the models. */
export async function checkModels(engine: Engine): Promise<ModelsStatus> {
  try {
    if (engine.models) await tryOut(engine.models);
    return modelsStatus(engine);
  } catch (error) {
    if (!isFailure(error)) throw error;
    return { ...modelsStatus(engine), working: false, problem: error.message };
  }
}

function requireChoice({ modelsInUse: { place } }: Engine): void {
  const unavailable = whyNoRuntime();
  if (unavailable) throw new Failure('unsupported', unavailable);
  if (place.source === 'environment')
    throw new Failure(
      'refused',
      `PALIMPSEST_MODELS names the models to use (${place.folder}). Unset it first.`,
    );
}

export async function planDownload(engine: Engine): Promise<ModelsPlan> {
  requireChoice(engine);
  const [files, folder] = [await hubFiles(), engine.modelsInUse.downloads];
  return {
    from: hubAddress().host,
    folder,
    models: [EMBEDDER, RERANKER],
    bytes: sum(files.map(({ bytes }) => bytes)),
    bytesLeft: sum(files.map((file) => bytesLeft(folder, file))),
  };
}

/** One process at a time changes our download. */
async function changingDownloads(folder: string, change: () => Promise<void>): Promise<void> {
  try {
    mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
    await holdingLock(
      folder,
      'The models are being downloaded already. Wait for that, or cancel it.',
      change,
    );
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    if (code === 'ENOSPC' || code === 'EDQUOT')
      throw new Failure(
        'disk_full',
        `The disk of ${folder} is full. Make room, and the next try goes on from here.`,
      );
    throw new Failure(
      'read_only',
      `${folder} cannot be written (${code}). PALIMPSEST_DATA_DIR can name another data folder.`,
    );
  }
}

/** The full path of a folder of the user's, if it has the files and can be chosen. It writes nothing. */
export function checkFolder(engine: Engine, from: string): string {
  requireChoice(engine);
  const folder = resolve(expandTilde(from));
  const missing = whatIsMissing(folder);
  if (missing) throw new Failure('missing', missing);
  return folder;
}

async function requireWorking(folder: string): Promise<void> {
  const models = new ModelProcess(modelFilesIn(folder));
  await tryOut(models).finally(() => models.close());
}

/** Downloads the models, or takes those in a folder of the user's, which is only ever read. */
export async function installModels(
  engine: Engine,
  from: string | undefined,
  work: Work = {},
): Promise<ModelsStatus> {
  requireChoice(engine);
  const { modelsInUse } = engine;
  const folder = from === undefined ? modelsInUse.downloads : checkFolder(engine, from);
  if (from !== undefined) await requireWorking(folder);
  else
    await changingDownloads(folder, async () => {
      modelsInUse.isDownloading = true;
      try {
        await download(await hubFiles(), folder, work);
        work.progress?.({ label: 'Trying the models', done: 0 });
        await requireWorking(folder);
      } finally {
        modelsInUse.isDownloading = false;
      }
    });
  modelsInUse.choose(folder === modelsInUse.downloads ? null : folder);
  modelsInUse.close();
  return modelsStatus(engine);
}

export async function removeModels(engine: Engine): Promise<ModelsStatus> {
  const { modelsInUse } = engine;
  const { downloads } = modelsInUse;
  if (existsSync(downloads))
    await changingDownloads(downloads, async () => {
      modelsInUse.close();
      // The process may hold a file for a moment yet, which Windows minds.
      rmSync(downloads, { recursive: true, force: true, maxRetries: 5 });
    });
  modelsInUse.choose(null);
  return modelsStatus(engine);
}
