import type { Term } from './claims.ts';
import type { Meaning } from './lexicon/meanings.ts';

const number = (value: string | number): Meaning => ({ id: String(value), quantity: 'number' });

const HAN_DIGITS = '零一二三四五六七八九';
const SHORT_UNITS: Record<string, number> = {
  ms: 0.001,
  s: 1,
  sec: 1,
  min: 60,
  mins: 60,
  h: 3_600,
  hr: 3_600,
  d: 86_400,
};

/** Up to 99. One by itself is more often an article. */
function hanNumber(key: string): Meaning | undefined {
  const match = /^(?:([二三四五六七八九])?(十))?([一二两三四五六七八九])?(?:点|个|岁|号|日)?$/.exec(key);
  if (!match || !(match[2] || match[3]) || key.startsWith('一')) return undefined;
  const digit = (character = '零'): number => HAN_DIGITS.indexOf(character.replace('两', '二'));
  return number((match[2] ? 10 * (digit(match[1]) || 1) : 0) + digit(match[3]));
}

/** A time of day. A full hour is its bare number, so that "at 9", "9am" and "09:00" are one. */
function clock(time: string, half?: string): string {
  const [hour = 0, minute = 0] = time.split(/[:.]/).map(Number);
  const hours = half && hour <= 12 ? (hour % 12) + (half === 'pm' ? 12 : 0) : hour;
  return minute ? `${hours}:${minute}` : String(hours);
}

/** A folded word as numbers in one spelling each, with any word that was joined on. Undefined for others. */
export function readNumber(key: string): (Meaning | string)[] | undefined {
  if (key === 'twice') return [number(2), 'times'];
  if (key === 'noon' || key === 'midnight') return [number(key === 'noon' ? 12 : 0)];
  if (key >= '一') {
    const han = hanNumber(key);
    return han && [han];
  }
  if (!/^v?\d/.test(key)) return undefined;
  const date = /^(\d{4})-(\d\d)-(\d\d)$/.exec(key)?.map(Number);
  if (date) return [number(date[3] ?? 0), { id: `month${date[2]}`, quantity: 'month' }, number(date[1] ?? 0)];
  const time = /^(\d\d?(?:[:.]\d\d)?)([ap]m)$|^(\d\d?[:h]\d\d)$/.exec(key);
  if (time) return [number(clock((time[1] ?? time[3] ?? '').replace('h', ':'), time[2]))];
  const [, digits, unit] = /^v?(\d(?:[\d.:/-]*\d)?)-?(\p{L}*)$/u.exec(key) ?? [];
  if (!digits) return undefined;
  if (!unit || /^(st|nd|rd|th|er|e)$/.test(unit)) return [number(digits.replace(/^0(?=\d$)/, ''))];
  if (unit === 'k') return [number(Number(digits) * 1_000 || key)];
  return [number(digits), unit in SHORT_UNITS ? { id: unit, seconds: SHORT_UNITS[unit] ?? 1 } : unit];
}

/** Joins the next word to a number if they are one term: "1,000", "3 pm", "30 seconds". Says whether it did. */
export function extendNumber(
  last: Term,
  next: { key: string; meaning: Meaning; start: number; end: number },
  gap: string,
): boolean {
  const { key, meaning } = next;
  if (last.kind !== 'number' || next.start - last.end > 1) return false;
  if (gap === ',' && /^\d{3}$/.test(key)) last.id += key;
  else if (/^[ap]\.?m$/.test(key) && Number.parseInt(last.id, 10) <= 12)
    last.id = clock(last.id, key.replace('.', ''));
  else if (/^[月월]$/.test(key.normalize('NFC')))
    Object.assign(last, { kind: 'month', id: `month${last.id}` });
  // "2026 года" is a year, and "4日" a day of the month.
  else if (meaning.seconds && Number(last.id) < 1_900 && key !== '日')
    Object.assign(last, { kind: 'duration', id: `${Number(last.id) * meaning.seconds}s` });
  else return false;
  last.end = next.end;
  return true;
}
