import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { LIMITS } from '../../../../shared/limits.ts';
import { call } from '../../../app/index.ts';
import type { Screened } from './screened-field.tsx';

/** The screen's findings together with the text that they point into. */
export function useScreened(text: string): Screened | undefined {
  const worthAsking = text.trim() !== '' && text.length <= 2 * LIMITS.factText;
  return useQuery({
    queryKey: ['facts.screen', text, 'draft'],
    queryFn: async () => ({ text, findings: worthAsking ? await call('facts.screen', { text }) : [] }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data;
}
