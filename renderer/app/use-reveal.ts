import { Eye } from 'lucide-react';
import { type RefObject, useRef } from 'react';
import type { Finding } from '../../shared/findings.ts';
import { useCommands } from './commands.ts';

/** Gives a `MemoryText`'s Reveal button a key, while the text holds a secret. Pass the result as `revealRef`. */
export function useReveal(
  group: string,
  findings: readonly Finding[] = [],
): RefObject<HTMLButtonElement | null> {
  const button = useRef<HTMLButtonElement>(null);
  const run = (): void => button.current?.click();
  const reveal = { id: 'reveal', title: 'Reveal or hide the secret', group, icon: Eye, keys: 'v', run };
  useCommands(findings.some(({ secret }) => secret) ? [reveal] : []);
  return button;
}
