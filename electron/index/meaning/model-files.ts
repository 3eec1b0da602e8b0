// Which models are used, and where their files lie in a folder of models.

import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const EMBEDDER = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';
export const RERANKER = 'cross-encoder/mmarco-mMiniLMv2-L12-H384-v1';

export const TOKENIZER = 'tokenizer.json';
/** The publishers' 8-bit weights, those tuned for this processor first. Either runs on any. */
export const WEIGHTS = ['onnx/model_quint8_avx2.onnx', 'onnx/model_qint8_arm64.onnx'];
if (process.arch === 'arm64') WEIGHTS.reverse();

export interface ModelFiles {
  embedder: string;
  reranker: string;
  /** The two have the same vocabulary, so one tokenizer serves both. */
  tokenizer: string;
}

/** They need not exist. */
export function modelFilesIn(folder: string): ModelFiles {
  const weightsOf = (model: string): string => {
    const paths = WEIGHTS.map((file) => join(folder, model, file));
    return paths.find(existsSync) ?? (paths[0] as string);
  };
  return {
    embedder: weightsOf(EMBEDDER),
    reranker: weightsOf(RERANKER),
    tokenizer: join(folder, EMBEDDER, TOKENIZER),
  };
}
