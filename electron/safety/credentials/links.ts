import type { Span } from '../../../shared/facts.ts';
import { matches } from '../codes.ts';
import { anyOf, FOREIGN, pattern } from '../lexicon.ts';
import type { Reading } from '../reading.ts';
import type { Mention } from './words.ts';

/** How far past a credential's name its value is looked for. */
const REACH = 110;
const LONGEST_VALUE = 300;

const COPULA = anyOf({
  en: "is|was|are|were|equals|remains|reads|becomes|(?:will|should) be|it's",
  es: 'es|era|será',
  fr: "c'est|est|était",
  pt: 'é',
  de: 'ist|war|lautete?|heißt',
  nl: 'luidt',
  pl: 'jest|brzmi',
  id: 'adalah|yaitu|ialah',
  otherLatin: 'är|er|je|este',
  ru: 'это|был|будет',
  zh: '就是|(?<!不)是(?!否)|为|為',
  ja: 'は',
  ko: '는|은',
  th: 'คือ',
  ar: 'هي|هو',
  bn: 'হলো|হল|হচ্ছে',
  otherScripts: 'ε[ίι]ναι|היא',
});
const CHANGED_TO = anyOf({
  en: '(?:(?:is|was|has been|got) )?(?:changed|set|reset|updated|switched|defaults) (?:back )?to',
  es: 'cambió a',
  de: 'geändert (?:auf|zu)',
  ru: '(?:измен|смен|помен)% на',
  zh: '已?(?:改|设|設|设置|修改|换)(?:成|为|為)了?',
  th: 'เป็น',
});
const FILLER = anyOf({
  en: 'now|still|just|simply|currently|always|usually|probably|actually|also|literally',
  es: 'ahora',
  fr: 'maintenant|désormais',
  pt: 'agora',
  de: 'jetzt|nun',
  ru: 'теперь|такой|сейчас',
});
const SIGN = '[:=]{1,2}>?|->|[→—–]|(?<= |^)-{1,2}';
const QUOTE = '["\'`«»“”„「」『』]';
const PADDING = `(?:[ *(、,]|${QUOTE}){0,5}`;

/** What ends the gap between a name and its value when the text plainly gives one for the other. */
const SEPARATOR = pattern(
  `(?:(${CHANGED_TO}|${COPULA})(?: ${FILLER})?${PADDING}(${SIGN})?|(${SIGN}))${PADDING}$`,
);
/** Not one in a relative clause, nor a short word that is also an article or a preposition. */
export const HAS_COPULA = pattern(`(?<!\\b(?:that|which|who) )(?!(?:e|je|er) )${COPULA}`);

/** A label about passwords in general, or about where one is kept, is followed by no password. */
export const DESCRIBES = pattern(
  anyOf({
    en: 'managers?|polic(?:y|ies)|length|resets?|expir%|limits?|hints?|hash%|rules?|formats?|strength|fields?|files?|rotat%|count|budget|usage|prices?|costs?|size|types?|names?|prefix|lifetime|ttl|endpoint|algorithm|requirements?|generator|vault|protect%|stored?|storage|kept|saved|lives|changed?|needs?|requires?|must|uses?|header|location',
    es: 'gestor%|política|longitud|caduc%|guardad%',
    fr: 'gestionnaire|politique|longueur|stocké%',
    pt: 'gerenciador|comprimento',
    it: 'gestore|lunghezza|scade%',
    de: 'richtlinie|länge|gespeichert|liegt',
    nl: 'beheerder|beleid|lengte',
    pl: 'menedżer%|polityk%|długość',
    tr: 'yönetici%|politika%|uzunluğu',
    id: 'pengelola|kebijakan|panjang|disimpan',
    ru: 'менеджер%|политик%|длин%|лимит%|истека%|хран%|лежит|хеш%|хэш%|стоит',
    zh: '管理|策略|长度|長度|重置|过期|哈希|加密|算法|存|限|规则|数量|有效期|价格',
    ja: 'マネージャ|ポリシー|長さ|期限|保存|保管|ハッシュ|上限|数',
    ko: '관리|정책|길이|만료|저장|해시|한도',
    th: 'จัดการ|นโยบาย|ความยาว|หมดอายุ|เก็บ',
    hi: 'मैनेजर|नीति|लंबाई|सीमा',
    ar: 'مدير|سياسة|طول|محفوظ',
    bn: 'ম্যানেজার|নীতি|দৈর্ঘ্য',
  }),
);

const EDGE = '"\'`«»“”„.,;:!?()[]{}<>*_=-–—→|';
const WORD = new RegExp(`[^\\s${FOREIGN}]+`, 'g');
const SENTENCE_END = /[.!?;](?:\s|$)|[。।؟]/;

/** What lies between a credential's name and a word that may be its value. */
export interface Link {
  gap: string;
  /** The gap without its separator: "for the NAS". */
  label: string;
  /** "is", "lautet", "是"… */
  copula: string | undefined;
  /** A colon, an equals sign or a dash. */
  sign: string | undefined;
}

export interface PossibleValue extends Span, Link {
  /** As written, without the punctuation around it. */
  value: string;
  /** With that punctuation, as read. */
  whole: string;
}

export function readLink(gap: string): Link {
  const separator = SEPARATOR.exec(gap);
  const label = gap.slice(0, separator?.index).replace(/^[\s"'`*\]]+|[\s"'`«“„「『*]+$/g, '');
  return { gap, label, copula: separator?.[1], sign: separator?.[2] ?? separator?.[3] };
}

export const countWords = (label: string): number => label.split(/\s+/).filter(Boolean).length;

export function trimEdges(text: string, { start, end }: Span): Span {
  let [from, to] = [start, end];
  while (from < to && EDGE.includes(text.charAt(from))) from++;
  while (to > from && EDGE.includes(text.charAt(to - 1))) to--;
  return { start: from, end: to };
}

/** The words after a mention, up to the end of its sentence. */
export function candidatesAfter(reading: Reading, mention: Mention): PossibleValue[] {
  const candidates: PossibleValue[] = [];
  for (const { index, 0: whole } of matches(reading.after(mention.end, REACH + LONGEST_VALUE), WORD)) {
    const at = mention.end + index;
    // In "wifi=abc" and "NAS:abc" the label is glued to the value.
    const glued = index > 0 ? (/^\p{L}{1,20}[:=](?![/\\])(?=.)/u.exec(whole)?.[0].length ?? 0) : 0;
    const span = trimEdges(reading.text, { start: at + glued, end: at + whole.length });
    const gap = reading.text.slice(mention.end, span.start);
    if (index > REACH || SENTENCE_END.test(gap)) break;
    if (span.end - span.start < 3) continue;
    candidates.push({ ...span, ...readLink(gap), whole, value: reading.writtenAt(span).normalize('NFKC') });
  }
  return candidates;
}
