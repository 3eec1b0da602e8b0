import { countByKindInWords } from '../../shared/entries.ts';
import { Failure } from '../../shared/failure.ts';
import { maskSecrets } from '../../shared/findings.ts';
import { ENTRY_ACTIONS, type Findings, isSure, type Subject, WHY_HEADINGS } from '../../shared/subject.ts';
import type { ShownText } from '../../shared/trace.ts';
import { confirmErasing } from './confirm-erasing.ts';
import type { Cli } from './context.ts';
import { erasePreview, shown } from './erase-preview.ts';
import { textOrStdin } from './stdin.ts';
import { printReceipt } from './trace.ts';

export interface SubjectOptions {
  author?: string;
  session?: string;
  alias?: string[];
  except?: string[];
  sameTurns?: boolean;
  suggest?: boolean;
  take?: string[];
  keep?: string[];
  out?: string;
  revealSecrets?: boolean;
  wholeTurns?: boolean;
  yes?: boolean;
}

type Listing = Subject & { ids: string[] };

async function list(cli: Cli, name: string | undefined, options: SubjectOptions): Promise<Listing> {
  const { author, session: chat, alias: also, except, take = [], keep = [] } = options;
  const asked = { name: name && (await textOrStdin(name)), author, chat, also, except };
  const found = await cli.call('subject.find', { ...(await cli.named(true)), ...asked });
  for (const problem of found.problems) cli.warn(problem);
  const close = options.suggest ? await cli.call('subject.suggest', { token: found.token }) : undefined;
  const [entries, turns] = [
    [...found.entries, ...(close?.entries ?? [])],
    [...found.turns, ...(close?.turns ?? [])],
  ];
  const all = [...entries, ...turns];
  if ([...take, ...keep].some((id) => !all.some((one) => one.id === id)))
    throw new Failure(
      'not_found',
      '--take and --keep need an id from this list. See it with "subject show".',
    );
  const ids = all
    .filter((one) => isSure(one) || take.includes(one.id) || (one.why === 'turn' && options.sameTurns))
    .flatMap(({ id }) => (keep.includes(id) ? [] : id));
  return { ...found, entries, turns, ids };
}

function findingLines({ entries, turns }: Findings, ids: string[]): string[] {
  const taken = new Set(ids);
  const tick = (id: string): string => `  [${taken.has(id) ? 'x' : ' '}] ${id}`;
  const line = (label: string, text: ShownText | null): string[] =>
    text?.text ? [`        ${label}${shown(text)}`] : [];
  return Object.entries(WHY_HEADINGS).flatMap(([why, heading]) => {
    const lines = [
      ...entries
        .filter((one) => one.why === why)
        .flatMap(({ id, action, now, past }) => [
          `${tick(id)}  ${ENTRY_ACTIONS[action]}`,
          ...line('', now),
          ...past.flatMap((text) => line('earlier: ', text)),
        ]),
      ...turns
        .filter((one) => one.why === why)
        .flatMap(({ id, chatId, user, answer }) => [
          `${tick(id)}  in chat ${chatId}`,
          ...line('', user),
          ...line('answer: ', answer),
        ]),
    ];
    return lines.length > 0 ? [`${heading}:`, ...lines] : [];
  });
}

function listingLines(listing: Listing): string[] {
  const { names, maybe, ids } = listing;
  const found = findingLines(listing, ids);
  return [
    ...(names.length > 0 ? [`Sought as: ${names.join(', ')}`] : []),
    ...(maybe.length > 0 ? [`Not sought, unless you add it with --alias: ${maybe.join(', ')}`] : []),
    ...(found.length > 0 ? found : ['No entry or turn was found.']),
  ];
}

function listingJson({ names, maybe, authors, problems, entries, turns, ids }: Listing): object {
  const taken = new Set(ids);
  const masked = ({ text, findings }: ShownText): string => maskSecrets(text, findings);
  return {
    ...{ names, maybe, authors, problems },
    entries: entries.map(({ now, past, ...entry }) => ({
      ...entry,
      taken: taken.has(entry.id),
      content: now && masked(now),
      past: past.map(masked),
    })),
    turns: turns.map(({ id, why, chatId, at, speaker, user, answer }) => ({
      ...{ id, why, taken: taken.has(id), session_id: chatId, at: new Date(at).toJSON(), speaker },
      user: masked(user),
      answer: masked(answer),
    })),
  };
}

export async function show(cli: Cli, name: string | undefined, options: SubjectOptions): Promise<void> {
  const listing = await list(cli, name, options);
  cli.print(listingJson(listing), () => listingLines(listing));
}

export async function save(cli: Cli, name: string | undefined, options: SubjectOptions): Promise<void> {
  const { token, ids } = await list(cli, name, options);
  const { out: path, revealSecrets } = options;
  const format = (path ? /\.json$/i.test(path) : cli.json) ? 'json' : 'text';
  const request = { token, ids, format, revealSecrets } as const;
  if (path === undefined) return void process.stdout.write((await cli.call('subject.export', request)).text);
  const { entries, turns } = await cli.call('subject.save', { ...request, path });
  cli.print(
    { path, entries, turns },
    () => `Wrote ${path}. Entries: ${entries}; turns: ${turns}. Read it before you send it.`,
  );
}

export async function forget(cli: Cli, name: string | undefined, options: SubjectOptions): Promise<void> {
  const listing = await list(cli, name, options);
  const { ids, token: selection } = listing;
  const { wholeTurns, except } = options;
  const { token, places, ticked, words } = await cli.call('subject.trace', {
    token: selection,
    ids,
    wholeTurns,
    except,
  });
  if (!options.yes) {
    const traced =
      words.length > 0
        ? [`Also traced, unless you name it with --except: ${words.map(shown).join(', ')}`]
        : [];
    const copies = erasePreview(places, { ids: ticked, deletions: [] }).filter(
      (line) => !line.includes('--inside-words'),
    );
    await confirmErasing(
      cli,
      [...listingLines(listing), ...traced, ...(ticked.length > 0 ? ['', ...copies] : [])],
      'forget',
    );
  }
  const { refs, turns, copies, watched } = await cli.call('subject.erase', { token, matchIds: ticked });
  const close = options.suggest ? await cli.call('subject.suggest', { token: selection }) : undefined;
  const stillClose = close && [...close.entries, ...close.turns].map(({ id }) => id);
  printReceipt(
    cli,
    await cli.call('trace.receipt', { token }),
    copies,
    { refs, turns, watched, still_close: stillClose },
    [
      `Forgot ${countByKindInWords(refs)}. Turns emptied: ${turns}. Names and secrets now watched for: ${watched}.`,
      ...(stillClose?.length ? [`Still closest in meaning: ${stillClose.join(', ')}`] : []),
    ],
  );
}
