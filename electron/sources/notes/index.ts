// What the command line loads when it first needs notes.
export { findNote, moveByText, removeByText, replaceByText } from './by-text.ts';
export { repairFile, saveNote, splitNote } from './edits.ts';

export { viewNotes } from './view.ts';
