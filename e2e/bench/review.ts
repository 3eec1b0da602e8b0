// npm run bench:review [-- --wrong]. docs/quality.md has the method.
import { parseArgs } from 'node:util';
import type { Comparison } from '../../electron/engine/review/claims/compare.ts';
import { readClaim } from '../../electron/engine/review/claims/read-claim.ts';
import { type LabelledEntry, readLabelled } from '../../electron/engine/review/testing/memories.ts';
import { compareTexts, readPairs } from '../../electron/engine/review/testing/pairs.ts';
import { inboxOf, type Question, score } from '../../electron/engine/review/testing/scores.ts';
import { modelFilesIn } from '../../electron/index/meaning/model-files.ts';
import { ModelProcess } from '../../electron/index/meaning/model-process.ts';
import type { Models } from '../../electron/index/meaning/models.ts';
import { lacksModels, lacksReferenceData, testModels } from '../../electron/testing/needs.ts';
import { removeScratchFolders } from '../../electron/testing/scratch.ts';
import { eighteenConflicts, locomo } from './recall/sets.ts';

const { values } = parseArgs({ options: { wrong: { type: 'boolean' } } });
const QUESTIONS: Question[] = ['pairs', 'passed', 'junk'];

/** For each planted group, a memory of 5 to 20 entries: the group, and others that are spread over the set. */
function smallMemories(entries: LabelledEntry[]): LabelledEntry[][] {
  const labels = new Set(entries.map(({ label }) => label).filter((label) => label.startsWith('p')));
  return [...labels].map((label, turn) => {
    const [group, others] = [true, false].map((is) =>
      entries.filter((entry) => (entry.label === label) === is),
    );
    const count = 5 + (turn % 16) - (group?.length ?? 0);
    const picked = Array.from(
      { length: count },
      (_, at) => others?.[(turn * 11 + at * 37) % others.length] ?? [],
    );
    return [group ?? [], picked.flat()].flat();
  });
}

const [tuning, heldOut] = [readLabelled('long-tuning'), readLabelled('long-held-out')];
const SETS: { name: string; memories: LabelledEntry[][]; blind: boolean }[] = [
  { name: 'Long, all 300 as one', memories: [[...tuning, ...heldOut.map(apart)]], blind: true },
  { name: 'Long, tuning', memories: [tuning], blind: false },
  { name: 'Long, held out', memories: [heldOut], blind: true },
  { name: 'Held out, 5 to 20 at a time', memories: smallMemories(heldOut), blind: true },
  {
    name: 'Short, four stores',
    memories: ['developer', 'household', 'bakery', 'student'].map(readLabelled),
    blind: false,
  },
];

/** Both halves number their groups from 1. */
function apart(entry: LabelledEntry): LabelledEntry {
  return { ...entry, label: entry.label.replace(/^p/, 'p100') };
}

async function measureSets(models?: Models): Promise<void> {
  const table: Record<string, Record<string, string>> = {};
  for (const { name, memories, blind } of SETS) {
    const inboxes = [];
    for (const entries of memories) inboxes.push({ entries, inbox: await inboxOf(entries, models) });
    const row: Record<string, string> = {};
    for (const question of QUESTIONS) {
      const scores = inboxes.map(({ entries, inbox }) => score(question, entries, inbox));
      const sum = (key: 'planted' | 'found' | 'items'): number =>
        scores.reduce((all, one) => all + one[key], 0);
      const wrong = scores.flatMap(({ wrong }) => wrong);
      row[`${question} found`] = `${sum('found')}/${sum('planted')}`;
      row[`${question} right`] = `${sum('items') - wrong.length}/${sum('items')}`;
      for (const { kind, entries } of values.wrong && !blind ? wrong : [])
        console.log(`${kind}: ${entries.map(({ text }) => text).join(' | ')}`);
    }
    table[name] = row;
  }
  console.table(table);
}

async function measureLocomo(models?: Models): Promise<void> {
  const counts: Record<string, number> = {
    facts: 0,
    conflict: 0,
    duplicate: 0,
    related: 0,
    passed: 0,
    junk: 0,
  };
  for (const { facts } of locomo()) {
    const inbox = await inboxOf(
      facts.map(({ text }) => ({ label: '', text })),
      models,
    );
    for (const kind of [...facts.map(() => 'facts'), ...inbox.map(({ kind }) => kind)])
      counts[kind] = (counts[kind] ?? 0) + 1;
  }
  console.table({ 'LoCoMo, items': counts });
}

const kindOf = (comparison: Comparison): string =>
  comparison.relation === 'conflict' && comparison.rivalry === 'unsure' ? 'related' : comparison.relation;

function measurePairs(set: 'ablation' | 'held-out'): void {
  const pairs = readPairs(set).map(({ label, a, b }) => ({
    label,
    found: kindOf(compareTexts(a, b)),
    languages: readClaim(a).language === 'en' ? 'English' : 'other',
  }));
  console.log(`\nShort pairs (${set}), each judged alone`);
  console.table(
    ['conflict', 'duplicate'].flatMap((kind) =>
      ['English', 'other'].map((languages) => {
        const part = pairs.filter((pair) => pair.languages === languages);
        const reported = part.filter(({ found }) => found === kind);
        const right = reported.filter(({ label }) => label === kind).length;
        const planted = part.filter(({ label }) => label === kind).length;
        return { kind, languages, found: `${right}/${planted}`, right: `${right}/${reported.length}` };
      }),
    ),
  );
}

const hasReference = !lacksReferenceData();
const models = lacksModels() ? undefined : new ModelProcess(modelFilesIn(testModels));
try {
  measurePairs('held-out');
  measurePairs('ablation');
  if (hasReference) {
    const rows = eighteenConflicts();
    const found = rows.filter(([a, b]) => compareTexts(a, b).relation === 'conflict');
    console.log(`The conflict in each of 18 languages: ${found.length}/${rows.length}`);
  }
  for (const used of models ? [undefined, models] : [undefined]) {
    console.log(used ? '\nWith models' : '\nWithout models');
    await measureSets(used);
    if (hasReference) await measureLocomo(used);
  }
} finally {
  models?.close();
  removeScratchFolders();
}
