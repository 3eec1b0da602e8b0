// The facts that the person keeps saying, and that the notes lack.

import { type Proposal, SAYINGS_SHOWN } from '../../../shared/consolidation.ts';
import { factRef, seenAt } from '../../../shared/entries.ts';
import type { Provenance } from '../../../shared/facts.ts';
import { splitTag } from '../../../shared/notes.ts';
import type { ReviewItem } from '../../../shared/review.ts';
import { isGroupChat } from '../../hermes/chats/speakers.ts';
import type { Candidate } from '../../hermes/dreaming/night.ts';
import { NoteReach } from '../../hermes/reach.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { saidIn } from '../../sources/notes/dreams.ts';
import { fileOf, isEphemeral } from '../../sources/notes/ephemeral-notes.ts';
import { withSecrets } from '../chats/summary.ts';
import { type ReviewIndex, reviewIndexOf } from '../review/review-index.ts';
import { currentRow } from '../rows.ts';
import type { Hearing, Judged } from './hearing.ts';
import { canLast } from './lasting.ts';
import type { Message } from './message-index.ts';
import { repeatsOf, summarise, wordingsOf } from './said-again.ts';
import { type Probe, probeToRestate, statementsOf } from './statements.ts';
import { proposalItem, roomChange, type Survey, stillSays, WINDOW_MS } from './survey.ts';

const [LEAST_DAYS, LEAST_TIMES] = [2, 3];
/** The notes have room for few. Others move up as these are decided. */
const MOST_PROPOSED = 10;
/** With these two, a look costs no more than the facts plus the messages, however alike they all are. */
const MOST_TRIED_OF_TERM = 200;
const MOST_READ = 300;

const isCorroborated = (hearing: Hearing, messages: Message[]): boolean =>
  messages.length >= LEAST_TIMES || hearing.countDays(messages) >= LEAST_DAYS;

/** The places in one index of the messages that may say a fact, up to `seen`. */
interface Leads {
  probes: Probe[];
  of: Message[];
  seen: number;
  places: number[];
  /** The recent messages that were read and did not bear it out. Only others can change that. */
  inVain?: string;
  /** Kept only while it is proposed, as it is then read again at each look. */
  judged?: Judged;
}

interface Likely {
  id: number;
  leads: Leads;
  count: number;
  /** Differs when its recent leads do. */
  messages: string;
}

const leadsByFact = new WeakMap<object, Leads>();

function leadsOf({ index }: Hearing, reviewed: ReviewIndex, id: number): Leads {
  const fact = reviewed.tokenOf(id);
  const known = leadsByFact.get(fact);
  const probes = known?.probes ?? statementsOf(reviewed.textOf(id) ?? '').map(probeToRestate);
  const leads = known?.of === index.messages ? known : { probes, of: index.messages, seen: 0, places: [] };
  if (leads.seen < index.messages.length) {
    const found = probes.flatMap((probe) => index.find(probe, leads.seen, MOST_TRIED_OF_TERM));
    leads.places = [...leads.places, ...found].sort((a, b) => a - b).slice(-MOST_TRIED_OF_TERM);
    leads.seen = index.messages.length;
  }
  leadsByFact.set(fact, leads);
  return leads;
}

/** The facts that may be corroborated, by id, the likeliest first. */
async function shortlist(
  { memory, hearing, work }: Survey,
  isRecent: (message: Message) => boolean,
): Promise<Map<number, Likely>> {
  if (!hearing || hearing.messages().filter(isRecent).length < LEAST_DAYS) return new Map();
  const pause = yieldEvery(work?.signal);
  const found: Likely[] = [];
  const reviewed = await reviewIndexOf(memory, work);
  for (const id of reviewed.ids()) {
    const leads = id > 0 ? leadsOf(hearing, reviewed, id) : undefined;
    const recent =
      leads && leads.places.length >= LEAST_DAYS ? hearing.messages(leads.places).filter(isRecent) : [];
    if (leads && recent.length >= LEAST_DAYS)
      found.push({
        id,
        leads,
        count: recent.length,
        messages: `${recent.length} ${recent.at(-1)?.id}`,
      });
    const paused = pause();
    if (paused) await paused;
  }
  return new Map(found.sort((a, b) => b.count - a.count || a.id - b.id).map((one) => [one.id, one]));
}

/** A note is sent in every chat, so it must not tell what a group said, or one of several people in private. */
function isAnotherChats({ settings, hearing }: Survey, source: Provenance): boolean {
  if (isGroupChat(source.chatType, source.chatId)) return !settings.trust.chats.includes(source.chatId ?? '');
  return Boolean(
    source.userId &&
      hearing?.speakers.some(
        ({ identity: { platform, user } }) => platform === source.platform && user && user !== source.userId,
      ),
  );
}

export const groundsOf = ({ why, evidence }: Candidate): NonNullable<Proposal['dream']> => ({
  why,
  quotes: evidence.slice(0, SAYINGS_SHOWN).map(({ day, text }) => ({ day, ...withSecrets(text) })),
});

export async function findPromotions(survey: Survey): Promise<ReviewItem[]> {
  const { memory, profile, hearing, night, notes } = survey;
  // Where each chat has a store, its facts are that chat's own.
  if (!memory.hasFacts || profile.settings.scope !== 'profile' || memory.path !== profile.settings.dbPath)
    return [];
  const since = memory.now.getTime() - WINDOW_MS;
  const isRecent = ({ at }: Message): boolean => at > since;
  const dreamt = new Map(
    night.promotions.filter((one) => stillSays(memory, one)).map((one) => [one.fact_id, one]),
  );
  const likely = await shortlist(survey, isRecent);
  const reach = new NoteReach(profile);
  const said = [saidIn(notes.map(({ content }) => content))];
  const pause = yieldEvery(survey.work?.signal);
  const items: ReviewItem[] = [];
  let read = 0;
  let history: Promise<unknown> | undefined;
  for (const factId of new Set([...dreamt.keys(), ...likely.keys()])) {
    await pause();
    const dream = dreamt.get(factId);
    if (!dream && (items.length >= MOST_PROPOSED || read >= MOST_READ)) break;
    const { leads, messages } = likely.get(factId) ?? {};
    if (!dream && leads?.inVain === messages) {
      read++;
      continue;
    }
    const row = currentRow(memory, factRef(factId));
    if (row?.kind !== 'fact' || survey.inQuestion.has(row.ref) || survey.mirrors.has(factId)) continue;
    const { content, ref } = row;
    const [file, facts] = [fileOf(row.category), [seenAt(ref, row.seq)]];
    const isNote = isEphemeral(row) || splitTag(content).tier !== null || row.source.via === 'mirror';
    if (isNote || row.trust < memory.settings.minTrust || said.some((has) => has(content))) continue;
    if (survey.dismissed('proposal', facts, 'promote') || night.rejections(content)) continue;
    if (!canLast(row) || isAnotherChats(survey, row.source) || reach.of(file, content)) continue;
    history ??= memory.loadHistory();
    await history;
    read++;
    const judged: Judged = leads?.judged ?? new Map();
    const repeats = hearing ? repeatsOf(hearing, wordingsOf(memory, ref), judged) : [];
    const isOurs = hearing !== undefined && isCorroborated(hearing, repeats.filter(isRecent));
    if (leads) Object.assign(leads, isOurs ? { judged } : { inVain: messages, judged: undefined });
    if (!isOurs && !dream) continue;
    said.push(saidIn([content]));
    items.push(
      proposalItem(facts, {
        action: 'promote',
        by: [...(isOurs ? ['palimpsest' as const] : []), ...(dream ? ['dreaming' as const] : [])],
        room: roomChange(survey, file, (entries) => [...entries, content]),
        said: hearing && summarise(hearing, repeats, SAYINGS_SHOWN),
        dream: dream && groundsOf(dream),
      }),
    );
  }
  return items;
}
