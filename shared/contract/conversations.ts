import { z } from 'zod';

export const DEFAULT_WINDOW = 8;
export const MAX_WINDOW = 10_000;
export const windowSize = z.number().int().min(0).max(MAX_WINDOW);

/** What a redacted message says from then on. */
export const REDACTED = '[redacted]';

/** Ours, or that of the running Hologram agent. */
export type Layout = 'palimpsest' | 'hologram';
export type MessageKind = 'message' | 'tools' | 'redacted' | 'unreadable';

export interface ConversationName {
  /** Its key in Redis. */
  key: string;
  layout: Layout;
  /** Hologram's keys name no agent. */
  agent: string | null;
  connectionId: string;
}

export interface ConversationSummary extends ConversationName {
  count: number;
  /** ISO times; null for never and for unknown. */
  expires: string | null;
  lastActive: string | null;
}

export interface StoredMessage {
  /** Finds it again after the list has shifted. */
  id: string;
  index: number;
  role: 'user' | 'assistant';
  kind: MessageKind;
  /** What was said. */
  text: string;
  /** All that is stored, with Hologram's prompt template. */
  content: string;
  at: string | null;
}

export interface ShownMessage extends StoredMessage {
  /** The model is given it on the next turn. */
  visible: boolean;
}

export interface Conversation extends ConversationSummary {
  bytes: number;
  /** In pairs for our layout, in messages for Hologram's. */
  window: number;
  /** The index of the first message inside the window. */
  edge: number;
  messages: ShownMessage[];
}

export const conversationCalls = {};
