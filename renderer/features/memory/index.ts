import { Layers, Plus } from 'lucide-react';
import type { Feature, ViewBadge } from '../../app/index.ts';
import { openEditor, useSession, useStoreInfo } from '../../app/index.ts';
import { Editor } from './editor/editor.tsx';
import { MemoryView } from './memory-view.tsx';

function useBadge(): ViewBadge {
  const { facts = 0, notes = 0, skills = 0, rows = 0, mirrors = 0 } = useStoreInfo()?.counts ?? {};
  return { text: facts + notes + skills + rows - mirrors };
}

export const memory: Feature = {
  views: [
    {
      id: 'memory',
      title: 'Memory',
      icon: Layers,
      section: 'memory',
      key: 'm',
      needsStore: true,
      useBadge,
      Component: MemoryView,
    },
  ],
  Overlay: Editor,
  useCommands() {
    const info = useStoreInfo();
    // Other views have something of their own to add.
    const keys = useSession((session) => session.view.id === 'memory') ? 'n' : undefined;
    const add = { group: 'Memory', icon: Plus };
    return [
      {
        ...add,
        id: 'facts.add',
        title: 'Add a fact…',
        keys: info?.exists ? keys : undefined,
        isDisabled: !info || info.readOnly !== null,
        run: () => openEditor({ mode: 'add' }),
      },
      {
        ...add,
        id: 'memory.addNote',
        title: 'Add a note…',
        keys: info?.exists ? undefined : keys,
        isDisabled: !info?.profile || !keys,
        run: () => openEditor({ mode: 'addNote' }),
      },
    ];
  },
};
