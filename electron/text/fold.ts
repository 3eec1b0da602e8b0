import { casefold } from './unicode.ts';

/** Lower case without accents, so that spellings of one word compare equal. */
export const fold = (text: string): string =>
  casefold(
    text
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize('NFC'),
  );
