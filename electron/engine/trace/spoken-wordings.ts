// The agent rewords what it is told. So the message that taught an entry, and the answer to it, rarely have its wording.

import type Database from 'better-sqlite3';
import { isFailure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { splitTag } from '../../../shared/notes.ts';
import type { ShownText } from '../../../shared/trace.ts';
import { readStateDb } from '../../hermes/state-db.ts';
import { messageText } from '../../hermes/turns.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { tokens } from '../../text/tokens.ts';
import { withSecrets } from '../chats/summary.ts';
import { Hearing, type Restated } from '../consolidation/hearing.ts';
import { probeToTouch, statementsOf, touches } from '../consolidation/statements.ts';
import { sentencesOf } from '../extraction/sentences.ts';
import type { Forgettable } from '../forget.ts';
import type { Memory } from '../memory.ts';
import { Matcher } from './matcher.ts';
import { MOST_ENTRIES } from './telling-words.ts';

/** A shorter sentence turns up by chance. */
const FEWEST_WORDS = 3;
const MOST_STATEMENTS = 100;

/** The sentences of the agent's answer to a message. */
function answerTo(db: Database.Database, { id, session }: Restated): string[] {
  const later = db.prepare<[string, number], { role: string; content: unknown }>(
    'SELECT role, content FROM messages WHERE session_id = ? AND id > ? ORDER BY id',
  );
  const sentences: string[] = [];
  for (const { role, content } of later.iterate(session, id)) {
    if (role === 'user') break;
    if (role === 'assistant') sentences.push(...sentencesOf(messageText(content)));
  }
  return sentences;
}

async function sentencesAbout(hearing: Hearing, texts: string[], work: Work): Promise<string[]> {
  const pause = yieldEvery(work.signal);
  const [said, answered]: [string[], string[]] = [[], []];
  const statements = new Set(texts.flatMap((text) => sentencesOf(splitTag(text).text)));
  for (const statement of [...statements].slice(0, MOST_STATEMENTS)) {
    const messages = hearing.restating(statement).slice(0, LIMITS.traceTexts);
    const probes = statementsOf(statement).map(probeToTouch);
    said.push(...messages.map(({ sentence }) => sentence));
    if (messages.length > 0)
      readStateDb(hearing.index.path, (db) => {
        for (const sentence of messages.flatMap((message) => answerTo(db, message)))
          if (probes.some((probe) => touches([sentence], probe))) answered.push(sentence);
      });
    await pause();
  }
  return [...new Set([...said, ...answered])];
}

/**
 * The sentences in which somebody said what is to be forgotten, and then those in which the agent's answer took it up.
 * One that has a text of `traced` is left out, as erasing that is enough.
 */
export async function spokenWordings(
  memory: Memory,
  { facts, documents, past }: Forgettable,
  traced: string[],
  work: Work,
): Promise<ShownText[]> {
  const { profile } = memory;
  const texts = [
    ...facts.flatMap(({ versions }) => versions.map(({ content }) => content)),
    ...documents.flatMap(({ kind, content }) => (kind === 'skill' ? [] : content)),
    ...past.texts,
  ];
  if (!profile || texts.length === 0 || facts.length + documents.length > MOST_ENTRIES) return [];
  try {
    const hearing = await Hearing.of(memory, profile, { ...work, ofStore: documents.length === 0 });
    const known = new Matcher(traced);
    return (hearing ? await sentencesAbout(hearing, texts, work) : [])
      .filter((text) => text.length <= LIMITS.query && [...tokens(text)].length >= FEWEST_WORDS)
      .filter((text) => !known.test(text))
      .map((text) => ({ ...withSecrets(text), matches: [] }));
  } catch (error) {
    // The trace itself says why the chats cannot be read.
    if (isFailure(error) && !work.signal?.aborted) return [];
    throw error;
  }
}
