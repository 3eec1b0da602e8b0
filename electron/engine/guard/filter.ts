// Goes through one request, and says what to put where.

import { plainWords } from '../../text/fingerprints.ts';
import { findPhrase } from '../../text/phrase.ts';
import { type Cut, FORGOTTEN, throughEscapes } from './forgotten.ts';
import type { Path, Piece } from './formats.ts';
import { type Judging, OUTDATED } from './judging.ts';
import type { OwnBlock } from './own-block.ts';
import type { Present } from './present.ts';
import { filterPrompt } from './prompt.ts';
import { filterMessage, filterOwnMessage } from './recalled.ts';
import { filterCall, filterResult } from './tools.ts';

export type RequestEdit = [Path, unknown];

/** A shorter wording turns up in an answer by chance. */
const FEWEST_ECHOED_WORDS = 3;

function resultOf(pieces: Piece[], callAt: number): string | undefined {
  for (let at = callAt + 1; at < pieces.length; at++)
    if (pieces[at]?.role === 'result' && pieces[at]?.callId === pieces[callAt]?.callId)
      return pieces[at]?.text;
  return undefined;
}

function filterPiece(pieces: Piece[], at: number, judging: Judging, own: OwnBlock | undefined): string {
  const piece = pieces[at] as Piece;
  const { role, text } = piece;
  switch (role) {
    case 'system':
      return filterPrompt(text, judging);
    case 'user':
      return own ? filterOwnMessage(text, own, judging) : filterMessage(text, judging);
    case 'assistant':
      return judging.cut(text);
    case 'call':
      return filterCall(piece, resultOf(pieces, at), judging);
    case 'result':
      return filterResult(piece, judging);
    case 'sealed':
      // The provider refuses a turn whose own reasoning is missing.
      return judging.isEarlier && throughEscapes(judging.cut)(text) !== text ? FORGOTTEN : text;
  }
}

/** The agent's own answers would go on telling it the old wording. What a person said stays as they said it. */
function withoutEchoes(outdated: Set<string>): Cut {
  const sought = [...outdated]
    .filter((wording) => plainWords(wording).length >= FEWEST_ECHOED_WORDS)
    .map((wording) => ({ wording, sign: wording.toLowerCase().replace(/[\s.!?。]+$/, '') }));
  return (answer) => {
    const lower = sought.length > 0 ? answer.toLowerCase() : '';
    return sought
      .filter(({ sign }) => lower.includes(sign))
      .reduce(
        (text, { wording }) =>
          findPhrase(text, wording).reduceRight(
            (cut, { start, end }) => cut.slice(0, start) + OUTDATED + cut.slice(end),
            text,
          ),
        answer,
      );
  };
}

/** Empty when there is nothing to change. `own` has our recall for the messages at its positions. */
export function editsFor(
  pieces: Piece[],
  present: Present,
  cutAt: (position: number) => Cut,
  own: Map<number, OwnBlock>,
): RequestEdit[] {
  const turnStart = pieces.map(({ role }) => role).lastIndexOf('user');
  const outdated = new Set<string>();
  const texts = pieces.map((_, at) =>
    filterPiece(pieces, at, { present, outdated, cut: cutAt(at), isEarlier: at < turnStart }, own.get(at)),
  );
  const unecho = withoutEchoes(outdated);
  return pieces.flatMap(({ path, role, text, encode }, at): RequestEdit[] => {
    const filtered =
      role === 'assistant' && at < turnStart ? unecho(texts[at] as string) : (texts[at] as string);
    return filtered === text ? [] : [[path, encode ? encode(filtered) : filtered]];
  });
}
