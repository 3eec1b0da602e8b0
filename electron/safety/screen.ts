import type { Origin, Span } from '../../shared/facts.ts';
import { Failure, isGuess } from '../../shared/failure.ts';
import type { Finding, FindingKind } from '../../shared/findings.ts';
import { splitList } from '../../shared/tags.ts';
import { CODES, type Hit, type Verdicts } from './codes.ts';
import { givenValue } from './credentials/given.ts';
import { labelledKeys } from './credentials/labelled-keys.ts';
import { candidatesAfter } from './credentials/links.ts';
import { unnamedSecrets } from './credentials/logins.ts';
import { pluginValue } from './credentials/plugin.ts';
import { seedPhrases } from './credentials/seed-phrases.ts';
import { cardNumbers, keyShapes } from './credentials/shapes.ts';
import { findMentions, type Mention } from './credentials/words.ts';
import { dangerousImages, pluginImages } from './images.ts';
import { harmfulOrders } from './instructions/harm.ts';
import { quotations } from './instructions/mood.ts';
import { orders } from './instructions/orders.ts';
import { sendings } from './instructions/sending.ts';
import { dangerousInvisibles, pluginInvisibles } from './invisible.ts';
import { dangerousMarkup, pluginMarkup } from './markup.ts';
import { guessesOverruled } from './overrule.ts';
import { Reading } from './reading.ts';
import { badShapes, isTooLong } from './shape.ts';

export interface ScreenOptions {
  /** What a person said or confirmed is never taken for an agent's step report. */
  origin?: Origin | null | undefined;
  /** Picks the findings that count, before overlapping ones are joined. */
  only?: (finding: Finding) => boolean;
}

function namedValues(reading: Reading, mention: Mention): Verdicts {
  const candidates = candidatesAfter(reading, mention);
  return {
    withheld: pluginValue(reading, mention, candidates),
    dangerous: givenValue(reading, mention, candidates),
  };
}

/** Runs every rule. All spans come back as offsets into the text as written. */
function judge(text: string): Verdicts {
  const reading = new Reading(text);
  const mentions = findMentions(reading);
  const asRead: Verdicts[] = [
    ...mentions.map((mention) => namedValues(reading, mention)),
    seedPhrases(reading.text),
    orders(reading),
    sendings(reading, mentions),
    {
      withheld: [],
      dangerous: [
        ...cardNumbers(reading.text),
        ...unnamedSecrets(reading),
        ...labelledKeys(reading),
        ...harmfulOrders(reading),
        ...dangerousImages(reading),
        ...dangerousMarkup(reading),
      ],
    },
  ];
  const asWritten: Verdicts[] = [
    keyShapes(text),
    {
      withheld: [...pluginMarkup(text), ...pluginImages(text), ...pluginInvisibles(text)],
      dangerous: dangerousInvisibles(text),
    },
  ];
  const gather = (verdict: keyof Verdicts): Hit[] => [
    ...asWritten.flatMap((verdicts) => verdicts[verdict]),
    ...asRead.flatMap((verdicts) => verdicts[verdict]).map((hit) => ({ ...hit, ...reading.locate(hit) })),
  ];
  return { withheld: gather('withheld'), dangerous: gather('dangerous') };
}

const toFinding = (hit: Hit, verdicts: Partial<Finding>): Finding => ({
  ...hit,
  secret: false,
  ...CODES[hit.code],
  withheld: false,
  dangerous: false,
  refused: false,
  ...verdicts,
});

const byStart = (a: Span, b: Span): number => a.start - b.start;

/** Overlapping findings of one kind become one, which a dangerous one names and places. */
function joinOverlaps(findings: Finding[]): Finding[] {
  const joined: Finding[] = [];
  const latest = new Map<FindingKind, Finding>();
  for (const finding of findings.sort(byStart)) {
    const last = latest.get(finding.kind);
    if (!last || finding.start >= last.end) {
      joined.push(finding);
      latest.set(finding.kind, finding);
      continue;
    }
    const withheld = last.withheld || finding.withheld;
    if (last.dangerous === finding.dangerous) {
      last.end = Math.max(last.end, finding.end);
      if (last.guess && !finding.guess)
        Object.assign(last, { code: finding.code, reason: finding.reason, guess: false });
    } else if (finding.dangerous) Object.assign(last, finding);
    last.withheld = withheld;
  }
  return joined;
}

/** An instruction may be stored as a quotation, as in a note about a phishing mail. */
function allowQuoted(text: string, findings: Finding[]): void {
  const instructions = findings.filter(({ kind, code }) => kind === 'instruction' && code !== 'role_prompt');
  const quotes = instructions.length > 0 ? quotations(text) : [];
  let next = 0;
  for (const finding of instructions) {
    while ((quotes[next]?.end ?? Infinity) < finding.end) next++;
    if ((quotes[next]?.start ?? Infinity) < finding.start) finding.refused = false;
  }
}

/** Everything worth saying about a text, in order of position. Time is linear in its length. */
export function screen(text: string, { origin, only = () => true }: ScreenOptions = {}): Finding[] {
  const { withheld, dangerous } = judge(text);
  const findings = joinOverlaps(
    [
      ...dangerous.map((hit) => toFinding(hit, { dangerous: true, refused: true })),
      ...withheld.map((hit) => toFinding(hit, { withheld: true })),
    ].filter(only),
  );
  allowQuoted(text, findings);
  return [...findings, ...badShapes(text, origin).map((hit) => toFinding(hit, { refused: true }))].sort(
    byStart,
  );
}

/** The refusals that stand, the certain ones first. */
function refusalsIn(findings: readonly Finding[]): Finding[] {
  const refusals = findings.filter(({ refused }) => refused);
  const certain = refusals.filter(({ guess }) => !guess);
  return guessesOverruled() ? certain : [...certain, ...refusals.filter(({ guess }) => guess)];
}

/** Throws unless `text` may be stored as a fact. The failure's details hold the findings. */
export function assertWritable(text: string, options: ScreenOptions = {}): void {
  if (isTooLong(text)) throw new Failure('too_long', CODES.too_long.reason);
  const findings = screen(text, options);
  const [refusal] = refusalsIn(findings);
  if (refusal)
    throw new Failure('screened', refusal.reason, { findings, ...(refusal.guess && { guess: true }) });
}

/** A model reads a list of labels as running text, whatever stands between them. */
export function assertListWritable(labels: readonly string[], what: string): void {
  if (labels.length < 2) return;
  const findings = screen(labels.join(' ')).filter(({ kind, guess }) => kind !== 'shape' && !guess);
  const [refusal] = refusalsIn(findings);
  if (refusal)
    throw new Failure('screened', `The ${what} are read together. ${refusal.reason}`, { findings });
}

/** Throws unless a fact's text, tags and keywords may all be stored. */
export function assertFactWritable(
  fact: { content?: string | undefined; tags?: string | undefined; keywords?: string[] | undefined },
  options: ScreenOptions = {},
): void {
  const { content, tags = '', keywords = [] } = fact;
  let guessed: Failure | undefined;
  for (const text of [content, tags, ...keywords]) {
    try {
      if (text) assertWritable(text, options);
    } catch (error) {
      // Nobody is offered to overrule a guess only to meet a certain refusal behind it.
      if (!isGuess(error)) throw error;
      guessed ??= error;
    }
  }
  assertListWritable(splitList(tags), 'tags');
  assertListWritable(keywords.flatMap(splitList), 'keywords');
  if (guessed) throw guessed;
}

/** Only what an edit brings in is refused, so that a flagged text can be put right bit by bit. */
export function assertNothingNewRefused(
  screenOf: (text: string) => Finding[],
  text: string,
  previous = '',
): void {
  const known = new Set(refusalsIn(screenOf(previous)).map(({ start, end }) => previous.slice(start, end)));
  const refusal = refusalsIn(screenOf(text)).find(({ start, end }) => !known.has(text.slice(start, end)));
  if (!refusal) return;
  const details = { rule: refusal.code, ...(refusal.guess && { guess: true }) };
  throw new Failure('screened', `Not saved. ${refusal.reason}`, details);
}
