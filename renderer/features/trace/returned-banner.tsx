import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { goTo, openForget, useApi, useSession, useStoreInfo } from '../../app/index.ts';
import { Banner, Button, plural } from '../../ui/index.ts';

/** Stays until the facts are forgotten again, or kept in Review. */
export function ReturnedBanner(): ReactNode {
  const store = useStoreInfo()?.path;
  const inReview = useSession((session) => session.view.id === 'review');
  const { data = [] } = useApi('review.returned', store ? { store } : null);
  const factIds = data.flatMap(({ facts }) => facts.map(({ factId }) => factId));
  if (factIds.length === 0 || inReview) return null;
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
          <Button size="small" onPress={() => openForget(factIds, store)}>
            Forget again…
          </Button>
        </>
      }
    >
      It is in {plural(factIds.length, 'fact')}. Perhaps a backup was restored.
    </Banner>
  );
}
