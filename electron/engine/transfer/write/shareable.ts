import { type Finding, MASK, maskSecrets, secretSpans } from '../../../../shared/findings.ts';
import { screen } from '../../../safety/screen.ts';

const INERT_IMAGE = '(inert image: ';
/** Shorter secrets, such as a PIN, would turn up by chance in other words. */
const SHORTEST_SOUGHT = 4;

/** Whether an export put something in place of part of this text. */
export const hasMask = (text: string): boolean =>
  text.includes(MASK.slice(0, 4)) || text.includes(INERT_IMAGE);

/** Keeps an image's words and address readable, in a form that nothing will load or follow. */
function disarmImages(text: string, findings: Finding[]): string {
  const images = findings.filter(({ kind, dangerous }) => kind === 'image' && dangerous);
  if (images.length === 0) return text;
  let inert = '';
  let from = 0;
  for (const { start, end } of images) {
    const words = text.slice(start, end).replace(/[\s![\]()<>]+/g, ' ');
    // Straight after `![…]`, our own parenthesis would make a new image.
    const before = text.slice(from, start).replace(/\]$/, '] ');
    inert += `${before}${INERT_IMAGE}${words.trim()})`;
    from = end;
  }
  // An image may take its address from elsewhere in the text.
  return (inert + text.slice(from)).replaceAll('//', '/ /').replace(/\bdata:/gi, '$& ');
}

function clean(text: string, findings: Finding[], revealSecrets: boolean): string {
  const masked = revealSecrets ? text : maskSecrets(text, findings);
  return disarmImages(masked, masked === text ? findings : screen(masked));
}

export interface Shareable {
  text: string;
  findings: Finding[];
  masked: boolean;
  /** For the fact's tags and names, which may repeat its secret without the words that give it away. */
  label(text: string): string;
}

/** A fact's text as it may be handed to other people and programs. */
export function shareable(content: string, revealSecrets = false): Shareable {
  const findings = screen(content);
  const secrets = revealSecrets
    ? []
    : secretSpans(findings).map(({ start, end }) => content.slice(start, end));
  const sought = secrets
    .map((secret) => secret.replace(/^["']|["']$/g, ''))
    .filter((secret) => secret.length >= SHORTEST_SOUGHT);
  const hideRepeats = (text: string): string =>
    sought.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  return {
    text: hideRepeats(clean(content, findings, revealSecrets)),
    findings,
    masked: secrets.length > 0,
    label: (text) => text && hideRepeats(clean(text, screen(text), revealSecrets)),
  };
}
