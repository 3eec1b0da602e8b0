import { NotebookPen } from 'lucide-react';
import type { Feature } from '../../app/index.ts';
import { NotesView } from './notes-view.tsx';
import { NotesOverlay, offerToUpdateNotes } from './overlay.tsx';

export const notes: Feature = {
  views: [
    {
      id: 'notes',
      title: 'Notes',
      icon: NotebookPen,
      section: 'agent',
      key: 'n',
      keepsToSample: true,
      Component: NotesView,
    },
  ],
  Overlay: NotesOverlay,
  afterEdit: offerToUpdateNotes,
};
