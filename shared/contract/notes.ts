export const noteCalls = {};

export type NoteEvent = never;
