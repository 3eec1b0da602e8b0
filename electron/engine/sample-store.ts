import {
  SAMPLE_AUTHORS,
  SAMPLE_FACTS,
  type SampleAuthor,
  type SampleFact,
  type SampleStep,
  sampleSessionId,
} from '../../resources/sample-memory.ts';
import { addDays, type Day } from '../../shared/days.ts';
import type { Provenance } from '../../shared/facts.ts';
import * as store from '../sources/facts/store/index.ts';

const DAY_MS = 86_400_000;

/**
 * Fills a new file with the invented sample, on the days on which it "happened". It writes past the
 * screen, as an old provider would have, so that the quarantine has something to show.
 */
export async function buildSampleStore(path: string): Promise<void> {
  const sample = store.Store.open(path, { create: true });
  const today = sample.today();
  const dayOf = (ago: number | undefined): Day | undefined =>
    ago === undefined ? undefined : addDays(today, -ago);
  const sourceOf = (by: SampleAuthor, ago: number): Partial<Provenance> =>
    by === 'unknown'
      ? SAMPLE_AUTHORS.unknown
      : { ...SAMPLE_AUTHORS[by], sessionId: sampleSessionId(by, dayOf(ago)?.slice(0, 7)) };
  const ids = new Map<SampleFact, number>();

  function addFact(tx: store.Tx, fact: SampleFact): void {
    const { text: content, category, tags, names: entities, origin = null } = fact;
    const source = { ...sourceOf(fact.by, fact.ago), origin };
    ids.set(
      fact,
      store.add(tx, { content, category, tags, entities, source, validFrom: dayOf(fact.since) }).factId,
    );
  }

  function takeStep(
    tx: store.Tx,
    fact: SampleFact,
    { action, text = '', date, by = fact.by, ago }: SampleStep,
  ): void {
    const factId = ids.get(fact) ?? 0;
    const edit = { factId, content: text, validFrom: dayOf(date), source: sourceOf(by, ago) };
    if (action === 'change') store.change(tx, edit);
    else if (action === 'correct') store.correct(tx, edit);
    else if (action === 'end') store.end(tx, { factId, validTo: dayOf(date) });
    else if (action === 'forget') store.forget(tx, [factId]);
    else store.feedback(tx, { factId, helpful: action === 'helpful' });
  }

  const events = SAMPLE_FACTS.flatMap((fact) => [
    { ago: fact.ago, run: (tx: store.Tx) => addFact(tx, fact) },
    ...(fact.later ?? []).map((step) => ({ ago: step.ago, run: (tx: store.Tx) => takeStep(tx, fact, step) })),
  ]).sort((a, b) => b.ago - a.ago);

  try {
    await sample.write((tx) => {
      for (const [at, { ago, run }] of events.entries()) {
        tx.setClock(new Date(Date.parse(today) - ago * DAY_MS + (8 * 60 + 7 * at) * 60_000));
        run(tx);
      }
    });
    await store.scrub(sample);
  } finally {
    sample.close();
  }
}
