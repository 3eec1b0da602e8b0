import type { UseQueryResult } from '@tanstack/react-query';
import type { ModelsStatus } from '../../../shared/contract/models.ts';
import type { Failure } from '../../../shared/failure.ts';
import type { EntryPage } from '../../../shared/listing.ts';
import { useApi } from '../../app/index.ts';

export const useModels = (pollEvery?: number): UseQueryResult<ModelsStatus, Failure> =>
  useApi('models.status', {}, { refreshOn: ['setup.changed'], pollEvery });

export type Embedded = Pick<EntryPage, 'embedded'> | null | undefined;

/** How soon to search again, while more entries are getting their vectors. */
export const whileEmbedding = (found: Embedded): number | false =>
  found?.embedded && found.embedded.done < found.embedded.total ? 1_500 : false;
