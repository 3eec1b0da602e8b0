import { Layers, Plus } from 'lucide-react';
import { type Feature, openEditor, useSession, useStoreInfo } from '../../app/index.ts';
import { Editor } from './editor/editor.tsx';
import { FactsView } from './facts-view.tsx';

export const facts: Feature = {
  views: [
    {
      id: 'facts',
      title: 'Facts',
      icon: Layers,
      section: 'memory',
      key: 'f',
      needsStore: true,
      useBadge: () => ({ text: useStoreInfo()?.counts.facts ?? 0 }),
      Component: FactsView,
    },
  ],
  Overlay: Editor,
  useCommands() {
    const info = useStoreInfo();
    return [
      {
        id: 'facts.add',
        title: 'Add a fact…',
        group: 'Facts',
        icon: Plus,
        // Other views have something of their own to add.
        keys: useSession((session) => session.view.id === 'facts') ? 'n' : undefined,
        isDisabled: !info || info.readOnly !== null,
        run: () => openEditor({ mode: 'add' }),
      },
    ];
  },
};
