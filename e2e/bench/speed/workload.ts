// What we and the baselines are both asked to do.
import { addDays, type Day } from '../../../shared/days.ts';
import { DAYS, FIRST_DAY } from './build-store.ts';
import { range } from './measure.ts';
import { LANGUAGES, type Language, Texts } from './texts.ts';

/** The rows that the window asks for at once. */
export const PAGE = 75;

export const sliderDays = (count: number): Day[] =>
  range(count).map((at) => addDays(FIRST_DAY, Math.floor(((at + 0.5) / count) * DAYS)));

export function queries(language: Language, count = 100): string[] {
  const texts = new Texts(3 + LANGUAGES.indexOf(language));
  return range(count).map(() => texts.query(language));
}

export function newFacts(seed: number, count: number): string[] {
  const texts = new Texts(100 + seed);
  return range(count).map(() => texts.fact('en', texts.name(100)));
}
