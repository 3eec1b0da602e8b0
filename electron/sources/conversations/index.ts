// The entry of `palimpsest/conversations`. It must load without LangChain or a native module.
export { Failure } from '../../../shared/failure.ts';
export { createConversationMemory } from './memory.ts';
export { loadConversationSettings, type SettingsSources } from './settings.ts';
export type { ConversationId, ConversationMemory, ConversationSettings, Message, Role } from './types.ts';
