import { coreOf } from './matcher.ts';

/** Each text brings a dozen or more spellings, which a bulk forget of thousands could not afford. */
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

/** Matching ignores case, so the Base64 of fewer bytes would turn up in any large picture. */
const LEAST_FOR_BASE64 = 9;

/** A text may begin at any of three places in a group of bytes. The letters that its neighbours share in are left off. */
function inBase64(text: string): string[] {
  const bytes = Buffer.from(text);
  if (bytes.length < LEAST_FOR_BASE64) return [];
  return [0, 1, 2].flatMap((before) =>
    (['base64', 'base64url'] as const).map((alphabet) =>
      Buffer.concat([Buffer.alloc(before), bytes])
        .toString(alphabet)
        .slice(Math.ceil((4 * before) / 3), Math.floor((4 * (before + bytes.length)) / 3)),
    ),
  );
}

/** The texts, and how they are written in an address, in HTML, in a log of Python's bytes and in Base64. */
export function withSpellings(texts: string[]): string[] {
  if (texts.length > MOST_TEXTS) return texts;
  const others = texts
    .map(coreOf)
    .flatMap((text) => [...inAddresses(text), ...inHtml(text), inPythonBytes(text), ...inBase64(text)]);
  return [...new Set([...texts, ...others])];
}
