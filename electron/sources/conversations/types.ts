export type Role = 'user' | 'assistant';

export interface Message {
  role: Role;
  text: string;
}

/** Names one conversation. */
export interface ConversationId {
  agent: string;
  connectionId: string;
}

export interface ConversationSettings {
  /** `memory` lasts as long as the process; `redis` is persistent and shared by replicas. */
  backend: 'memory' | 'redis';
  /** How many user/assistant pairs the model sees. */
  window: number;
  /** `redis://` or, for TLS, `rediss://`. */
  redisUrl?: string;
  /** PEM certificates to trust for TLS, in place of the usual authorities. */
  ca?: string;
}

/** The same on both backends. Every message is kept until its conversation is cleared. */
export interface ConversationMemory {
  /** Adds the messages together: another replica's never land between them. */
  append(conversation: ConversationId, ...messages: Message[]): Promise<void>;
  /** What the model sees: the last `window` pairs, then the question that awaits its answer. */
  window(conversation: ConversationId): Promise<Message[]>;
  history(conversation: ConversationId): Promise<Message[]>;
  clear(conversation: ConversationId): Promise<void>;
  close(): Promise<void>;
}
