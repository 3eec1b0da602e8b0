import { Tokenizer } from '@huggingface/tokenizers';

/** `<s>`, `<pad>`, `</s>` and `<unk>` come first in the vocabulary. A text that spells one is only text. */
const SPECIAL = 4;
const UNKNOWN = 3;
const UNKNOWN_SCORE = -100;

/**
 * Cuts texts into the ids of a Unigram `tokenizer.json`. The library normalises and splits into words. Its own
 * search for pieces is not used, as that first builds a trie of all 250,000, which takes a second and 200 MB.
 */
export function readTokenizer(json: string): (text: string) => number[] {
  const file = JSON.parse(json);
  const vocabulary: [piece: string, score: number][] = file.model.vocab;
  const model = { ...file.model, vocab: vocabulary.slice(0, SPECIAL) };
  const { normalizer, pre_tokenizer: split } = new Tokenizer({ ...file, model, added_tokens: [] }, {});
  const ids = new Map<string, number>();
  const scores = new Float64Array(vocabulary.length);
  let longest = 0;
  for (let id = SPECIAL; id < vocabulary.length; id++) {
    const [piece, score] = vocabulary[id] as [string, number];
    if (piece !== '<mask>') ids.set(piece, id);
    scores[id] = score;
    longest = Math.max(longest, piece.length);
  }
  return (text) => {
    const words: string[] = split?.(normalizer?.(text) ?? text, { section_index: 0 }) ?? [];
    return words.flatMap((word) => piecesOf(word, { ids, scores, longest }));
  };
}

interface Pieces {
  ids: Map<string, number>;
  scores: Float64Array;
  longest: number;
}

/** The likeliest pieces of a word, by Viterbi's search. */
function piecesOf(word: string, { ids, scores, longest }: Pieces): number[] {
  const best = [{ score: 0, from: 0, id: UNKNOWN }];
  for (let from = 0; from < word.length; from++) {
    for (let to = from + 1; to <= Math.min(word.length, from + longest); to++) {
      const id = ids.get(word.slice(from, to));
      if (id === undefined && to > from + 1) continue;
      const score = (best[from]?.score ?? 0) + (id === undefined ? UNKNOWN_SCORE : (scores[id] as number));
      if (score > (best[to]?.score ?? -Infinity)) best[to] = { score, from, id: id ?? UNKNOWN };
    }
  }
  const pieces: number[] = [];
  for (let step = best[word.length]; step && step !== best[0]; step = best[step.from])
    if (step.id !== UNKNOWN || pieces[0] !== UNKNOWN) pieces.unshift(step.id);
  return pieces;
}
