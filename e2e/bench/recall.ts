// npm run bench:recall [-- [--misses] [--models=on|off] [SET.txt ...]]. docs/quality.md explains the figures.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Models } from '../../electron/index/meaning/models.ts';
import { inlineModels } from '../../electron/testing/inline-models.ts';
import { lacks, lacksReferenceData, testModels } from '../../electron/testing/needs.ts';
import { removeScratchFolders } from '../../electron/testing/scratch.ts';
import { type Answer, answersTo, isFound, isRight } from './recall/answers.ts';
import { eighteenLanguages, household, locomo, ownSet, type Trial, technicalChinese } from './recall/sets.ts';

const { values, positionals } = parseArgs({
  options: { misses: { type: 'boolean' }, models: { type: 'string' } },
  allowPositionals: true,
});

/** The conversations of LoCoMo that constants were tuned on. The misses of the others are never listed. */
const TUNED = ['conv-26', 'conv-30'];

const ofKind = (answers: Answer[], kind: Answer['kind']): Answer[] =>
  answers.filter((answer) => answer.kind === kind);
const share = (answers: Answer[], test: (answer: Answer) => boolean): number =>
  answers.filter(test).length / answers.length;
const tally = (answers: Answer[], test: (answer: Answer) => boolean): string =>
  answers.length > 0 ? `${answers.filter(test).length}/${answers.length}` : '-';

function printRow(cells: string[]): void {
  console.log(cells.map((cell, at) => (at === 0 ? cell.padEnd(9) : cell.padStart(18))).join(''));
}

function printFigures(label: string, answers: Answer[]): void {
  const answered = ofKind(answers, 'answered');
  const others = answered.flatMap(({ keys, recalled }) => recalled.filter((key) => !keys.includes(key)));
  printRow([
    label,
    tally(answered, isFound),
    tally(answered, isRight),
    (others.length / (answered.length || 1)).toFixed(2),
    tally(ofKind(answers, 'unanswered'), isRight),
    tally(ofKind(answers, 'adversarial'), isRight),
    tally(ofKind(answers, 'chat'), isRight),
  ]);
}

async function measure(
  title: string,
  trials: Trial[],
  models: Models | undefined,
  { blind = false } = {},
): Promise<Answer[][]> {
  console.log(`\n${title}`);
  printRow([
    '',
    'found',
    'recalled',
    'others/block',
    'no-answer quiet',
    'adversarial quiet',
    'chit-chat quiet',
  ]);
  const stores: Answer[][] = [];
  for (const trial of trials) {
    stores.push(await answersTo(trial, models));
    printFigures(trial.language, stores.at(-1) ?? []);
  }
  if (trials.length > 1) printFigures('all', stores.flat());
  const misses = values.misses && !blind ? stores.flat().filter((one) => !isRight(one) || !isFound(one)) : [];
  for (const { language, text, keys, found, recalled } of misses) {
    console.log(`  ${language} ${text}  wanted [${keys}] recalled [${recalled}] found [${found}]`);
  }
  return stores;
}

const printTarget = (target: string, met: boolean): void =>
  console.log(`${met ? 'Met' : 'MISSED'}: ${target}`);

function printShare(what: string, answers: Answer[], test: (answer: Answer) => boolean, least: number): void {
  const percent = 100 * share(answers, test);
  printTarget(`${what} at least ${least}% (${percent.toFixed(1)}%)`, percent >= least);
}

function printCount(what: string, answers: Answer[], test: (answer: Answer) => boolean, least: number): void {
  printTarget(`${what} at least ${least} (${tally(answers, test)})`, answers.filter(test).length >= least);
}

async function measureLanguages(models: Models | undefined): Promise<void> {
  const title = '18 languages (the plugin publishes 95 to 100% in each)';
  const languages = await measure(title, eighteenLanguages(), models);
  const answered = languages.map((answers) => ofKind(answers, 'answered'));
  const lowest = Math.min(
    ...answered.flatMap((answers) => [share(answers, isFound), share(answers, isRight)]),
  );
  printTarget(
    `at least 95% found and recalled in each (lowest ${Math.round(lowest * 100)}%)`,
    lowest >= 0.95,
  );
  printTarget('every no-answer message quiet', ofKind(languages.flat(), 'unanswered').every(isRight));
}

async function measureHousehold(models: Models | undefined): Promise<void> {
  const title = 'Household (the plugin publishes 69 of 120 right, and 74 with online embeddings)';
  const answers = (await measure(title, household(), models)).flat();
  const asked = answers.filter(({ kind }) => kind !== 'chat');
  printCount('found', ofKind(answers, 'answered'), isFound, models ? 90 : 73);
  printCount('rows right', asked, isRight, models ? 94 : 88);
  printCount('chit-chat quiet', ofKind(answers, 'chat'), isRight, 88);
}

async function measureLocomo(models: Models | undefined): Promise<void> {
  const trials = locomo();
  const isTuned = ({ language }: Trial): boolean => TUNED.includes(language);
  const tuned = await measure('LoCoMo, tuned on', trials.filter(isTuned), models);
  const others = trials.filter((trial) => !isTuned(trial));
  const answers = [...tuned, ...(await measure('LoCoMo, held out', others, models, { blind: true }))].flat();
  printFigures('together', answers);
  if (models) {
    printShare('found', ofKind(answers, 'answered'), isFound, 84);
    printShare('recalled', ofKind(answers, 'answered'), isRight, 79);
  }
  printShare('quiet on adversarial', ofKind(answers, 'adversarial'), isRight, 50);
}

async function measureAll(models?: Models): Promise<void> {
  console.log(`\n==== ${models ? 'With' : 'Without'} models`);
  for (const path of positionals) await measure(path, ownSet(path), models);
  if (positionals.length > 0) return;
  if (!lacksReferenceData()) {
    await measureLanguages(models);
    await measureHousehold(models);
    await measureLocomo(models);
    await measure('Technical Chinese (the plugin publishes no figure by words)', technicalChinese(), models);
  }
  for (const name of ['held-out.txt', 'held-out-18.txt']) {
    const trials = ownSet(join(import.meta.dirname, 'recall', name));
    await measure(`${name} (our own, model-labelled; its misses are never listed)`, trials, models, {
      blind: true,
    });
  }
}

try {
  if (![undefined, 'on', 'off'].includes(values.models)) throw new Error('--models is on or off.');
  if (values.models !== 'on') await measureAll();
  const folder = process.env.PALIMPSEST_MODELS || testModels;
  if (values.models !== 'off' && !lacks(folder, 'PALIMPSEST_MODELS does not name a folder of models'))
    await measureAll(inlineModels(folder));
} finally {
  removeScratchFolders();
}
