// Puts labelled entries into real stores and notes files, and scores the inbox that they give.

import { join } from 'node:path';
import type { Day } from '../../../../shared/days.ts';
import type { ReviewKind } from '../../../../shared/review.ts';
import type { Models } from '../../../index/meaning/models.ts';
import { add } from '../../../sources/facts/store/index.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { memoryOfFile } from '../../testing/memories.ts';
import { listInbox } from '../inbox.ts';
import { JUDGED_ON, type LabelledEntry } from './memories.ts';

export interface Found {
  kind: ReviewKind;
  reason: string | undefined;
  entries: LabelledEntry[];
}

/** Each entry is added on the day on which it was written. */
export async function inboxOf(
  entries: LabelledEntry[],
  models?: Models,
  judgedOn = JUDGED_ON,
): Promise<Found[]> {
  let today: Day = judgedOn;
  const now = (): Date => new Date(`${today}T12:00:00Z`);
  const memory = memoryOfFile(
    join(scratchFolder(), 'memory_store.db'),
    { create: true, now, timezone: 'UTC' },
    models,
  );
  try {
    const byId = new Map<number | undefined, LabelledEntry>();
    for (const day of new Set(entries.map(({ written }) => written))) {
      today = day ?? judgedOn;
      await memory.facts.write((tx) => {
        for (const entry of entries.filter(({ written }) => written === day))
          byId.set(add(tx, { content: entry.text }).factId, entry);
      });
    }
    today = judgedOn;
    return (await listInbox(memory.snapshot({ past: false }))).map(({ kind, reason, facts }) => ({
      kind,
      reason,
      entries: facts.flatMap(({ factId }) => byId.get(factId) ?? []),
    }));
  } finally {
    await memory.facts.close();
  }
}

export interface Score {
  planted: number;
  found: number;
  items: number;
  wrong: Found[];
}

const QUESTIONS = {
  pairs: { label: /^[cdp]\d/, kinds: ['conflict', 'duplicate', 'related'] },
  passed: { label: /^x/, kinds: ['passed'] },
  junk: { label: /^j/, kinds: ['junk'] },
};
export type Question = keyof typeof QUESTIONS;

/** An item is right if all its entries have one label of its kind. A group is found if a right item names two of it. */
export function score(question: Question, entries: LabelledEntry[], inbox: Found[]): Score {
  const { label, kinds } = QUESTIONS[question];
  const count = (some: LabelledEntry[]): number =>
    new Set(some.map((entry) => (question === 'pairs' ? entry.label : entry))).size;
  const isAlone = (entry: LabelledEntry): boolean =>
    question === 'pairs' && !entries.some((other) => other !== entry && other.label === entry.label);
  const isRight = ({ entries }: Found): boolean =>
    entries.every((entry) => label.test(entry.label) && entry.label === entries[0]?.label);
  const items = inbox.filter(({ kind }) => kinds.includes(kind));
  return {
    planted: count(entries.filter((entry) => label.test(entry.label) && !isAlone(entry))),
    found: count(items.filter(isRight).flatMap(({ entries }) => entries)),
    items: items.length,
    wrong: items.filter((item) => !isRight(item)),
  };
}
