import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import type { EntityDetail } from '../../../shared/contract/entities.ts';
import { MASK } from '../../../shared/findings.ts';
import { call, offerUndo, refreshStore, useAction, useOpenStore } from '../../app/index.ts';
import { Badge, ErrorBanner, MemoryText, Muted, Row } from '../../ui/index.ts';
import styles from './entities.module.css';

export function Aliases({ entity: { entityId, aliases, textAliases } }: { entity: EntityDetail }): ReactNode {
  const { path: store, readOnly } = useOpenStore();
  const remove = useAction(async (alias: string) => {
    offerUndo('Removed the alias', await call('entities.removeAlias', { store, entityId, alias }));
    await refreshStore(store);
  });
  const all = [...new Set([...aliases, ...textAliases])];
  if (all.length === 0) return null;
  return (
    <>
      <Row>
        <Muted>Also called</Muted>
        {all.map((alias) => (
          <Badge key={alias} title={aliases.includes(alias) ? undefined : 'For as long as a fact says so'}>
            <MemoryText text={alias} lines={1} />
            {aliases.includes(alias) && alias !== MASK && !readOnly && (
              <Aria.Button
                className={styles.remove}
                aria-label={`Remove the alias ${alias}`}
                isDisabled={remove.isPending}
                onPress={() => remove.run(alias)}
              >
                <X aria-hidden />
              </Aria.Button>
            )}
          </Badge>
        ))}
      </Row>
      <ErrorBanner error={remove.error} />
    </>
  );
}
