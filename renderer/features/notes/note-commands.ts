import { ArrowDown, ArrowUp, Pencil, Split, Trash2 } from 'lucide-react';
import { type Note, type NoteRef, type NotesView, TIERS, type Tier } from '../../../shared/notes.ts';
import { call, refresh, useCommands } from '../../app/index.ts';
import { announce } from './announce.ts';
import { TIER_LABELS } from './labels.tsx';

export type Opened = { kind: 'edit' | 'remove'; note: Note };

export interface SelectedNote {
  profile: string;
  view: NotesView;
  note: Note;
  /** The note has a new text or place, or none. */
  onFollow(note: NoteRef | null): void;
  onOpen(opened: Opened): void;
}

export const TIER_KEYS: Record<Tier, string> = { core: 'shift+c', session: 'shift+s', ephemeral: 'shift+e' };

/** Returns which ways the note can move. */
export function useNoteCommands({
  profile,
  view,
  note,
  onFollow,
  onOpen,
}: SelectedNote): Record<'up' | 'down', boolean> {
  const siblings = view.notes.filter(({ place }) => place === note.place && place !== 'store');
  const at = siblings.indexOf(note);
  const canMove = { up: at > 0, down: at >= 0 && at < siblings.length - 1 };
  const group = 'This note';
  useCommands([
    {
      id: 'notes.edit',
      title: 'Edit the note',
      group,
      icon: Pencil,
      keys: 'e',
      run: () => onOpen({ kind: 'edit', note }),
    },
    {
      id: 'notes.remove',
      title: 'Remove the note…',
      group,
      icon: Trash2,
      keys: 'backspace',
      run: () => onOpen({ kind: 'remove', note }),
    },
    {
      id: 'notes.split',
      title: 'Split the note by line',
      group,
      icon: Split,
      keys: 's',
      isDisabled: note.parts < 2,
      run: async () => onFollow((await announce(call('notes.split', { profile, note }), 'Split')).note),
    },
    ...(['up', 'down'] as const).map((direction) => ({
      id: `notes.${direction}`,
      title: `Move the note ${direction}`,
      group,
      icon: direction === 'up' ? ArrowUp : ArrowDown,
      keys: direction === 'up' ? '[' : ']',
      isDisabled: !canMove[direction],
      run: async () => {
        onFollow(note);
        await call('notes.shift', { profile, note, direction });
        await refresh('notes.');
      },
    })),
    ...TIERS.map((tier) => ({
      id: `notes.tier.${tier}`,
      title: `Make the note ${tier}`,
      group,
      icon: TIER_LABELS[tier].icon,
      keys: TIER_KEYS[tier],
      isDisabled: tier === note.tier && (tier !== 'ephemeral' || note.place === 'store'),
      run: async () =>
        onFollow((await announce(call('notes.edit', { profile, note, tier }), `Now ${tier}`)).note),
    })),
  ]);
  return canMove;
}
