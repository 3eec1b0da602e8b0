// A subject's data, to hand to the person who asked for it. It is to hold nobody else's.

import { Failure } from '../../../shared/failure.ts';
import { maskSecrets } from '../../../shared/findings.ts';
import type { SubjectExport } from '../../../shared/subject.ts';
import type { Work } from '../../platform/jobs.ts';
import { screen } from '../../safety/screen.ts';
import { extractNames } from '../../sources/facts/store/index.ts';
import type { Engine } from '../engine.ts';
import { claimsOf, excerpted, Names, textsAt } from './claims.ts';
import { partsOf } from './entries.ts';
import { type Chosen, choose, type Selection, selectionOf } from './selection.ts';
import { eachCurrent } from './stores.ts';
import type { FoundTurn } from './turns.ts';
import { hasName } from './who.ts';

const OTHER_NAME = '[another name]';
const LEFT_OUT = '[left out]';
const NOTICE = `This is what the assistant keeps about you. What concerns other people is left out, or marked ${OTHER_NAME} or ${LEFT_OUT}.`;

export interface ExportRequest {
  token: string;
  ids: string[];
  format: 'text' | 'json';
  revealSecrets?: boolean | undefined;
}

interface SubjectData {
  format: 'palimpsest-subject';
  version: 1;
  exported_at: string;
  notice: string;
  names: string[];
  accounts: string[];
  entries: { kind: string; versions: { text: string; current: boolean; day: string | null }[] }[];
  chats: { platform: string | null; messages: { at: string; from: keyof typeof SPEAKERS; text: string }[] }[];
}

const SPEAKERS = { you: 'You', assistant: 'The assistant', other: 'Someone else, about you' };

function requireOnePerson({ who }: Selection, { turns }: Chosen): void {
  const speakers = new Set(
    turns.flatMap(({ why, speaker }) => (why === 'theirs' && speaker ? speaker.name : [])),
  );
  const platforms = new Set(who.authors.map(({ id }) => id.split(':')[0]));
  if ((who.chat && speakers.size > 1) || platforms.size < who.authors.length)
    throw new Failure('ambiguous', 'This is the data of several people. Pick one author, and export that.');
}

/** The other accounts' names, and every name that an entry about something else has. */
async function othersOf(
  engine: Engine,
  selection: Selection,
  chosen: Chosen,
  work: Work,
): Promise<{ names: Names; claims: Names }> {
  const { who, names, asked, turns } = selection;
  const theirs = new Map(chosen.entries.map((entry) => [entry.now, entry]));
  const own = new Set([...chosen.entries.flatMap(({ shares }) => shares.flatMap(partsOf))]);
  const isOwnSpeaker = (name: string): boolean =>
    turns.some(({ why, speaker }) => why === 'theirs' && speaker?.name === name);
  const people = [
    ...who.others.filter(hasName).map(({ name }) => name),
    ...new Set(turns.flatMap(({ speaker }) => speaker?.name ?? [])),
  ];
  const found = new Set(people.filter((name) => !isOwnSpeaker(name)));
  // A person is often called by a part of their name.
  for (const part of [...found].flatMap((name) => name.split(/\s+/))) if (part.length > 2) found.add(part);
  const said = chosen.turns.map(({ answer }) => answer).join('\n');
  const echoed: string[] = [];
  function look(content: string): void {
    if (theirs.get(content)?.action === 'forget' && own.has(content)) return;
    for (const claim of textsAt(content, claimsOf(content, names.in(content)))) {
      if (names.areIn(claim) || own.has(claim)) continue;
      for (const name of extractNames(claim).names) found.add(name);
      if (claim.includes(' ') && said.includes(claim.slice(1, -1))) echoed.push(claim);
    }
  }
  await eachCurrent(engine, asked, look, work);
  const ownWords = new Names(who.names.flatMap((name) => [name, ...name.split(/\s+/)]));
  const isTheirs = (name: string): boolean =>
    ownWords.in(name).some(({ start, end }) => end - start === name.length);
  return { names: new Names([...found].filter((name) => !isTheirs(name))), claims: new Names(echoed) };
}

async function gather(engine: Engine, request: ExportRequest, work: Work): Promise<SubjectData> {
  const selection = selectionOf(engine, request.token);
  const { who, names } = selection;
  const chosen = choose(selection, request.ids);
  requireOnePerson(selection, chosen);
  const others = await othersOf(engine, selection, chosen, work);
  const masked = (text: string): string => (request.revealSecrets ? text : maskSecrets(text, screen(text)));
  const unnamed = (text: string): string =>
    others.names
      .in(text)
      .reduceRight((rest, { start, end }) => rest.slice(0, start) + OTHER_NAME + rest.slice(end), text);
  const isOthers = (claim: string): boolean =>
    others.claims.areIn(claim) || (others.names.areIn(claim) && !names.areIn(claim));
  const withoutOthers = (text: string): string =>
    claimsOf(text, [...names.in(text), ...others.names.in(text)])
      .filter(({ start, end }) => isOthers(text.slice(start, end)))
      .reduceRight((rest, { start, end }) => rest.slice(0, start) + LEFT_OUT + rest.slice(end), text);

  function messagesOf({ why, at, user, answer }: FoundTurn): SubjectData['chats'][number]['messages'] {
    const about = (text: string): string =>
      why === 'names' ? excerpted(text, names.claimsIn(text)) : withoutOthers(text);
    const sides = [
      why === 'theirs'
        ? ({ from: 'you', text: masked(user) } as const)
        : ({ from: 'other', text: unnamed(masked(about(user))) } as const),
      { from: 'assistant', text: unnamed(masked(about(answer))) } as const,
    ];
    return sides.filter(({ text }) => text).map((side) => ({ at: new Date(at).toISOString(), ...side }));
  }
  const chats = new Map<string, SubjectData['chats'][number]>();
  for (const turn of [...chosen.turns].sort((a, b) => a.at - b.at || a.id - b.id)) {
    const chat = chats.get(turn.chat.id) ?? { platform: turn.chat.platform, messages: [] };
    chats.set(turn.chat.id, chat);
    chat.messages.push(...messagesOf(turn));
  }
  return {
    format: 'palimpsest-subject',
    version: 1,
    exported_at: new Date().toISOString(),
    notice: NOTICE,
    names: who.names,
    accounts: who.authors.map(({ id }) => id),
    entries: chosen.entries.map(({ kind, shares }) => ({
      kind,
      versions: shares.map((share) => ({
        text: unnamed(masked(excerpted(share.content, share.spans, kind === 'skill' ? '\n' : undefined))),
        current: share.isCurrent,
        day: share.day,
      })),
    })),
    chats: [...chats.values()],
  };
}

/** Every line of a text is indented, so that none can pass for a heading or for another speaker's. */
const quoted = (text: string): string[] =>
  text.split(/\r\n|[\n\r\u2028\u2029]/).map((line) => `    ${line.replace(/[^\P{Cc}\t]/gu, '\ufffd')}`);

function asText({
  format,
  version,
  exported_at,
  notice,
  names,
  accounts,
  entries,
  chats,
}: SubjectData): string {
  const moment = (at: string): string => `${at.slice(0, 10)} ${at.slice(11, 16)} UTC`;
  const lines = [
    `Your data, as of ${moment(exported_at)}`,
    `Format: ${format}, version ${version}`,
    '',
    notice,
    ...(names.length + accounts.length > 0
      ? ['', 'NAMES AND ACCOUNTS', '', ...[...names, ...accounts].flatMap(quoted)]
      : []),
    '',
    `WHAT IS REMEMBERED (${entries.length})`,
    ...entries.flatMap(({ kind, versions }) => [
      '',
      ...versions.flatMap(({ text, current, day }) => [
        `A ${kind}, ${current ? 'as it is now' : 'as it was'}${day ? `, from ${day}` : ''}:`,
        ...quoted(text),
      ]),
    ]),
    ...chats.flatMap(({ platform, messages }, at) => [
      '',
      `CHAT ${at + 1} OF ${chats.length}${platform ? ` (${platform.replace(/\s/g, ' ')})` : ''}`,
      ...messages.flatMap(({ at: said, from, text }) => [
        '',
        `${SPEAKERS[from]}, ${moment(said)}:`,
        ...quoted(text),
      ]),
    ]),
  ];
  return `${lines.join('\n')}\n`;
}

export async function exportSubject(
  engine: Engine,
  request: ExportRequest,
  work: Work,
): Promise<SubjectExport> {
  const data = await gather(engine, request, work);
  return {
    entries: data.entries.length,
    turns: new Set(request.ids).size - data.entries.length,
    text: request.format === 'json' ? `${JSON.stringify(data, null, 2)}\n` : asText(data),
  };
}
