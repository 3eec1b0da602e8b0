import { Eraser } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Tombstone } from '../../../shared/facts.ts';
import { useApi, useNamed, useStoreInfo } from '../../app/index.ts';
import { EmptyState, formatMoment, Loaded, PageBody, plural, Section, ShowMore } from '../../ui/index.ts';
import styles from './tombstones.module.css';

export function ForgottenList(): ReactElement {
  const [info, memory] = [useStoreInfo(), useNamed()];
  const query = useApi('forget.tombstones', memory);
  const none = (
    <EmptyState
      icon={Eraser}
      title={info?.history ? 'No fact has been forgotten' : 'Nothing here keeps tombstones'}
    >
      {info?.history
        ? 'A forgotten fact leaves only its number, the time and a keyed hash. They are listed here.'
        : 'Entries can be forgotten, but their files do not record it. Palimpsest keeps a keyed hash of its own, and warns if the text comes back.'}
    </EmptyState>
  );
  if (!memory) return none;
  return (
    <Loaded query={query}>
      {(tombstones) => (tombstones.length > 0 ? <Tombstones tombstones={tombstones} /> : none)}
    </Loaded>
  );
}

function Tombstones({ tombstones }: { tombstones: Tombstone[] }): ReactElement {
  const timezone = useStoreInfo()?.timezone;
  const newestFirst = [...tombstones].sort(
    (a, b) => b.forgottenAt.localeCompare(a.forgottenAt) || b.factId - a.factId,
  );
  return (
    <PageBody isWholeView>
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
