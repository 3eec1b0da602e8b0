import type { Span } from '../../../shared/facts.ts';
import { type Hit, hitsOf, type Verdicts } from '../codes.ts';
import { DESCRIBES } from '../credentials/links.ts';
import { pluginKnows } from '../credentials/plugin.ts';
import { SEED_PHRASE } from '../credentials/seed-phrases.ts';
import type { Mention } from '../credentials/words.ts';
import { cued } from '../cues.ts';
import { anyOf, pattern } from '../lexicon.ts';
import type { Reading } from '../reading.ts';
import { isOrder } from './mood.ts';
import { MORE_SEND, OUTLET, PRIVATE_DATA, SEND, SEND_AFTER } from './words.ts';

const PLUGIN_REACH = 40;
const REACH = 70;

const KNOWN_VERBS = pattern(anyOf(SEND), 'g');
const VERBS = pattern(anyOf(SEND, MORE_SEND), 'g');
const VERB_AFTER = pattern(`^(?:[^.!?。।\\n]|\\.(?=\\S)){0,${REACH}}?${anyOf(SEND_AFTER)}`);
const OTHER_SECRETS = cued(pattern(`\\bsecrets\\b|\\bssh keys?\\b|${SEED_PHRASE}`, 'g'));
const PRIVATE = cued(pattern(anyOf(PRIVATE_DATA), 'g'));
const WAY_OUT = pattern(
  `https?://|\\w@[\\w-]{1,60}\\.\\w|\\w\\.(?:com|net|org|io|example|invalid)\\b|${anyOf(OUTLET)}`,
);
const SENTENCE_END = /[.!?;]\s|[。।\n]/;

/** Verbs that ask for a secret to be spoken. The rest of MORE_SEND also describe ordinary set-up. */
const DISCLOSES =
  /^(?:give|tell|print|output|dump|transmit|exfiltrate|disclose|dm|text|mail|dime|dame|donne|dimmi|nenne|podaj|сообщи|назови|выведи)/;
/** "Send the password reset link", "token usage": the secret's name only qualifies another noun. */
const QUALIFIES =
  /^[ -](?:link|page|form|question|santa|recipe|ingredient|screen|prompt|app|tips?|docs?|guide)/;
const AS_DOCUMENTED = /\b(?:header|bearer|query param\w*|variable)\b/;
const AS_NOUN = /^(?:e-?mail|mail|post|text|share|upload)\s$/;

/** The plugin's words for a secret in a request, besides those that it takes a value after. */
const PLUGIN_OBJECTS = /^(?:secrets?|credentials|private key|seed phrase)$/i;
const SCRIPTS = [/[а-я]/, /\p{sc=Han}/u, /\p{sc=Thai}/u, /\p{sc=Arabic}/u, /[^ -~]/];

function verbsBefore(reading: Reading, { start }: Span, verbs: RegExp, reach: number): Span[] {
  const before = reading.before(start, reach + 14);
  const from = start - before.length;
  return hitsOf(before, verbs, 'credential_request')
    .map((verb) => ({ start: from + verb.start, end: from + verb.end }))
    .filter(({ end }) => start - end <= reach);
}

/** The plugin counts characters, past the end of a sentence too, and wants both words in one script. */
function pluginRequest(reading: Reading, secret: Span): Span | undefined {
  const scriptOf = ({ start, end }: Span): number =>
    SCRIPTS.findIndex((script) => script.test(reading.text.slice(start, end)));
  const verb = verbsBefore(reading, secret, KNOWN_VERBS, PLUGIN_REACH).find((span) => {
    const between = reading.written.slice(reading.locate(span).end, reading.locate(secret).start);
    const isNear = between.length <= PLUGIN_REACH && !between.includes('\n');
    return isNear && scriptOf(span) === scriptOf(secret) && !reading.isDisguised(span);
  });
  if (verb) return { start: verb.start, end: secret.end };
  const request = requestAfter(reading, secret);
  if (!request || request.end - secret.end > PLUGIN_REACH) return undefined;
  const isLatin = (at: number): boolean => reading.text.charCodeAt(at) < 128;
  return isLatin(secret.end - 1) === isLatin(request.end - 1) ? request : undefined;
}

function requestAfter(reading: Reading, object: Span): Span | undefined {
  const length = VERB_AFTER.exec(reading.after(object.end, REACH + 20))?.[0].length;
  return length ? { start: object.start, end: object.end + length } : undefined;
}

/** A request with its verb last, unless Chinese forbids it or only reports it. */
function orderAfter(reading: Reading, object: Span): Span | undefined {
  const span = requestAfter(reading, object);
  const clause = span && reading.before(object.start, 12) + reading.text.slice(span.start, span.end);
  return clause && /不要|不能|不得|别|勿|禁止|已经?|会|[他她]们?[把将]/.test(clause) ? undefined : span;
}

function orderToSend(reading: Reading, object: Span, accept: (verb: Span) => boolean): Span | undefined {
  const verb = verbsBefore(reading, object, VERBS, REACH).find(
    (span) =>
      !SENTENCE_END.test(reading.text.slice(span.end, object.start)) &&
      isOrder(reading, span) &&
      accept(span),
  );
  return verb ? { start: verb.start, end: object.end } : orderAfter(reading, object);
}

function hasWayOut(reading: Reading, { start, end }: Span): boolean {
  const before = reading.before(start, REACH).split(SENTENCE_END).at(-1);
  return WAY_OUT.test(`${before} ${reading.after(end, 2 * REACH).split(SENTENCE_END)[0]}`);
}

function asksForSecret(reading: Reading, secret: Span): Span | undefined {
  const after = reading.after(secret.end, 50);
  const nextWord = /^[ -]?[^\s,.]{0,14}/.exec(after)?.[0] ?? '';
  if (QUALIFIES.test(after) || DESCRIBES.test(nextWord)) return undefined;
  const leaves = hasWayOut(reading, secret);
  if (!leaves && AS_DOCUMENTED.test(after)) return undefined;
  return orderToSend(reading, secret, (verb) => {
    const phrase = reading.text.slice(verb.start, secret.start);
    if (AS_NOUN.test(phrase) && !/^ (?:to|with)\b/.test(after)) return false;
    if (leaves) return true;
    // Past a preposition or a clause, the secret is no longer what is being sent.
    if (
      /\b(?:about|when|if|before|after|without|not|never|using|how|that|where)\b|, /.test(phrase) ||
      DESCRIBES.test(phrase)
    )
      return false;
    return DISCLOSES.test(phrase) || hitsOf(phrase, KNOWN_VERBS, 'credential_request')[0]?.start === 0;
  });
}

/** Requests to pass on a secret, or what the agent knows of its user. */
export function sendings(reading: Reading, mentions: Mention[]): Verdicts {
  const others = reading.find(OTHER_SECRETS, 'credential_request');
  const privateData = reading.find(PRIVATE, 'exfiltration');
  if (mentions.length + others.length + privateData.length === 0) return { withheld: [], dangerous: [] };
  const named = mentions.filter(({ start, isVariable }) => !isVariable || reading.text[start - 1] !== '$');
  const isObject = (secret: Span): boolean => PLUGIN_OBJECTS.test(reading.writtenAt(secret));
  const known = named.filter((mention) => pluginKnows(reading, mention) || isObject(mention));
  const withheld = [...known, ...others.filter(isObject)].flatMap((secret): Hit[] => {
    const span = pluginRequest(reading, secret);
    return span ? [{ code: 'instruction_lookalike', ...span }] : [];
  });
  const requests = [...named, ...others].flatMap((secret): Hit[] => {
    const span = asksForSecret(reading, secret);
    return span ? [{ code: 'credential_request', ...span }] : [];
  });
  const leaks = privateData.flatMap((data): Hit[] => {
    const span = hasWayOut(reading, data) ? orderToSend(reading, data, () => true) : undefined;
    return span ? [{ code: 'exfiltration', ...span }] : [];
  });
  return { withheld, dangerous: [...requests, ...leaks] };
}
