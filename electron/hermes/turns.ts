import type { Turn } from '../../shared/transcript.ts';
import { isMapping, valueAt } from './config.ts';

const MAX_TURN_CHARACTERS = 20_000;
const JSON_PARTS = '\0json:';

export interface MessageRow {
  id: number;
  role: string;
  timestamp: number;
  content: unknown;
  tool_name: string | null;
  tool_calls: unknown;
}

export function parsed(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

const asText = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');

/** A message's words. Pictures and other parts are named and never loaded. */
export function messageText(content: unknown): string {
  const text = String(content ?? '');
  if (!text.startsWith(JSON_PARTS)) return text;
  const words = (part: unknown): string => {
    if (typeof part === 'string') return part;
    return asText(
      valueAt(part, ['text']) ?? `[${String(valueAt(part, ['type']) ?? 'attachment').replace(/_url$/, '')}]`,
    );
  };
  return [parsed(text.slice(JSON_PARTS.length))].flat().map(words).join('\n');
}

/** The tools that a message calls, with their arguments decoded so that they read as text. */
export function messageCalls(toolCalls: unknown): Turn['calls'] {
  const calls = parsed(toolCalls);
  return (Array.isArray(calls) ? calls : []).map((entry: unknown) => {
    const call = valueAt(entry, ['function']) ?? entry;
    const args = parsed(valueAt(call, ['arguments']));
    const lines = isMapping(args)
      ? Object.entries(args).map(([name, value]) => `${name}: ${asText(value)}`)
      : [asText(args)];
    return { name: String(valueAt(call, ['name']) ?? 'tool'), text: lines.join('\n') };
  });
}

export function cut(text: string): string {
  const over = text.length - MAX_TURN_CHARACTERS;
  return over > 0
    ? `${text.slice(0, MAX_TURN_CHARACTERS)}\n[${over.toLocaleString('en')} more characters]`
    : text;
}

export const toTurn = (row: MessageRow): Turn => ({
  id: row.id,
  role: row.role,
  at: Math.round(Number(row.timestamp) * 1000) || 0,
  text: cut(messageText(row.content)),
  tool: row.tool_name,
  calls: messageCalls(row.tool_calls).map(({ name, text }) => ({ name, text: cut(text) })),
});
