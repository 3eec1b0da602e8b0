import { splitTag } from '../../../../shared/notes.ts';
import { trim } from '../../../../shared/unicode.ts';
import { assertCount, type ImportedFact, type Listed, placeOf } from './candidate.ts';

export const isDivider = (line: string): boolean => trim(line) === '§';

/** MEMORY.md or USER.md: each entry is a fact, without its tier's tag. */
export function readNoteList(lines: string[]): Listed {
  const candidates: ImportedFact[] = [];
  let start: number | undefined;
  for (const [at, line] of [...lines, '§'].entries()) {
    if (!isDivider(line)) {
      if (trim(line) !== '') start ??= at;
    } else if (start !== undefined) {
      const entry = trim(lines.slice(start, at).join('\n'));
      assertCount(candidates.push({ place: placeOf(start), content: splitTag(entry).text }));
      start = undefined;
    }
  }
  return { format: 'notes', candidates, notices: [] };
}

/** Each line is a fact, but for blank ones and headings. */
export function readLines(lines: string[]): Listed {
  const candidates = lines.flatMap((line, at) =>
    /^(#{1,6} |$)/.test(trim(line)) ? [] : [{ place: placeOf(at), content: splitTag(trim(line)).text }],
  );
  assertCount(candidates.length);
  return { format: 'lines', candidates, notices: [] };
}
