import type { ForgetReceipt } from '../../../shared/contract/forget.ts';
import { inState, type Place } from '../../../shared/trace.ts';
import { fileName, plural } from '../../ui/format.ts';

/** The forget that a receipt follows. */
export interface Forgotten {
  store: string;
  receipt: ForgetReceipt;
}

interface Verdict {
  tone: 'success' | 'warning';
  title: string;
  text: string;
}

const warning = (title: string, text: string): Verdict => ({ tone: 'warning', title, text });

/** The forgotten facts' own file, as the forget itself found it. */
function ownPlace({ store, receipt }: Forgotten, name = fileName(store)): Place {
  const { scrub } = receipt;
  const files = receipt.files.filter(({ path }) => path.startsWith(store));
  const place = { path: store, name, kind: 'store' } as const;
  if (scrub === 'pending')
    return { ...place, state: 'found', note: 'It goes once the other program stops reading.' };
  const worst =
    files.find(({ state }) => state === 'found') ?? files.find(({ state }) => state === 'unchecked');
  return { ...place, state: worst?.state ?? 'clean', note: worst?.note };
}

/**
 * The forget's own check also looks for single words in the search index. So what it saw left behind
 * stands, although a trace for the whole text finds the file clean, until the user checks again.
 */
export function receiptPlaces(
  traced: Place[] | undefined,
  forgotten: Forgotten | undefined,
  isRecheck: boolean,
): Place[] {
  if (!forgotten) return traced ?? [];
  const { files, factIds } = forgotten.receipt;
  const ofDocuments = files
    .filter(({ path }) => !path.startsWith(forgotten.store))
    .map(
      (file): Place => ({
        ...file,
        name: fileName(file.path),
        kind: file.path.endsWith('.md') ? 'notes' : file.path.endsWith('.lance') ? 'service' : 'skill',
      }),
    );
  if (factIds.length === 0 && ofDocuments.length > 0) return traced ?? ofDocuments;
  if (!traced) return [ownPlace(forgotten), ...ofDocuments];
  const { scrub, stillIn } = forgotten.receipt;
  const leftBehind = scrub === 'pending' || (ownPlace(forgotten).state === 'found' && stillIn.length === 0);
  if (isRecheck || !leftBehind) return traced;
  return traced.map((place) => (place.path === forgotten.store ? ownPlace(forgotten, place.name) : place));
}

function ownVerdict(own: Pick<Place, 'state'> | undefined, { scrub }: ForgetReceipt): Verdict | undefined {
  if (own?.state === 'clean') return undefined;
  if (scrub === 'pending') {
    return warning(
      'Scrub pending.',
      'The agent can no longer recall it, but another program is reading the file, so the text may still be in its bytes. Palimpsest retries until it is erased.',
    );
  }
  return own?.state === 'found'
    ? warning(
        'The words are still in the file.',
        'What was chosen is erased, but something else there has them too.',
      )
    : warning('Erased, but not verified.', 'The file could not be checked afterwards.');
}

function everywhereVerdict(places: Place[], searched: boolean): Verdict {
  const [found, unchecked] = [inState(places, 'found').length, inState(places, 'unchecked').length];
  if (!searched)
    return warning('Other places are unchecked.', 'Notes, conversations and backups may hold copies.');
  if (found > 0) return warning(`The text remains in ${plural(found, 'place')}.`, 'Below is what to do.');
  if (unchecked > 0)
    return warning(`${plural(unchecked, 'place')} could not be checked.`, 'All the others are clean.');
  return {
    tone: 'success',
    title: 'These wordings were found nowhere.',
    text: 'Every place was read again afterwards, search indexes included.',
  };
}

/** It says "gone" only of a file that was read and found clean, and is a success only if every place was. */
export function receiptVerdict(
  places: Place[],
  forgotten: Forgotten | undefined,
  searched: boolean,
): Verdict {
  const everywhere = everywhereVerdict(places, searched);
  if (!forgotten) return everywhere;
  const { files, factIds, refs } = forgotten.receipt;
  const isGone = files.every(({ state }) => state === 'clean');
  const own =
    factIds.length === 0 && refs.length > 0
      ? { state: isGone ? ('clean' as const) : ('found' as const) }
      : places.find(({ path }) => path === forgotten.store);
  return (
    ownVerdict(own, forgotten.receipt) ?? { ...everywhere, title: `Gone from the file. ${everywhere.title}` }
  );
}
