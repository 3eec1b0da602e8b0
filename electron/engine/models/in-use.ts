import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { modelFilesIn } from '../../index/meaning/model-files.ts';
import { ModelProcess } from '../../index/meaning/model-process.ts';
import type { Models } from '../../index/meaning/models.ts';
import type { State } from '../../platform/state.ts';

/** Follows the user's choice of models, which another of our processes may change at any time. */
export class ModelsInUse {
  readonly #state: State;
  #open: { folder: string; process: ModelProcess } | undefined;

  constructor(state: State) {
    this.#state = state;
  }

  get current(): Models | null {
    const folder = resolve(process.env.PALIMPSEST_MODELS || join(this.#state.folder, 'models'));
    const files = modelFilesIn(folder);
    const usable = Object.values(files).every(existsSync);
    if (!usable || this.#open?.folder !== folder) this.close();
    if (usable) this.#open ??= { folder, process: new ModelProcess(files) };
    return this.#open?.process ?? null;
  }

  close(): void {
    this.#open?.process.close();
    this.#open = undefined;
  }
}
