// What we and the baselines are both asked to do.
import { addDays, type Day } from '../../../shared/days.ts';
import { DAYS, FIRST_DAY } from './build-store.ts';
import { range } from './measure.ts';
import { LANGUAGES, type Language, seeded, Texts } from './texts.ts';

/** The most rows that a window of 1440 by 900 asks for at once. */
export const PAGE = 60;

export const sliderDays = (count: number): Day[] =>
  range(count).map((at) => addDays(FIRST_DAY, Math.floor(((at + 0.5) / count) * DAYS)));

export function scatteredDays(count: number): Day[] {
  const random = seeded(9);
  return range(count).map(() => addDays(FIRST_DAY, Math.floor(random() * DAYS)));
}

export function queries(language: Language, count = 100): string[] {
  const texts = new Texts(3 + LANGUAGES.indexOf(language));
  return range(count).map(() => texts.query(language));
}

/** Those that Hermes's provider is asked too. */
export const comparedQueries = (): string[] => LANGUAGES.flatMap((language) => queries(language, 20));

export function newFacts(seed: number, count: number): string[] {
  const texts = new Texts(100 + seed);
  return range(count).map(() => texts.fact('en', texts.name(100)));
}
