// What features use of the shell.
export { call, refresh, refreshStore, useApi, useAppEvent } from './api.ts';
export { bridge } from './bridge.ts';
export { type Command, runCommand, useCommands } from './commands.ts';
export { EntryLink, FactLink } from './entry-link.tsx';
export { type Feature, type TextEdit, useFeatures, type ViewBadge } from './feature.ts';
export { useMemory, useOpenStore } from './open-store.ts';
export { keepAcrossReload } from './place.ts';
export * from './session.ts';
export { dropForgotten, editWithUndo, offerUndo } from './undo.ts';
export { useCursor, useMoveKeys } from './use-cursor.ts';
export { cancelJob, useAction, useJob, useProgress } from './use-job.ts';
export { useReveal } from './use-reveal.ts';
export { ViewSearch } from './view-search.tsx';
