import type { Span } from './facts.ts';

export type FindingKind =
  'credential' | 'image' | 'markup' | 'instruction' | 'invisible' | 'shape' | 'blocked';

/** One thing that the screen noticed in a text. */
export interface Finding extends Span {
  /** Stable, such as `credential_value`. */
  code: string;
  kind: FindingKind;
  /** For people. It never quotes the text. */
  reason: string;
  /** The plugin keeps a fact with this out of automatic recall; Hermes keeps such a note out of the prompt. */
  withheld: boolean;
  /** It could leak a secret or steer the model. */
  dangerous: boolean;
  /** We refuse to write it. */
  refused: boolean;
  /** It rests on a likeness that harmless text can have, so a person may overrule the refusal. */
  guess?: boolean;
  /** The span is a secret, to be masked until revealed. */
  secret: boolean;
}

/** Always the same length, so that it tells nothing about the secret. */
export const MASK = '••••••••';

/** The secret stretches of a text, in order, with overlapping ones joined. */
export function secretSpans(findings: readonly Finding[]): Span[] {
  const spans: Span[] = [];
  for (const { start, end } of findings.filter(({ secret }) => secret).sort((a, b) => a.start - b.start)) {
    const last = spans.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else spans.push({ start, end });
  }
  return spans;
}

export function maskSecrets(text: string, findings: readonly Finding[]): string {
  let masked = '';
  let from = 0;
  for (const { start, end } of secretSpans(findings)) {
    masked += text.slice(from, start) + MASK;
    from = end;
  }
  return masked + text.slice(from);
}

export interface ScreenedText {
  content: string;
  findings: readonly Finding[];
}

/** The plugin takes any quoted words for a name, so a name can be the very secret that the text masks. */
export function maskName(name: string, texts: readonly ScreenedText[]): string {
  const secrets = texts.flatMap(({ content, findings }) =>
    secretSpans(findings).map(({ start, end }) => content.slice(start, end)),
  );
  return secrets.some((secret) => secret.includes(name) || name.includes(secret)) ? MASK : name;
}

export const isWithheld = (findings: readonly Finding[]): boolean =>
  findings.some(({ withheld }) => withheld);

export const isDangerous = (findings: readonly Finding[]): boolean =>
  findings.some(({ dangerous }) => dangerous);

/** Whether it is refused, but only on guesses. */
export function isRefusedOnGuess(findings: readonly Finding[]): boolean {
  const refusals = findings.filter(({ refused }) => refused);
  return refusals.length > 0 && refusals.every(({ guess }) => guess);
}

/** What keeps facts from the agent: nothing, its provider (true), the guard, or both. */
export type Withholding = boolean | 'guard' | 'both';

/** The provider goes by its own rules, and the guard takes out what is dangerous. */
export const isKeptBack = (findings: readonly Finding[], by: Withholding): boolean =>
  ((by === true || by === 'both') && isWithheld(findings)) ||
  (typeof by === 'string' && isDangerous(findings));

/** A finding about a text's shape alone, such as its length, does not put it in quarantine. */
export const isQuarantined = (findings: readonly Finding[]): boolean =>
  isWithheld(findings) || isDangerous(findings);
