import { LIMITS } from '../../../shared/limits.ts';

/** In a channel, Hermes puts other people's recent messages before this line. */
const NEW_MESSAGE = '\n[New message]\n';
const NOTE_START =
  /^\s*\[(?:Replying to|System note:|Note: model|Triggering message|The user sent|If you need a closer look)/;
const QUOTED = /^\s*>/;
const NOTE_END = /\]\s*$/;

/** What the person wrote: a message without quoted replies and without the notes that a gateway adds. */
export function ownWords(message: string, limit: number = LIMITS.query): string {
  const lines = (message.split(NEW_MESSAGE).at(-1) ?? '').split('\n');
  const lastEnd = lines.map((line) => NOTE_END.test(line)).lastIndexOf(true);
  const kept: string[] = [];
  let inNote = false;
  for (const [at, line] of lines.entries()) {
    const opens = !inNote && NOTE_START.test(line);
    // A note may run over many lines, or have the person's words after it on the same one.
    const after = opens && !NOTE_END.test(line) ? /[".]\]\s(.+)/.exec(line)?.[1] : undefined;
    if (after) kept.push(after);
    else if (inNote || (opens && at <= lastEnd)) inNote = !NOTE_END.test(line);
    else if (!QUOTED.test(line)) kept.push(line);
  }
  return [...kept.join('\n').trim()].slice(0, limit).join('');
}
