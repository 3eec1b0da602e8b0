import { serveRequests } from '../../platform/serve-task.ts';
import { Inference } from './inference.ts';
import type { ModelRequest } from './model-process.ts';

let inference: Inference | undefined;
/** The requests under way that somebody waits for. */
const urgent = new Set<Promise<unknown>>();

async function answer({ files, query, texts, background }: ModelRequest): Promise<unknown[]> {
  inference ??= new Inference(files);
  const answers: unknown[] = [];
  for (const text of texts) {
    while (background && urgent.size > 0) await Promise.allSettled(urgent);
    answers.push(await (query === undefined ? inference.embed(text) : inference.rerank(query, text)));
  }
  return answers;
}

serveRequests((request: ModelRequest) => {
  const answered: Promise<unknown[]> = answer(request).finally(() => urgent.delete(answered));
  if (!request.background) urgent.add(answered);
  return answered;
});
