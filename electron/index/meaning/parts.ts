import type { Span } from '../../../shared/facts.ts';

/** In UTF-8, in which a token takes three to five bytes in most scripts: about 100 of the embedder's 128. */
const PART_BYTES = 400;
/** Where to cut, the best first: a line, a sentence, a clause, a word. */
const CUTS = [/\n+/g, /[.!?…।؟]\s+|[。！？]/g, /[;,:]\s+|[；，、]/g, /\s+/g];

const encoder = new TextEncoder();
const room = new Uint8Array(PART_BYTES);

function endOfPart(text: string, start: number, end: number): number {
  const { read: fits } = encoder.encodeInto(text.slice(start, Math.min(end, start + PART_BYTES + 1)), room);
  if (start + fits >= end) return end;
  const head = text.slice(start, start + fits);
  for (const cut of CUTS) {
    const last = [...head.matchAll(cut)].at(-1);
    if (last && last.index >= fits / 3) return start + last.index + last[0].length;
  }
  return start + fits;
}

/** Cuts a text, or the given stretches of it, into parts that the embedder reads whole. Most entries are one. */
export function partsToEmbed(text: string, within: Span[] = [{ start: 0, end: text.length }]): Span[] {
  const parts: Span[] = [];
  for (const span of within) {
    for (let start = span.start; start < span.end; ) {
      const end = endOfPart(text, start, Math.min(span.end, text.length));
      if (end <= start) break;
      if (/[\p{L}\p{N}]/u.test(text.slice(start, end))) parts.push({ start, end });
      start = end;
    }
  }
  return parts;
}
