export const entityCalls = {};
