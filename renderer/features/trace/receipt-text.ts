import type { TraceReceipt } from '../../../shared/contract/trace.ts';
import { BEYOND_REACH, inState, type Place } from '../../../shared/trace.ts';

function placeLines({ path, note, conversations = [], command, erasable }: Place): string[] {
  const commands = erasable ? [] : [...conversations.map((conversation) => conversation.command), command];
  const details = [note, ...commands];
  return [`- ${path}`, ...details.flatMap((detail) => (detail ? [`    ${detail}`] : []))];
}

/** The receipt as plain text, to keep or to send. Like the receipt, it holds no memory text. */
export function receiptText(
  summary: string,
  { places, checkedAt }: Pick<TraceReceipt, 'places' | 'checkedAt'>,
): string {
  const headings = { found: 'Remaining', unchecked: 'Unchecked', clean: 'Clean' } as const;
  const parts = (['found', 'unchecked', 'clean'] as const).flatMap((state) => {
    const within = inState(places, state);
    return ['', `${headings[state]}: ${within.length}`, ...within.flatMap(placeLines)];
  });
  return [
    `Palimpsest receipt, ${new Date(checkedAt).toISOString()}`,
    summary,
    ...parts,
    '',
    BEYOND_REACH,
  ].join('\n');
}
