// The first thing that a receipt says: can the agent still get at the text?

import type { TraceReceipt } from './contract/trace.ts';
import { byKind, type Place, type PlaceKind } from './trace.ts';

export interface Access {
  chat: 'new' | 'old' | 'running';
  answer: 'no' | 'yes' | 'maybe';
  why: string;
}

export const ACCESS_LABELS = {
  new: 'In a new chat',
  old: 'In an old chat, resumed',
  running: 'In a chat that is running',
  no: 'No',
  yes: 'Yes',
  maybe: 'Maybe',
} as const;

/** What Hermes puts in a prompt, recalls or searches by itself. */
const SENT: PlaceKind[] = ['store', 'notes', 'transcripts', 'redis', 'service', 'skill'];
const isSent = ({ kind, name }: Place): boolean => SENT.includes(kind) || /(^|[\\/])SOUL\.md$/.test(name);

const titles = (places: Place[]): string =>
  new Intl.ListFormat('en').format(byKind(places).map(({ title }) => title));

export function agentAccess({
  places,
  openChats,
  inSkillCache,
  guarded,
}: Omit<TraceReceipt, 'checkedAt'>): Access[] {
  const holding = places.filter((place) => isSent(place) && place.state === 'found' && !place.dormant);
  const unread = places.filter((place) => isSent(place) && place.state === 'unchecked');
  const inFiles = places.some((place) => !isSent(place) && place.state === 'found' && !place.dormant);
  const stored: Omit<Access, 'chat'> | undefined =
    holding.length > 0
      ? { answer: 'yes', why: `It remains in: ${titles(holding)}.` }
      : unread.length > 0
        ? { answer: 'maybe', why: `Not all could be checked: ${titles(unread)}.` }
        : undefined;
  const no = (why: string): Omit<Access, 'chat'> => ({ answer: 'no', why });
  const cached = inSkillCache
    ? ({ answer: 'maybe', why: 'A running Hermes keeps skills’ descriptions. Restart it.' } as const)
    : undefined;
  const chats = openChats.length === 1 ? 'A chat that had it' : `${openChats.length} chats that had it`;
  const remedy = guarded
    ? 'The guard takes it out, if Hermes has loaded it. To be sure, type /new there.'
    : 'Type /new there.';
  const open =
    openChats.length > 0
      ? ({
          answer: 'maybe',
          why: `${chats} may still be open, and would keep it in RAM. ${remedy}`,
        } as const)
      : undefined;
  const fresh = inFiles
    ? 'Not unless it opens one of the files that remain.'
    : 'No fact, note, skill or chat has it.';
  return [
    { chat: 'new', ...(stored ?? cached ?? no(fresh)) },
    { chat: 'old', ...(stored ?? cached ?? no('No stored turn or prompt has it.')) },
    {
      chat: 'running',
      ...(open ?? stored ?? no('No open chat had it.')),
      ...(stored && { answer: stored.answer }),
    },
  ];
}

export const accessLine = ({ chat, answer, why }: Access): string =>
  `${ACCESS_LABELS[chat]}: ${ACCESS_LABELS[answer]}. ${why}`;
