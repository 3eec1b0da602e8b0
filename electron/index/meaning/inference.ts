// Runs the models. Only their own process loads this.

import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import type { InferenceSession } from 'onnxruntime-node';
import { Failure } from '../../../shared/failure.ts';
import { lazy } from '../../text/memo.ts';
import type { ModelFiles } from './model-files.ts';
import { readTokenizer } from './tokens.ts';

/** What the embedder was trained on. */
const EMBEDDED_TOKENS = 128;
const QUERY_TOKENS = 64;
const PAIR_TOKENS = 256;
/** Few tokens are longer, so the rest of a text need not be cut into tokens only to be dropped. */
const CHARS_A_TOKEN = 12;
/** `<s>` and `</s>` */
const [START, END] = [0, 2];

const runtime = lazy(async () => {
  // Otherwise it reports to Microsoft, and keeps a device id on disk.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    return await import('onnxruntime-node');
  } catch {
    throw new Failure(
      'unsupported',
      'The ONNX runtime, which runs the models, does not load on this computer.',
    );
  }
});

async function loading<T>(path: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch {
    throw new Failure('damaged', `The model file ${path} cannot be loaded. Install the models again.`);
  }
}

async function openSession(path: string, shareOfCores: number): Promise<InferenceSession> {
  const { InferenceSession } = await runtime();
  return loading(path, () =>
    InferenceSession.create(path, {
      intraOpNumThreads: Math.min(4, Math.ceil(availableParallelism() * shareOfCores)),
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    }),
  );
}

/** One text at a time: 8-bit models scale a whole batch alike, so a text's answer would depend on its company. */
async function run(session: InferenceSession, ids: number[]): Promise<Float32Array> {
  const { Tensor } = await runtime();
  const inputs: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
  const feeds = session.inputNames.map((name) => [
    name,
    new Tensor('int64', BigInt64Array.from(inputs[name] ?? ids.map(() => 0), BigInt), [1, ids.length]),
  ]);
  const outputs = await session.run(Object.fromEntries(feeds));
  return outputs[session.outputNames[0] as string]?.data as Float32Array;
}

/** Each file is loaded when it is first needed. */
export class Inference {
  readonly #tokenizer: () => Promise<(text: string) => number[]>;
  readonly #embedder: () => Promise<InferenceSession>;
  readonly #reranker: () => Promise<InferenceSession>;

  constructor({ tokenizer, embedder, reranker }: ModelFiles) {
    this.#tokenizer = lazy(() =>
      loading(tokenizer, async () => readTokenizer(await readFile(tokenizer, 'utf8'))),
    );
    // Embedding goes on for minutes, so it leaves cores to the agent. Reranking is brief, and someone waits for it.
    this.#embedder = lazy(() => openSession(embedder, 0.5));
    this.#reranker = lazy(() => openSession(reranker, 1));
  }

  /** The mean of the tokens' vectors, at unit length. */
  async embed(text: string): Promise<Float32Array> {
    const ids = [START, ...(await this.#tokens(text, EMBEDDED_TOKENS - 2)), END];
    const states = await run(await this.#embedder(), ids);
    const sum = new Float32Array(states.length / ids.length);
    for (let at = 0; at < states.length; at++) (sum[at % sum.length] as number) += states[at] as number;
    const length = Math.hypot(...sum) || 1;
    return sum.map((value) => value / length);
  }

  async rerank(query: string, text: string): Promise<number> {
    const asked = [START, ...(await this.#tokens(query, QUERY_TOKENS)), END, END];
    const ids = [...asked, ...(await this.#tokens(text, PAIR_TOKENS - asked.length - 1)), END];
    return (await run(await this.#reranker(), ids))[0] as number;
  }

  async #tokens(text: string, most: number): Promise<number[]> {
    const tokenizer = await this.#tokenizer();
    return tokenizer(text.slice(0, most * CHARS_A_TOKEN)).slice(0, most);
  }
}
