import { Inference } from '../index/meaning/inference.ts';
import { modelFilesIn } from '../index/meaning/model-files.ts';
import type { Models } from '../index/meaning/models.ts';
import { memo } from '../text/memo.ts';

/** The real models in this process, for a benchmark. Each answer is worked out once. */
export function inlineModels(folder: string): Models {
  const inference = new Inference(modelFilesIn(folder));
  const vectorOf = memo((text) => inference.embed(text));
  const logitOf = memo((pair) => inference.rerank(...(JSON.parse(pair) as [string, string])));
  return {
    // Copies, as their user wipes them.
    embed: (texts) => Promise.all(texts.map(async (text) => (await vectorOf(text)).slice())),
    rerank: (query, texts) => Promise.all(texts.map((text) => logitOf(JSON.stringify([query, text])))),
    forget() {},
  };
}
