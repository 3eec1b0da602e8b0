import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { countByKindInWords } from '../../../shared/entries.ts';
import { goTo, openForget, useApi, useNamed, useSession, useStoreInfo } from '../../app/index.ts';
import { Banner, Button } from '../../ui/index.ts';

/** Stays until the facts are forgotten again, or kept in Review. */
export function ReturnedBanner(): ReactNode {
  const [store, memory] = [useStoreInfo()?.path, useNamed()];
  const inReview = useSession((session) => session.view.id === 'review');
  const { data = [] } = useApi('review.returned', store ? memory : null);
  const refs = data.flatMap(({ facts }) => facts.map(({ ref }) => ref));
  if (refs.length === 0 || inReview) return null;
  return (
    <Banner
      tone="warning"
      icon={Undo2}
      title="Forgotten text has come back."
      actions={
        <>
          <Button size="small" onPress={() => goTo('review')}>
            Review
          </Button>
          <Button size="small" onPress={() => openForget(refs, store)}>
            Forget again…
          </Button>
        </>
      }
    >
      It is in {countByKindInWords(refs)}.{' '}
      {data.some(({ watch }) => watch)
        ? 'The agent may have learned it again.'
        : 'Perhaps a backup was restored.'}
    </Banner>
  );
}
