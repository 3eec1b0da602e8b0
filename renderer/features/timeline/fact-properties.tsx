import { ThumbsDown, ThumbsUp } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Version } from '../../../shared/facts.ts';
import { maskName } from '../../../shared/findings.ts';
import type { FactDetail } from '../../../shared/listing.ts';
import { parseTags, splitList } from '../../../shared/tags.ts';
import { FactLink, goTo, runCommand, useOpenStore } from '../../app/index.ts';
import { Badge, Button, categoryName, IconButton, MemoryText, Muted, plural } from '../../ui/index.ts';
import styles from './fact-panel.module.css';

function Property({
  name,
  children,
}: {
  name: string;
  children: ReactNode[] | ReactElement | string;
}): ReactNode {
  if (Array.isArray(children) && !children.some(Boolean)) return null;
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

const chips = (words: string[]): ReactElement[] =>
  [...new Set(words)].map((word) => (
    <Badge key={word}>
      <MemoryText text={word} lines={1} />
    </Badge>
  ));

const factLinks = (factIds: number[]): ReactElement[] =>
  factIds.map((factId) => <FactLink key={factId} factId={factId} />);

export function FactProperties({ detail, head }: { detail: FactDetail; head: Version }): ReactElement {
  const { readOnly } = useOpenStore();
  const { fact, confirmations } = detail;
  const { tags, keywords } = parseTags(head.tags);
  // A count of zero may only mean that the provider keeps none, so it is not shown.
  const uses = [
    fact?.retrievalCount && `recalled ${plural(fact.retrievalCount, 'time')}`,
    fact?.helpfulCount && `helpful ${plural(fact.helpfulCount, 'time')}`,
    confirmations && `confirmed ${plural(confirmations, 'time')}`,
  ]
    .filter(Boolean)
    .join(', ');
  const rate = { size: 'small', isDisabled: readOnly !== null } as const;
  return (
    <dl className={styles.properties}>
      <Property name="Category">{categoryName(head.category)}</Property>
      {fact && (
        <Property name="Trust">
          {fact.trust.toFixed(2)}
          <span className={styles.rating}>
            <IconButton
              {...rate}
              icon={ThumbsUp}
              label="Helpful"
              keys="+"
              onPress={() => runCommand('fact.helpful')}
            />
            <IconButton
              {...rate}
              icon={ThumbsDown}
              label="Unhelpful"
              keys="-"
              onPress={() => runCommand('fact.unhelpful')}
            />
          </span>
          {fact.trust < 0.3 && <Muted>Low</Muted>}
        </Property>
      )}
      {uses && <Property name="Use">{uses.charAt(0).toUpperCase() + uses.slice(1)}</Property>}
      <Property name="Tags">{chips(splitList(tags))}</Property>
      <Property name="Keywords">{chips(keywords)}</Property>
      <Property name="Names">
        {detail.entities.map(({ entityId, name }) => (
          <Button
            key={entityId}
            variant="link"
            className={styles.name}
            onPress={() => goTo('entities', { entityId })}
          >
            <MemoryText text={maskName(name, detail.versions)} lines={1} />
          </Button>
        ))}
      </Property>
      <Property name="Merged into">{factLinks(detail.mergedInto ? [detail.mergedInto] : [])}</Property>
      <Property name="Copies">{factLinks(detail.mergedFrom)}</Property>
    </dl>
  );
}
