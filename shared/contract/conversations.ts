export const conversationCalls = {};
