import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { call, useAction, useApi, useNamed, useStoreInfo } from '../../app/index.ts';
import { Banner, Button, ErrorBanner, formatMoment, plural } from '../../ui/index.ts';
import styles from './subject.module.css';

export function Watches(): ReactNode {
  const [memory, timezone] = [useNamed(), useStoreInfo()?.timezone];
  const watches = useApi('subject.watches', memory);
  const stop = useAction(async (id: string) => {
    if (memory) await call('subject.unwatch', { ...memory, id }).finally(watches.refetch);
  });
  if (!watches.data?.length) return null;
  return (
    <section className={styles.watches} aria-label="Watches">
      <ErrorBanner error={stop.error} />
      {watches.data.map(({ id, since, words }) => (
        <Banner
          key={id}
          icon={Eye}
          title={`Watching for ${plural(words, 'name or secret', 'names or secrets')}.`}
          actions={
            <Button size="small" onPress={() => stop.run(id)}>
              Stop watching
            </Button>
          }
        >
          Forgotten on {formatMoment(since, timezone)}. Only keyed hashes are kept.
        </Banner>
      ))}
    </section>
  );
}
