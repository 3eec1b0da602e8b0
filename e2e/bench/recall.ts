// npm run bench:recall [-- [--misses] [SET.txt ...]]. docs/reference/search.md explains the figures.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { lacksReferenceData } from '../../electron/testing/needs.ts';
import { removeScratchFolders } from '../../electron/testing/scratch.ts';
import { type Answer, answersTo, isFound, isRight } from './recall/answers.ts';
import { eighteenLanguages, household, ownSet, type Trial, technicalChinese } from './recall/sets.ts';

const { values, positionals } = parseArgs({
  options: { misses: { type: 'boolean' } },
  allowPositionals: true,
});

const ofKind = (answers: Answer[], kind: Answer['kind']): Answer[] =>
  answers.filter((answer) => answer.kind === kind);
const share = (answers: Answer[], test: (answer: Answer) => boolean): number =>
  answers.filter(test).length / answers.length;
const tally = (answers: Answer[], test: (answer: Answer) => boolean): string =>
  answers.length > 0 ? `${answers.filter(test).length}/${answers.length}` : '-';

function printRow(cells: string[]): void {
  console.log(cells.map((cell, at) => (at === 0 ? cell.padEnd(8) : cell.padStart(16))).join(''));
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
    tally(ofKind(answers, 'chat'), isRight),
  ]);
}

async function measure(title: string, trials: Trial[], { blind = false } = {}): Promise<Answer[][]> {
  console.log(`\n${title}`);
  printRow(['', 'found', 'recalled', 'others/block', 'no-answer quiet', 'chit-chat quiet']);
  const stores: Answer[][] = [];
  for (const trial of trials) {
    stores.push(await answersTo(trial));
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

async function measureReference(): Promise<void> {
  const languages = await measure(
    '18 languages (the plugin publishes 95 to 100% in each)',
    eighteenLanguages(),
  );
  const answered = languages.map((answers) => ofKind(answers, 'answered'));
  const lowest = Math.min(
    ...answered.flatMap((answers) => [share(answers, isFound), share(answers, isRight)]),
  );
  printTarget(
    `at least 95% found and recalled in each (lowest ${Math.round(lowest * 100)}%)`,
    lowest >= 0.95,
  );
  printTarget('every no-answer message quiet', ofKind(languages.flat(), 'unanswered').every(isRight));

  const title = 'Household (the plugin publishes 69 of 120 right, and 74 with online embeddings)';
  const answers = (await measure(title, household())).flat();
  const asked = answers.filter(({ kind }) => kind !== 'chat');
  printTarget(`at least 82 right (${tally(asked, isRight)})`, asked.filter(isRight).length >= 82);
  printTarget('at most 10% of chit-chat recalls anything', share(ofKind(answers, 'chat'), isRight) >= 0.9);

  await measure('Technical Chinese (the plugin publishes no figure by words)', technicalChinese());
}

try {
  for (const path of positionals) await measure(path, ownSet(path));
  if (positionals.length === 0) {
    if (!lacksReferenceData()) await measureReference();
    for (const name of ['held-out.txt', 'held-out-18.txt']) {
      const trials = ownSet(join(import.meta.dirname, 'recall', name));
      await measure(`${name} (our own, model-labelled; its misses are never listed)`, trials, {
        blind: true,
      });
    }
  }
} finally {
  removeScratchFolders();
}
