/** "1 fact", "1,200 facts". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const documentsLeftOut = (count: number): string[] =>
  count > 0
    ? [
        `Only facts are imported: ${count === 1 ? '1 note or skill is' : `${count} notes or skills are`} left out.`,
      ]
    : [];
