import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { modelFilesIn } from '../../index/meaning/model-files.ts';
import { ModelProcess } from '../../index/meaning/model-process.ts';
import type { Models } from '../../index/meaning/models.ts';
import { add } from '../../sources/facts/store/index.ts';
import { scratchStoreFile } from '../../sources/facts/store/testing/stores.ts';
import { lacksModels, testModels } from '../../testing/needs.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { memoryOfFile } from '../testing/memories.ts';
import { type RecallOptions, recall, recalledOf } from './recall.ts';

const FACTS = [
  { content: 'Takes 50 mg of sertraline every morning for depression' },
  { content: 'The ferry leaves at 08:15' },
  { content: 'Hanna ran a marathon to raise money for the animal shelter' },
  { content: 'Emil repairs old radios' },
  { content: 'The dog is a beagle called Biscuit', trust: 0.1 },
];

async function recalled(models: Models, messages: string[], options?: RecallOptions): Promise<number[][]> {
  const memory = memoryOfFile(scratchStoreFile(), {}, models);
  try {
    await memory.facts.write((tx) => FACTS.map((fact) => add(tx, fact)));
    const ids: number[][] = [];
    for (const message of messages) {
      const { candidates } = await recall(memory, message, options);
      ids.push(recalledOf(candidates).map(({ version }) => version.factId));
    }
    return ids;
  } finally {
    memory.dropVectors();
    await memory.facts.close();
  }
}

describe.skipIf(lacksModels())('with the models', () => {
  let models: ModelProcess;
  beforeAll(() => {
    models = new ModelProcess(modelFilesIn(testModels));
  });
  afterAll(() => models.close());

  it('a question finds its answer in other words, or in another language', async () => {
    const asked = ['Which antidepressant medication am I on?', '¿A qué hora sale el barco?'];
    expect(await recalled(models, asked)).toEqual([[1], [2]]);
  });

  it('small talk, the wrong person, a stranger and low trust still recall nothing', async () => {
    const asked = [
      'Good morning!',
      'Did you take your medication today?',
      'Which charity race did Emil do?',
      'Which charity race did Priscilla do?',
      'What breed is the dog?',
    ];
    expect(await recalled(models, asked)).toEqual(asked.map(() => []));
  });
});

it('words decide when the models are broken, or take too long', async () => {
  const broken = new ModelProcess(modelFilesIn(scratchFolder()));
  expect(await recalled(broken, ['When does the ferry leave?'])).toEqual([[2]]);
  broken.close();
  const never = (): Promise<never> => new Promise(() => {});
  const hung = { embed: never, rerank: never, forget() {} };
  expect(await recalled(hung, ['When does the ferry leave?'], { patience: 20 })).toEqual([[2]]);
});
