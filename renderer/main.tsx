import './ui/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient, refreshOnEvents } from './app/api.ts';
import { Features } from './app/feature.ts';
import { Shell } from './app/shell/shell.tsx';
import { features } from './features/index.ts';

refreshOnEvents();

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <Features value={features}>
      <Shell />
    </Features>
  </QueryClientProvider>,
);
