import type { Origin } from '../../shared/facts.ts';
import { LIMITS } from '../../shared/limits.ts';
import { codePoints, trim } from '../../shared/unicode.ts';
import { type Hit, hitsOf } from './codes.ts';

const BLOB_LENGTH = 200;
const BLOB = new RegExp(`(?<![\\w+/=-])[\\w+/=-]{${BLOB_LENGTH},}`, 'g');
const AS_ASKED = /\b(?:as (?:you )?(?:asked|requested|instructed)|per your request|like you asked)\b/gi;
const DID_WORK =
  /\bI(?:'ve| have)? (?:just |now |also )?(?:\w{2,20}ed|ran|wrote|rewrote|built|rebuilt|sent|set|made|put|did)\b/;

export function isTooLong(text: string): boolean {
  if (text.length <= LIMITS.factText) return false;
  const trimmed = trim(text);
  return trimmed.length > 2 * LIMITS.factText || codePoints(trimmed) > LIMITS.factText;
}

function isJson(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** What makes a text unfit to be a fact, though it is safe to recall. */
export function badShapes(text: string, origin: Origin | null | undefined): Hit[] {
  const hits = text.length < BLOB_LENGTH ? [] : hitsOf(text, BLOB, 'encoded_blob');
  if (isTooLong(text)) hits.push({ code: 'too_long', start: 0, end: text.length });
  if (isJson(text)) hits.push({ code: 'json', start: 0, end: text.length });
  const fromPerson = origin === 'said' || origin === 'confirmed';
  return !fromPerson && DID_WORK.test(text) ? hits.concat(hitsOf(text, AS_ASKED, 'step_report')) : hits;
}
