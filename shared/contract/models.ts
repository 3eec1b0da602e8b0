import { call, path } from './call.ts';

export interface ModelsStatus {
  /** Their files are all there. */
  installed: boolean;
  /** They are in use, and have not failed to load. */
  working: boolean;
  /** Where they come from, or would: our download, a folder that the user chose, or PALIMPSEST_MODELS. */
  source: 'download' | 'folder' | 'environment';
  folder: string;
  /** Why they cannot run on this computer at all. */
  unavailable: string | null;
  /** Why models that were asked for are not working. */
  problem: string | null;
  /** What our download takes on disk, finished or not. */
  bytes: number;
  /** In this process. */
  downloading: boolean;
}

export interface ModelsPlan {
  /** The hub's address. */
  from: string;
  folder: string;
  models: string[];
  bytes: number;
  /** Less than `bytes` if an earlier download got part of the way. */
  bytesLeft: number;
}

export const modelCalls = {
  'models.status': call({}).returns<ModelsStatus>(),
  /** Asks the hub for the files' sizes, and downloads nothing. */
  'models.plan': call({}).returns<ModelsPlan>(),
  /** Downloads them, as the job MODELS_JOB, or uses those in `folder`. It fails unless they then answer. */
  'models.install': call({ folder: path.optional() }).returns<ModelsStatus>(),
  /** Deletes our download. A folder of the user's is left alone, and no longer used. */
  'models.remove': call({}).returns<ModelsStatus>(),
};
