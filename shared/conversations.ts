import type { Finding } from './findings.ts';

export const DEFAULT_WINDOW = 8;
export const MAX_WINDOW = 10_000;

/** What a redacted message says from then on. */
export const REDACTED = '[redacted]';

/** Ours, or that of the running Hologram agent. */
export type Layout = 'palimpsest' | 'hologram';
export const LAYOUT_NAMES: Record<Layout, string> = {
  palimpsest: 'Palimpsest layout',
  hologram: 'Hologram layout',
};

export const windowLabel = ({ layout, window }: Pick<Conversation, 'layout' | 'window'>): string =>
  `${window} ${layout === 'hologram' ? 'message' : 'pair'}${window === 1 ? '' : 's'}`;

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

interface ShownMessage extends StoredMessage {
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

export interface ScreenedMessage extends StoredMessage {
  findings: { text: Finding[]; content: Finding[] };
}

export interface ConversationPage extends Omit<Conversation, 'messages'> {
  messages: (ShownMessage & ScreenedMessage)[];
  /** How many more there are before these; with a query, how many more match. */
  earlier: number;
}

export interface ConversationList {
  /** `matches` counts the messages that hold the query. */
  conversations: (ConversationSummary & { matches: number })[];
  total: number;
}

export interface RedisStatus {
  /** Like every address here, it has no credentials. */
  connected: string | null;
  /** The last connection, to fill in the form. */
  last: { address: string; username: string; caFile: string };
  /** From REDIS_URL or the agent pack. Connecting with no `url` uses it. */
  configured: string | null;
  window: number;
  /** The sizes that the user chose. Each layout counts in its own unit, so each has its own. */
  windows: Partial<Record<Layout, number>>;
  /** Why the settings could not be read. */
  problem: string | null;
}

/** The most messages that the window is given at once. */
export const MAX_SHOWN = 5_000;
