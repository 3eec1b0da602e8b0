import { coreOf } from './matcher.ts';

/** Each text brings up to a dozen spellings, which a bulk forget of thousands could not afford. */
const MOST_TEXTS = 100;

const bytesAs = (prefix: string, text: string): string =>
  Buffer.from(text).toString('hex').replace(/../g, `${prefix}$&`);

/** Encoders disagree on which marks they leave alone, and on the space. */
function inAddresses(text: string): string[] {
  return [/[^\w.~-]+/g, /[^\w.~/-]+/g, /[^\w.~!*'()-]+/g]
    .map((unsafe) => text.replace(unsafe, (run) => bytesAs('%', run)))
    .flatMap((encoded) => [encoded, encoded.replaceAll('%20', '+')]);
}

function inHtml(text: string): string[] {
  const least = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const quoted = least.replaceAll('"', '&quot;');
  return [least, quoted, quoted.replaceAll("'", '&#39;'), quoted.replaceAll("'", '&#x27;')];
}

const inPythonBytes = (text: string): string => text.replace(/\P{ASCII}+/gu, (run) => bytesAs('\\x', run));

/** The texts, and how they are written in an address, in HTML and in a log of Python's bytes. */
export function withSpellings(texts: string[]): string[] {
  if (texts.length > MOST_TEXTS) return texts;
  const others = texts
    .map(coreOf)
    .flatMap((text) => [...inAddresses(text), ...inHtml(text), inPythonBytes(text)]);
  return [...new Set([...texts, ...others])];
}
