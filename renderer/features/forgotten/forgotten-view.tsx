import { Eraser } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Tombstone } from '../../../shared/facts.ts';
import { useApi, useOpenStore } from '../../app/index.ts';
import {
  EmptyState,
  formatCount,
  formatMoment,
  Loaded,
  Page,
  PageBody,
  plural,
  Section,
  ShowMore,
} from '../../ui/index.ts';
import styles from './forgotten.module.css';

export function ForgottenView(): ReactElement {
  const { path: store, history } = useOpenStore();
  const query = useApi('forget.tombstones', { store });
  const count = query.data?.length ?? 0;
  return (
    <Page title="Forgotten" subtitle={count > 0 && formatCount(count)}>
      <Loaded query={query}>
        {(tombstones) =>
          count > 0 ? (
            <Tombstones tombstones={tombstones} />
          ) : (
            <EmptyState
              icon={Eraser}
              title={history ? 'Nothing has been forgotten' : 'This file keeps no tombstones'}
            >
              {history
                ? 'A forgotten fact leaves only its number, the time and a keyed hash. They are listed here.'
                : 'Facts can be forgotten here, but the file does not record it. Palimpsest keeps a keyed hash of its own, and warns if the text comes back.'}
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}

function Tombstones({ tombstones }: { tombstones: Tombstone[] }): ReactElement {
  const { timezone } = useOpenStore();
  const newestFirst = [...tombstones].sort(
    (a, b) => b.forgottenAt.localeCompare(a.forgottenAt) || b.factId - a.factId,
  );
  return (
    <PageBody>
      <Section
        title="Tombstones"
        description="No text is kept. Each holds a keyed hash of every wording, so that the same words are recognised if they come back."
      >
        <ShowMore items={newestFirst}>
          {(shown) => (
            <table className={styles.table}>
              <thead>
                <tr>
                  <th>Fact</th>
                  <th>Text</th>
                  <th>Recognises</th>
                  <th>Forgotten</th>
                </tr>
              </thead>
              <tbody>
                {shown.map(({ factId, wordings, forgottenAt }) => (
                  <tr key={factId}>
                    <td>#{factId}</td>
                    <td className={styles.erased}>
                      <span role="img" aria-label="Erased">
                        <Eraser aria-hidden />
                        Erased
                      </span>
                    </td>
                    <td>{plural(wordings, 'wording')}</td>
                    <td>{formatMoment(forgottenAt, timezone)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </ShowMore>
      </Section>
    </PageBody>
  );
}
