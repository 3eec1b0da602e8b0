import { ChevronRight, CircleCheck, CircleDashed, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { byKind, inState, type Place, type PlaceState, type TracedPlace } from '../../../shared/trace.ts';
import { formatCount, plural, ShowMore } from '../../ui/index.ts';
import { Conversations } from './conversations.tsx';
import styles from './trace.module.css';

type AnyPlace = Place & Pick<TracedPlace, 'titles'>;

const ICONS: Record<PlaceState, LucideIcon> = {
  found: TriangleAlert,
  unchecked: CircleDashed,
  clean: CircleCheck,
};

interface PlacesProps {
  places: AnyPlace[];
  /** The words after the number of those that hold the text. */
  foundLabel: string;
  /** Those that are unfolded at first. */
  open?: PlaceState[];
}

/** Places in three folds: those that hold the text, those unchecked, and those clean. */
export function Places({ places, foundLabel, open = [] }: PlacesProps): ReactNode {
  const labels: Record<PlaceState, string> = { found: foundLabel, unchecked: 'unchecked', clean: 'clean' };
  const folds = (['found', 'unchecked', 'clean'] as const)
    .map((state) => ({ state, within: inState(places, state) }))
    .filter(({ within }) => within.length > 0);
  if (folds.length === 0) return null;
  return (
    <div className={styles.box}>
      {folds.map(({ state, within }) => (
        <Fold key={state} state={state} places={within} label={labels[state]} isOpen={open.includes(state)} />
      ))}
    </div>
  );
}

function Fold(props: {
  state: PlaceState;
  places: AnyPlace[];
  label: string;
  isOpen: boolean;
}): ReactElement {
  const { state, places } = props;
  const Icon = ICONS[state];
  const groups = byKind(places);
  return (
    <Aria.Disclosure defaultExpanded={props.isOpen} className={styles.fold}>
      {({ isExpanded }) => (
        <>
          <Aria.Button slot="trigger" className={styles.summary} data-state={state}>
            <Icon aria-hidden />
            <strong>
              {plural(places.length, 'place')} {props.label}
            </strong>
            <span>{!isExpanded && groups.map(({ title }) => title).join(', ')}</span>
            <ChevronRight aria-hidden />
          </Aria.Button>
          <Aria.DisclosurePanel aria-label={`Places ${props.label}`}>
            {isExpanded &&
              groups.map(({ kind, title, places }) => (
                <div key={kind} className={styles.kind}>
                  <h4>
                    {title} {places.length > 1 && <span>{formatCount(places.length)}</span>}
                  </h4>
                  <ShowMore items={places}>{(shown) => <Files places={shown} />}</ShowMore>
                </div>
              ))}
          </Aria.DisclosurePanel>
        </>
      )}
    </Aria.Disclosure>
  );
}

/** Advice that neighbours share is given once, after the last of them. */
function Files({ places }: { places: AnyPlace[] }): ReactElement {
  return (
    <ul className={styles.files}>
      {places.map((place, at) => (
        <li key={`${place.path}:${place.name}`}>
          <code title={place.path}>{place.name}</code>
          {place.note && (place.command || place.note !== places[at + 1]?.note) && <p>{place.note}</p>}
          {place.command && !place.erasable && <Conversations {...place} command={place.command} />}
        </li>
      ))}
    </ul>
  );
}
