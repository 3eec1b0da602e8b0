// The entry of `palimpsest/langchain`. @langchain/core is an optional peer, and is never bundled.
import { BaseListChatMessageHistory } from '@langchain/core/chat_history';
import { AIMessage, type BaseMessage, HumanMessage } from '@langchain/core/messages';
import type { ConversationId, ConversationMemory, Message, Role } from './types.ts';

const ROLES: Record<string, Role> = { human: 'user', ai: 'assistant' };

/** One conversation as a LangChain chat history, for `MessagesPlaceholder("chat_history")`. */
export class ConversationChatHistory extends BaseListChatMessageHistory {
  lc_namespace = ['palimpsest', 'conversations'];
  readonly #memory: ConversationMemory;
  readonly #conversation: ConversationId;

  constructor(memory: ConversationMemory, conversation: ConversationId) {
    super();
    this.#memory = memory;
    this.#conversation = conversation;
  }

  /** The window, not the whole history. */
  async getMessages(): Promise<BaseMessage[]> {
    const messages = await this.#memory.window(this.#conversation);
    return messages.map(({ role, text }) => (role === 'user' ? new HumanMessage(text) : new AIMessage(text)));
  }

  addMessage(message: BaseMessage): Promise<void> {
    return this.addMessages([message]);
  }

  /** Keeps what the two sides said. System prompts, tool calls and their results are left out. */
  override addMessages(messages: BaseMessage[]): Promise<void> {
    const said = messages.flatMap((message): Message[] => {
      const role = ROLES[message.getType()];
      return role && message.text ? [{ role, text: message.text }] : [];
    });
    return this.#memory.append(this.#conversation, ...said);
  }

  override clear(): Promise<void> {
    return this.#memory.clear(this.#conversation);
  }
}
