export const setupCalls = {};

export type SetupEvent = never;
