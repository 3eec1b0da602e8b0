import { type Layout, type MessageKind, REDACTED } from '../../../shared/conversations.ts';
import type { Message, Role } from './types.ts';

/** One element of a list, decoded. */
export interface Element extends Message {
  kind: MessageKind;
  /** All that is stored, where `text` is what the person wrote. */
  content: string;
  at: string | null;
}

const QUESTION_LABEL = /Question: |Pregunta: |Question : /;

export const encodeElement = ({ role, text }: Message, at: string | null): string =>
  JSON.stringify({ role, content: text, at: at ?? undefined });

/** Never throws: what is not a message comes back whole, as `unreadable`. */
export function decodeElement(raw: string, layout: Layout): Element {
  const fields = parseObject(raw);
  const content = contentText(fields.content);
  const role: Role = fields.role === 'user' ? 'user' : 'assistant';
  if (content === undefined) return { role, text: raw, content: raw, kind: 'unreadable', at: null };
  const wrapped = layout === 'hologram' && role === 'user';
  return {
    role,
    text: wrapped ? unwrapPrompt(content) : content,
    content,
    kind: kindOf(content, role),
    at: typeof fields.at === 'string' && !Number.isNaN(Date.parse(fields.at)) ? fields.at : null,
  };
}

/** What takes a redacted element's place. The Hologram agent fails on anything but a message. */
export function redactedElement(raw: string, layout: Layout): string {
  const { role, at } = decodeElement(raw, layout);
  if (layout === 'palimpsest') return encodeElement({ role, text: REDACTED }, at);
  return JSON.stringify({ role: role === 'user' ? 'user' : 'system', content: REDACTED });
}

function kindOf(content: string, role: Role): MessageKind {
  if (content === REDACTED) return 'redacted';
  return role === 'assistant' && content.startsWith('[Tool calls]\n') ? 'tools' : 'message';
}

function parseObject(raw: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(raw));
  } catch {
    return {};
  }
}

/** Older Hologram agents stored an array of content blocks. */
function contentText(content: unknown): string | undefined {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) return undefined;
  return content.map(blockText).join('\n');
}

function blockText(block: unknown): string {
  if (typeof block === 'string') return block;
  const { text, type }: Record<string, unknown> = Object(block);
  if (typeof text === 'string') return text;
  return `[${typeof type === 'string' ? type : 'attachment'}]`;
}

/** Hologram wraps the user's words between a label and a last line that says how to reply. */
function unwrapPrompt(content: string): string {
  const label = QUESTION_LABEL.exec(content);
  if (!label) return content;
  const rest = content.slice(label.index + label[0].length).trimEnd();
  return rest.slice(0, Math.max(0, rest.lastIndexOf('\n'))).trim() || content;
}
