import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { ModelsStatus } from '../../../shared/contract/models.ts';
import { modelFilesIn } from '../../index/meaning/model-files.ts';
import { ModelProcess } from '../../index/meaning/model-process.ts';
import { whyNoRuntime } from '../../index/meaning/runtime.ts';
import type { State, StateFile } from '../../platform/state.ts';

const CHOICE: StateFile<{ folder: string | null }> = {
  name: 'models',
  version: 1,
  schema: z.object({ folder: z.string().nullable().default(null) }),
};

/** Follows the user's choice of models, which another of our processes may change at any time. */
export class ModelsInUse {
  /** Where our own download goes. */
  readonly downloads: string;
  isDownloading = false;
  readonly #state: State;
  readonly #listeners: (() => void)[] = [];
  #open: { folder: string; process: ModelProcess } | undefined;

  constructor(state: State) {
    this.#state = state;
    this.downloads = resolve(state.folder, 'models');
  }

  get place(): Pick<ModelsStatus, 'source' | 'folder'> {
    const named = process.env.PALIMPSEST_MODELS;
    if (named) return { source: 'environment', folder: resolve(named) };
    const { folder } = this.#state.read(CHOICE);
    return folder ? { source: 'folder', folder } : { source: 'download', folder: this.downloads };
  }

  get current(): ModelProcess | null {
    const { folder } = this.place;
    const files = existsSync(folder) && modelFilesIn(folder);
    const usable = files && Object.values(files).every(existsSync) && !whyNoRuntime();
    if (!usable || this.#open?.folder !== folder) this.close();
    if (usable) this.#open ??= { folder, process: new ModelProcess(files) };
    return this.#open?.process ?? null;
  }

  /** Null goes back to our own download. */
  choose(folder: string | null): void {
    if (this.#state.read(CHOICE).folder !== folder)
      this.#state.update(CHOICE, (choice) => Object.assign(choice, { folder }));
  }

  /** Call after erasing text: nothing that the models have read then stays in RAM. */
  forget(): void {
    this.#open?.process.forget();
    for (const listener of this.#listeners) listener();
  }

  /** For a holder of vectors that follows no source. */
  onForget(listener: () => void): void {
    this.#listeners.push(listener);
  }

  close(): void {
    this.#open?.process.close();
    this.#open = undefined;
  }
}
