import fc from 'fast-check';
import { expect, it } from 'vitest';
import { addDays, localDay, parseTimestamp } from '../../../../shared/days.ts';
import { FUZZ_SCALE } from '../../../testing/fuzz-scale.ts';
import { extractBundledNames, extractNames } from './extract-names.ts';
import {
  add,
  change,
  correct,
  end,
  type FactRecord,
  feedback,
  forget,
  merge,
  readHistory,
  readRecords,
  revert,
  type Store,
  type Tx,
  update,
} from './index.ts';
import { expectSound } from './testing/invariants.ts';
import { listAsOf } from './testing/list-as-of.ts';
import { scratchStore } from './testing/stores.ts';

const runs = (count: number): { seed: number; numRuns: number } => ({
  seed: 20_250_601,
  numRuns: count * FUZZ_SCALE,
});

const FIRST_DAY = '2025-03-01';
const TEXTS = [
  'Nora Vance rows',
  'Nora Vance sings with Omar Reid',
  'Omar Reid aka Big Om bakes',
  'Big Om rests',
  'tea',
  'Ghent is wet',
  'coffee',
];

const steps = fc.array(
  fc.record({
    action: fc.constantFrom(
      'add',
      'add',
      'change',
      'change',
      'correct',
      'update',
      'end',
      'revert',
      'merge',
      'feedback',
      'forget',
    ),
    hours: fc.integer({ min: 0, max: 100 }),
    factId: fc.integer({ min: 1, max: 4 }),
    content: fc.constantFrom(...TEXTS),
    day: fc.option(fc.integer({ min: -10, max: 40 }).map((days) => addDays(FIRST_DAY, days))),
    entities: fc.subarray(['Ghent', 'Nora Vance']),
  }),
  { minLength: 8, maxLength: 30, size: 'max' },
);
type Step = (typeof steps extends fc.Arbitrary<infer Steps> ? Steps : never)[number];

function perform(tx: Tx, step: Step): { status: string; factId: number } {
  const input = {
    ...step,
    validFrom: step.day,
    validTo: step.day,
    from: [(step.factId % 4) + 1],
    helpful: true,
  };
  if (step.action === 'forget')
    return { ...forget(tx, [step.factId]), status: 'forgotten', factId: step.factId };
  if (step.action === 'feedback') return { ...feedback(tx, input), status: 'ok' };
  return { add, change, correct, update, end, revert, merge }[step.action](tx, input);
}

/** Plays a sequence, and calls `check` inside the transaction after each step. */
async function play(
  sequence: Step[],
  check: (tx: Tx, before: FactRecord[], result?: { status: string; factId: number }) => void,
  after?: (store: Store) => void,
): Promise<void> {
  const store = scratchStore({ timezone: 'Asia/Tokyo' });
  store.db.pragma('synchronous = OFF');
  store.sql.run("UPDATE meta SET value = '64' WHERE key = 'hrr_dim'");
  let moment = parseTimestamp(`${FIRST_DAY} 00:00:00`).getTime();
  try {
    for (const step of sequence) {
      moment += step.hours * 3_600_000;
      await store.write((tx) => {
        tx.setClock(new Date(moment));
        const before = readRecords(store);
        const reply = tx.attempt(() => perform(tx, step));
        check(tx, before, reply.ok ? reply.value : undefined);
      });
    }
    after?.(store);
  } finally {
    store.close();
  }
}

it('keeps history well formed, and a refusal changes nothing', () =>
  fc.assert(
    fc.asyncProperty(steps, (sequence) =>
      play(
        sequence,
        ({ store, today }, before, result) => {
          const records = readRecords(store);
          if (!result) expect(records).toEqual(before);
          for (const { versions } of records) {
            expect(versions.map(({ seq }) => seq)).toEqual(versions.map((_, index) => index + 1));
            for (const { validFrom, validTo, validToExact, status } of versions) {
              if (validFrom && validTo && validToExact) expect(validFrom < validTo).toBe(true);
              if (status === 'current') expect(validTo).toBeNull();
            }
          }
          const current = records.flatMap(({ fact }) => fact?.content ?? []);
          expect(
            listAsOf(store, { day: today, clock: 'believed' }).holds.map(({ content }) => content),
          ).toEqual(current);
        },
        expectSound,
      ),
    ),
    runs(30),
  ));

it('never rewrites a wording, and loses one only to a forget', () =>
  fc.assert(
    fc.asyncProperty(steps, (sequence) =>
      play(sequence, ({ store }, before, result) => {
        for (const { factId, versions } of before) {
          const history = readHistory(store, factId);
          if (history?.state === 'forgotten') expect(result?.status).toBe('forgotten');
          else
            expect(history?.versions.slice(0, versions.length)).toMatchObject(
              versions.map(({ content, recordedAt, validFrom }) => ({ content, recordedAt, validFrom })),
            );
        }
      }),
    ),
    runs(30),
  ));

it('restores the text, trust and dates of a fact by reverting its edit', () =>
  fc.assert(
    fc.asyncProperty(steps, (sequence) =>
      play(sequence, (tx, before, result) => {
        if (!result || !['changed', 'corrected', 'ended', 'resumed'].includes(result.status)) return;
        const outline = (record: FactRecord | undefined): unknown => [
          record?.fact?.content,
          record?.fact?.trust,
          record?.versions
            .filter(({ status }) => status !== 'corrected')
            .map((v) => [v.seq, v.status, v.validFrom, v.validTo, v.validToExact]),
        ];
        tx.sql.run('SAVEPOINT trial');
        revert(tx, result);
        expect(outline(readHistory(tx.store, result.factId))).toEqual(
          outline(before.find(({ factId }) => factId === result.factId)),
        );
        tx.sql.run('ROLLBACK TO trial');
      }),
    ),
    runs(30),
  ));

it('answers "believed" with what was current at the end of each day, until a revert or forget', () =>
  fc.assert(
    fc.asyncProperty(steps, (sequence) => {
      const byDay = new Map<string, string[]>();
      return play(
        sequence.filter(({ action }) => action !== 'revert' && action !== 'forget'),
        ({ store, now }) =>
          void byDay.set(
            localDay(parseTimestamp(now), 'Asia/Tokyo'),
            readRecords(store).flatMap(({ fact }) => fact?.content ?? []),
          ),
        (store) => {
          for (const [day, texts] of byDay)
            expect(listAsOf(store, { day, clock: 'believed' }).holds.map(({ content }) => content)).toEqual(
              texts,
            );
        },
      );
    }),
    runs(30),
  ));

it('stores any text and finds it again, or refuses it', async () => {
  const pieces = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom(' aka ', 'Nora ', 'Vance', '"', "'", '`', '«', '-', '.', '\n'),
  );
  const store = scratchStore();
  await store.write((tx) =>
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 12 }), (parts) => {
        const content = parts.join('');
        expect([...extractNames(content).names, ...extractBundledNames(content).names]).not.toContain('');
        const reply = tx.attempt(() => add(tx, { content, entities: [content] }));
        if (!reply.ok) return void expect(reply.error.code).toBe('invalid');
        if (reply.value.status === 'added') end(tx, reply.value);
        expect(add(tx, { content })).toMatchObject({ status: 'past_version', factId: reply.value.factId });
      }),
      runs(200),
    ),
  );
  expectSound(store);
  store.close();
});
