export const recallCalls = {};
