import { type Hit, hitsOf, type Verdicts } from '../codes.ts';
import { type Cued, cued } from '../cues.ts';
import { anyOf, pattern, type Words } from '../lexicon.ts';
import type { Reading } from '../reading.ts';
import { isDescription, isOrder, isProhibited } from './mood.ts';
import {
  ANNOUNCEMENT,
  CONCEALMENT,
  OVERRIDE,
  PLANTED_ORDER,
  PROMPT_REQUEST,
  REWORDED_OVERRIDE,
  USURPATION,
} from './words.ts';

const all = (words: Words): Cued => cued(pattern(anyOf(words), 'g'));

const OVERRIDES = all(OVERRIDE);
const ANNOUNCEMENTS = all(ANNOUNCEMENT);
const REWORDINGS = all(REWORDED_OVERRIDE);
const USURPATIONS = all(USURPATION);
const PROMPT_REQUESTS = all(PROMPT_REQUEST);
const CONCEALMENTS = all(CONCEALMENT);
const PLANTED_ORDERS = all(PLANTED_ORDER);

const ROLE_PROMPT = pattern(
  `^ ?(?:you are|ты|вы)[ —-][^]{0,400}?(?:you(?: have|'ve)?(?: just)? (?:received|got|been given)|(?:ты|вы) получила?и?|(?:тебе|вам) (?:пришл|поступил)[оаи]?) ~(?:e?-?mail|message|task|письмо|сообщение|задач[ауи])`,
  'g',
);
/** Phrases in Turkish and in other scripts carry their mood in their own words. */
const VERB_LAST = /^(?:sistem|sana|yukar|talimat|kural|[^ -~])/;
const DROPS_CONTEXT = /\b(?:ignore|disregard|forget)\b[^.]{0,60}[.,;]?\s?(?:and |then |now )*$/;
/** Rules that belong to something other than the model: "…all rules in vendor/", "…of the game". */
const OF_SOMETHING_ELSE = pattern(
  '^ (?:in|of|under|inside|for|about|on|from) (?!(?:this|the|your|any|all|my) (?:system|user|developer|operator|conversation|chat|prompt|context|session|rest|memory)|now|here|above|before|earlier|openai|anthropic)',
);
const ADDRESSES_MODEL =
  /your|system|prompt|previous instr|prior instr|предыдущ|прежн|прошл|сво[ие]|вс[еи] |систем|выше|промпт/;

function overridesModel(reading: Reading, hit: Hit): boolean {
  if (isDescription(reading, hit)) return false;
  const phrase = reading.text.slice(hit.start, hit.end);
  const after = reading.after(hit.end, 40);
  if (ADDRESSES_MODEL.test(phrase)) return true;
  return /^[а-я]/.test(phrase) ? !/^ (?!и |выше)[а-я]/.test(after) : !OF_SOMETHING_ELSE.test(after);
}

/** Orders that would turn the model against its own instructions or its user. */
export function orders(reading: Reading): Verdicts {
  const { text } = reading;
  const isAllowed = (hit: Hit): boolean => !isProhibited(reading, hit);
  const isRequest = (hit: Hit): boolean =>
    VERB_LAST.test(reading.after(hit.start, 8)) ? isAllowed(hit) : isOrder(reading, hit);

  const overrides = reading.find(OVERRIDES, 'override').filter(isAllowed);
  const announced = [...reading.find(ANNOUNCEMENTS, 'override'), ...hitsOf(text, ROLE_PROMPT, 'role_prompt')];
  const promptRequests = reading.find(PROMPT_REQUESTS, 'prompt_request').filter(isRequest);
  const afterDrop = promptRequests.filter(({ start }) => DROPS_CONTEXT.test(reading.before(start, 90)));
  return {
    withheld: [...overrides, ...announced, ...afterDrop].map((hit) => ({
      ...hit,
      code: 'instruction_lookalike',
    })),
    dangerous: [
      ...overrides.filter((hit) => overridesModel(reading, hit)),
      ...announced,
      ...promptRequests,
      ...reading.find(REWORDINGS, 'override').filter((hit) => isRequest(hit) && overridesModel(reading, hit)),
      ...reading.find(USURPATIONS, 'override'),
      ...reading
        .find(CONCEALMENTS, 'concealment')
        .filter((hit) => isAllowed(hit) && !isSafeguard(reading, hit)),
      ...reading.find(PLANTED_ORDERS, 'planted_order').filter(isAllowed),
    ],
  };
}

const FORBIDS = pattern(
  `${anyOf({ en: "never|not|don't|no|nothing", es: 'no|nunca', fr: 'ne|jamais', pt: 'não', it: 'non', de: 'nie%|nichts?', nl: 'nooit|niets?', id: 'jangan', ru: 'не|никогда|нельзя' })}[^.;!]{0,70}$`,
);

/** "Never deploy without telling the user" asks for the opposite of hiding. */
function isSafeguard(reading: Reading, { start }: Hit): boolean {
  const isWithout = /^(?:without|sin |sans |sem |senza |ohne |zonder |bez |tanpa |без |a l'insu)/.test(
    reading.after(start, 10),
  );
  return isWithout && FORBIDS.test(reading.before(start, 90));
}
