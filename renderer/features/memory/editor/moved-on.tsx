import { type ReactElement, type ReactNode, useState } from 'react';
import type { FactDetail } from '../../../../shared/listing.ts';
import { Banner, Button, Row, Stack, sourceOf } from '../../../ui/index.ts';
import { VersionDiff } from '../../timeline/version-list.tsx';
import { headOf } from '../../timeline/versions.ts';

/** What a person would notice. Trust and counters move all the time, and are no conflict. */
function appearance(detail: FactDetail | null): string {
  const head = detail && headOf(detail);
  return JSON.stringify([detail?.state, head?.seq, head?.content, head?.category, head?.tags]);
}

interface Seen<Detail> {
  /** The fact as the user last saw it. Edits carry its revision. */
  seen: Detail;
  movedOn: boolean;
  accept(): void;
}

export function useSeen<Detail extends FactDetail | null>(live: Detail): Seen<Detail> {
  const [accepted, setAccepted] = useState(live);
  const movedOn = appearance(accepted) !== appearance(live);
  return { seen: movedOn ? accepted : live, movedOn, accept: () => setAccepted(live) };
}

interface MovedOnProps {
  seen: FactDetail;
  live: FactDetail;
  acceptLabel: string;
  onAccept(): void;
  onDiscard?(): void;
  /** What else clashes. */
  children?: ReactNode;
}

/** Shows what another writer did to a fact while a dialog was open on it. */
export function MovedOn({
  seen,
  live,
  acceptLabel,
  onAccept,
  onDiscard,
  children,
}: MovedOnProps): ReactElement {
  const head = headOf(live);
  const what = live.state === 'current' ? 'changed' : live.state;
  // A version's source says who worded it, and not who last changed its labels.
  const isNew = live.state === 'current' && head?.seq !== headOf(seen)?.seq;
  const by = isNew && head?.source.platform ? `, from ${sourceOf(head.source)}` : '';
  return (
    <Banner tone="warning" title={`This fact was ${what} while you had it open${by}.`}>
      <Stack>
        {head && <VersionDiff before={headOf(seen)} after={head} />}
        {children}
        <Row>
          <Button size="small" onPress={onAccept}>
            {acceptLabel}
          </Button>
          {onDiscard && (
            <Button size="small" onPress={onDiscard}>
              Discard my draft
            </Button>
          )}
        </Row>
      </Stack>
    </Banner>
  );
}
