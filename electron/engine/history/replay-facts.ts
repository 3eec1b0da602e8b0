import { parseTimestamp } from '../../../shared/days.ts';
import type { Fact } from '../../../shared/facts.ts';
import type { FactWrite } from '../../hermes/chats/writes.ts';
import { close, exactly, type Line, openStint, reword, settle } from './lines.ts';
import type { Written } from './replay-notes.ts';

/** A call's result is stored within this long of its write. */
const TURN_MS = 600_000;

const timeOf = (timestamp: string): number => parseTimestamp(timestamp).getTime() || 0;

/** The writes to one fact id, by time, and then its row. Without one, it had gone by `goneBy`. */
export function replayFact(writes: Written<FactWrite>[], fact: Fact | undefined, goneBy: number): Line {
  const createdAt = fact ? timeOf(fact.createdAt) : 0;
  const saysIt = writes.some(({ write }) => write.action !== 'remove' && write.content === fact?.content);
  // A store that was begun afresh gives the old numbers to other facts.
  const own = saysIt ? writes : writes.filter(({ at }) => at >= createdAt - 1_000);
  const line: Line = [];
  for (const { write, at, by } of own) {
    const moment = exactly(at, by);
    if (write.action === 'remove') close(line, moment);
    else if (write.action === 'replace') reword(line, write.content, moment, !openStint(line));
    // An add of what is there already is answered like any other.
    else if (openStint(line)) settle(line, write.content, at);
    else if (line.length === 0 && createdAt && createdAt < at - TURN_MS) settle(line, write.content, at);
    else reword(line, write.content, moment);
  }
  if (line.length > 0) settle(line, fact?.content, fact ? timeOf(fact.updatedAt) : goneBy);
  return line;
}
