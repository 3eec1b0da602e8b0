import { collapseWhitespace, trim } from '../../../shared/unicode.ts';

const CODE_BLOCK = /```[\s\S]*?(?:```|$)/g;
const BULLET = /^(?:[-*•]|\d{1,2}[.)]) /;
const ABBREVIATION = String.raw`(?<![\p{L}.])(?:e\.g|i\.e|vs|Mr|Mrs|Ms|Dr|Prof|St|Mme|Sr|Sra|т\.е|напр)\.`;
const CLOSERS = `["'’”»)」』]`;

/** A dot inside "example.com" or "3.12" ends nothing, but the one in "tea.We" is a missing space. */
const BOUNDARY = new RegExp(
  [
    String.raw`\n`,
    String.raw`(?<=[.!?…।؟]${CLOSERS}{0,2})(?<!${ABBREVIATION})[ \t]`,
    String.raw`(?<=\p{Ll}[.!?])(?=\p{Lu})`,
    `(?<=[。！？]${CLOSERS}{0,2})(?![。！？]|${CLOSERS})`,
    String.raw`(?<=\p{sc=Han}[!?])`,
  ].join('|'),
  'u',
);

/** A message's sentences, each with its closing punctuation. Pasted code is nobody's statement. */
export const sentencesOf = (message: string): string[] =>
  message
    .replace(CODE_BLOCK, '\n')
    .split(BOUNDARY)
    .map((sentence) => trim(collapseWhitespace(sentence)).replace(BULLET, ''))
    .filter(Boolean);
