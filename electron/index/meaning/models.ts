import type { Work } from '../../platform/jobs.ts';

export interface ModelWork extends Work {
  /** It gives way to all other requests, and does not keep a command from ending. */
  background?: boolean;
}

/** The two local models. An answer depends on its own text alone, and not on those that are sent with it. */
export interface Models {
  /** Vectors of unit length. A text is read up to 128 tokens; `partsToEmbed` cuts a longer one. */
  embed(texts: string[], work?: ModelWork): Promise<Float32Array[]>;
  /** A logit for each text: how well it answers the query. */
  rerank(query: string, texts: string[], work?: ModelWork): Promise<number[]>;
  /** Call after erasing text that the models may have read. Nothing of what they have read then stays in RAM. */
  forget(): void;
}

/** Of two vectors of unit length. */
export function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}
