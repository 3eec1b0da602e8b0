import { AtSign, Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import * as Aria from 'react-aria-components';
import type { EntityDetail, EntityFact } from '../../../shared/contract/entities.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { showFact, useApi, useCommands, useMemory, useOpenStore } from '../../app/index.ts';
import {
  Button,
  categoryName,
  EmptyState,
  FramedList,
  formatCount,
  Loaded,
  MemoryText,
  Muted,
  PageBody,
  plural,
  QuarantineBadge,
  Row,
  Section,
  Stack,
} from '../../ui/index.ts';
import { Aliases } from './aliases.tsx';
import { AliasDialog, DeleteDialog, RenameDialog } from './dialogs.tsx';
import styles from './entities.module.css';

const FACTS_AT_A_TIME = 100;

const ACTIONS = [
  { id: 'alias', label: 'Add alias', title: 'Add an alias to this name…', icon: Plus, keys: 'a' },
  { id: 'rename', label: 'Rename', title: 'Rename…', icon: Pencil, keys: 'e' },
  { id: 'delete', label: 'Delete', title: 'Delete this name…', icon: Trash2, keys: 'backspace' },
] as const;

export function EntityPage({ entityId, onDeleted }: { entityId: number; onDeleted(): void }): ReactElement {
  const memory = useMemory();
  const [limit, setLimit] = useState(FACTS_AT_A_TIME);
  const query = useApi('entities.detail', { ...memory, entityId, limit });
  return (
    <Loaded query={query}>
      {(entity) =>
        entity ? (
          <PageBody>
            <Heading entity={entity} onDeleted={onDeleted} />
            <Section title={plural(entity.facts, 'fact')}>
              {entity.shown.length > 0 ? (
                <Facts facts={entity.shown} />
              ) : (
                <Muted>No current fact is linked to it.</Muted>
              )}
              {entity.facts > limit && limit < LIMITS.batch && (
                <Button onPress={() => setLimit(limit + FACTS_AT_A_TIME)}>
                  Show more ({formatCount(entity.facts - limit)} left)
                </Button>
              )}
            </Section>
          </PageBody>
        ) : (
          <EmptyState icon={AtSign} title="This name is gone">
            It was deleted or joined to another, or its last fact went.
          </EmptyState>
        )
      }
    </Loaded>
  );
}

function Heading({ entity, onDeleted }: { entity: EntityDetail; onDeleted(): void }): ReactElement {
  const isDisabled = useOpenStore().readOnly !== null;
  const [dialog, setDialog] = useState<(typeof ACTIONS)[number]['id'] | null>(null);
  useCommands(
    ACTIONS.map(({ id, title, icon, keys }) => ({
      id: `entities.${id}`,
      title,
      group: 'Names',
      icon,
      keys,
      isDisabled,
      run: () => setDialog(id),
    })),
  );
  const props = { entity, onClose: () => setDialog(null) };
  return (
    <Stack>
      <h2 className={styles.title}>
        <MemoryText text={entity.name} />
      </h2>
      <Aliases entity={entity} />
      {entity.provisional && (
        <Muted>Guessed from the wording of one fact. If it is not a name, delete it.</Muted>
      )}
      <Row>
        {ACTIONS.map(({ id, label, icon, keys }) => (
          <Button key={id} icon={icon} keys={keys} isDisabled={isDisabled} onPress={() => setDialog(id)}>
            {label}
          </Button>
        ))}
      </Row>
      {dialog === 'alias' && <AliasDialog {...props} />}
      {dialog === 'rename' && <RenameDialog {...props} />}
      {dialog === 'delete' && <DeleteDialog {...props} onDeleted={onDeleted} />}
    </Stack>
  );
}

function Facts({ facts }: { facts: EntityFact[] }): ReactElement {
  const { withholds } = useOpenStore();
  return (
    <FramedList label="Its facts">
      {facts.map(({ factId, content, findings, category, trust }) => (
        <li key={factId}>
          <Aria.Button className={styles.fact} onPress={() => showFact(factId)}>
            <MemoryText text={content} findings={findings} lines={3} />
            <span className={styles.line}>
              <span className={styles.about}>
                #{factId} · {categoryName(category)} · trust {trust.toFixed(2)}
              </span>
              <QuarantineBadge findings={findings} withholds={withholds} />
            </span>
          </Aria.Button>
        </li>
      ))}
    </FramedList>
  );
}
