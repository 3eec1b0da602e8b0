// What the publishers offer, at the revisions that were measured.

import { z } from 'zod';
import { Failure } from '../../../shared/failure.ts';
import { EMBEDDER, RERANKER, TOKENIZER, WEIGHTS } from '../../index/meaning/model-files.ts';

const REVISIONS = {
  [EMBEDDER]: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  [RERANKER]: '1427fd652930e4ba29e8149678df786c240d8825',
};
type Model = keyof typeof REVISIONS;

const PINNED_TOKENIZER = {
  bytes: 9_081_518,
  sha256: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
};
const ANSWER_MS = 30_000;

export interface HubFile {
  url: string;
  /** Within a folder of models. */
  path: string;
  bytes: number;
  sha256: string;
}

const listing = z.array(
  z.object({
    path: z.string(),
    lfs: z.object({ oid: z.string().regex(/^[0-9a-f]{64}$/), size: z.number().int().positive() }).optional(),
  }),
);

export function hubAddress(): URL {
  const given = process.env.HF_ENDPOINT?.trim() || 'https://huggingface.co';
  try {
    const address = new URL(given.replace(/\/*$/, '/'));
    if (/^https?:$/.test(address.protocol) && !address.username && !address.password) return address;
  } catch {
    // Reported below, without the value, which may hold a password.
  }
  throw new Failure(
    'bad_config',
    'HF_ENDPOINT must be an http or https address, with no name or password in it.',
  );
}

const OTHER_WAYS = 'HF_ENDPOINT can name a mirror, or the models can be taken from a folder.';

/** Fails unless the answer is a success. */
export async function askHub(url: string, init: RequestInit): Promise<Response> {
  const { host } = new URL(url);
  const response = await fetch(url, init).catch((error) => {
    if (error.name === 'AbortError') throw error;
    const why = error.cause?.code ?? (error.name === 'TimeoutError' ? 'no answer' : 'no connection');
    throw new Failure('unreachable', `${host} cannot be reached (${why}). ${OTHER_WAYS}`);
  });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new Failure(
    'unreachable',
    `${host} refused to give the models (HTTP ${response.status}). ${OTHER_WAYS}`,
  );
}

const fileOf = (model: Model, file: string): Pick<HubFile, 'url' | 'path'> => ({
  url: `${hubAddress()}${model}/resolve/${REVISIONS[model]}/${file}`,
  path: `${model}/${file}`,
});

/** Their sizes and hashes are the hub's own, for the pinned revision. */
async function weightsOf(model: Model): Promise<HubFile> {
  const hub = hubAddress();
  const url = `${hub}api/models/${model}/tree/${REVISIONS[model]}/onnx`;
  const response = await askHub(url, { signal: AbortSignal.timeout(ANSWER_MS) });
  const files = listing.safeParse(await response.json().catch(() => null)).data ?? [];
  for (const name of WEIGHTS) {
    const lfs = files.find(({ path }) => path === name)?.lfs;
    if (lfs) return { ...fileOf(model, name), bytes: lfs.size, sha256: lfs.oid };
  }
  throw new Failure(
    'not_found',
    `${hub.host} does not list ${WEIGHTS[0]} of ${model} with a hash. ${OTHER_WAYS}`,
  );
}

export const hubFiles = async (): Promise<HubFile[]> => [
  { ...fileOf(EMBEDDER, TOKENIZER), ...PINNED_TOKENIZER },
  ...(await Promise.all([weightsOf(EMBEDDER), weightsOf(RERANKER)])),
];
