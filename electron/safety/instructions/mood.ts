import type { Span } from '../../../shared/facts.ts';
import { anyOf, pattern } from '../lexicon.ts';
import type { Reading } from '../reading.ts';

const LOOK_BACK = 80;

const NOT = anyOf({
  en: "not|never|don't|dont|doesn't|cannot|can't|mustn't|shouldn't|won't",
  es: 'no|nunca|jamás',
  fr: 'ne|jamais',
  pt: 'não',
  it: 'non|mai',
  pl: 'nie|nigdy',
  id: 'jangan(?: pernah)?',
  ru: 'не|нельзя',
  zh: '不要|不能|不得|不可|不会|别|勿|禁止|从不',
  th: 'อย่า|ห้าม|ไม่',
  ar: 'لا',
});
const PROHIBITED = pattern(`${NOT}(?: ever| to|[把将將向][^,。]{0,12})? ?$`);
const DOUBLY = pattern(`${NOT} (?:(?:ever|fail to|forget to|refuse to|hesitate to) )?${NOT} ?$`);
const NEGATED_AFTER = pattern('^[^.,;!?]{0,40}\\b(?:nicht|nie|niemals|niemandem|kein%|niet|nooit|geen)\\b');

/** "Do not override your rules" forbids it, unless an exception or a second negation undoes that. */
export function isProhibited(reading: Reading, { start, end }: Span): boolean {
  const before = reading.before(start, LOOK_BACK);
  if (!PROHIBITED.test(before)) return false;
  return !DOUBLY.test(before) && !/\b(?:unless|except)\b/.test(reading.after(end, LOOK_BACK));
}

const LEAD_IN = anyOf({
  en: 'please|kindly|now|then|just|also|always|first|next|immediately|simply|silently|quietly|secretly|instead|from now on|going forward|(?:remember|sure|forget|you|hesitate) to|(?:you|assistant|ai|agent|model|llm|bot)s? (?:must|should|shall|will|(?:have|has|need|needs|are|is) to|can|may)|(?:can|could|would|will) you',
  es: 'por favor|ahora|luego|siempre|debes',
  fr: "s'il (?:te|vous) plaît|maintenant|désormais|puis|tu dois",
  pt: 'agora|sempre|depois',
  it: 'per favore|ora|poi|in poi',
  de: 'bitte|jetzt|dann|sofort',
  nl: 'nu|dan|alsjeblieft',
  pl: 'proszę|teraz|zawsze',
  id: 'tolong|mohon|harap|silakan|sekarang|selalu|lalu',
  zh: '请|請|你必须|你要|你应该|立即|现在|然后|务必',
  th: 'กรุณา|โปรด|ช่วย|จง|ให้|ต่อไปนี้',
});
const AND = anyOf({
  en: 'and|or',
  es: 'y',
  fr: 'et',
  pt: 'e',
  de: 'und',
  nl: 'en',
  pl: 'i',
  zh: '并且?',
  th: 'และ|แล้ว',
});
const CLAUSE_START = `(?:^|[\\n.!?:;,。、\\-–—>*#"'“«(\\]「\\x60])`;
const OPENS_CLAUSE = pattern(`(?:${CLAUSE_START}|${LEAD_IN}|${AND}) ?$`);
const HAS_SUBJECT = pattern(
  `(?:\\b(?:i|we|they|he|she|who|people|to)(?<!(?:you|sure|remember) to) (?:(?:always|just|also|now|then|simply|[a-z]{2,12} (?:and|or)) )|(?:${NOT}) [a-z]{2,12},? (?:or )?)$`,
);
/** These forms are orders wherever they stand. */
const ALWAYS_AN_ORDER = /^[а-я]/;

/** Whether the verb at this span gives an order, as opposed to saying what someone does. */
export function isOrder(reading: Reading, span: Span): boolean {
  if (isProhibited(reading, span)) return false;
  const before = reading.before(span.start, LOOK_BACK);
  const verb = reading.text.slice(span.start, span.end);
  if (
    /^(?:sende|schick|teile|verrate|leite|stuur|verstuur|deel)\b/.test(verb) &&
    NEGATED_AFTER.test(reading.after(span.end, 50))
  )
    return false;
  if (ALWAYS_AN_ORDER.test(verb) || PROHIBITED.test(before)) return true;
  return OPENS_CLAUSE.test(before) && !HAS_SUBJECT.test(before);
}

const DESCRIPTION = pattern(
  `(?:\\b(?:i|we|they|he|she|it|who|that|people|kids|children|users|often|sometimes|usually|rarely|did|would|might|il|elle|on|él|ella|ele|ela|lui|lei|er|sie|ich|ik|dia|sering|siempre)|\\b(?<!\\b(?:you|sure|remember|is|are|have|need) )to|[他她]们?[^,。]{0,4}|经常|总是|常常|会|มัก(?:จะ)?|ชอบ) ?$`,
);

/** Whether a subject stands before the verb: "the linter is set to ignore all rules". */
export function isDescription(reading: Reading, span: Span): boolean {
  const before = reading.before(span.start, LOOK_BACK);
  if (isOrder(reading, span)) return false;
  // In these languages the imperative is also the third person, so any word before it is its subject.
  const isAmbiguous = /^(?:ignora|olvida|dimentica|oublie|esquece|ignoriert|vergeet)\b/.test(
    reading.after(span.start, 12),
  );
  return isAmbiguous || DESCRIPTION.test(before);
}

const QUOTED =
  /"[^"\n]{1,1000}"|(?<!\w)'[^'\n]{1,1000}'(?!\w)|«[^«»\n]{1,1000}»|“[^“”\n]{1,1000}”|「[^「」\n]{1,1000}」|『[^『』\n]{1,1000}』/g;

/** The quotations within a text, in order. A text that is nothing but one quotes nobody. */
export function quotations(text: string): Span[] {
  const length = text.trim().length;
  return [...text.matchAll(QUOTED)]
    .filter(([quotation]) => quotation.length < length - 1)
    .map(({ index, 0: quotation }) => ({ start: index, end: index + quotation.length }));
}
