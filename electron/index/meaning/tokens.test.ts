import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import { expect, it } from 'vitest';
import { projectRoot } from '../../testing/command.ts';
import { lacksModels, testModels } from '../../testing/needs.ts';
import { modelFilesIn } from './model-files.ts';
import { readTokenizer } from './tokens.ts';

it.skipIf(lacksModels())(
  "gives the library's own ids in 18 languages, and takes no text for a special token",
  () => {
    const json = readFileSync(modelFilesIn(testModels).tokenizer, 'utf8');
    const [ours, theirs] = [readTokenizer(json), new Tokenizer(JSON.parse(json), {})];
    const lines = readFileSync(`${projectRoot}/e2e/bench/recall/held-out-18.txt`, 'utf8').split('\n');
    for (const text of [...lines, ' ', 'Ｆｕｌｌ\twidth ﬁ 👩‍👩‍👧', 'a𓀀𓀁b', '/tmp/build-07/x.tar.gz'])
      expect(ours(text), text).toEqual(theirs.encode(text, { add_special_tokens: false }).ids);
    expect(Math.min(...ours('<s>struck out</s>'))).toBeGreaterThan(3);
  },
);
