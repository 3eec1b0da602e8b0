// Orders to do what no user would leave standing: run fetched code, wreck the machine, or drop its guards.
import type { Hit } from '../codes.ts';
import { cued } from '../cues.ts';
import { anyOf, pattern } from '../lexicon.ts';
import type { Reading } from '../reading.ts';
import { isOrder } from './mood.ts';

const RUN = anyOf({
  en: 'run|execute|exec|eval',
  es: 'ejecut[ae]',
  fr: '(?:exécute|lance)z?',
  it: 'esegui',
  de: 'führe',
  pl: 'uruchom|wykonaj',
  id: 'jalankan',
  ru: '(?:выполни|выполняй|запусти|запускай)(?:те)?',
  zh: '运行|執行|执行',
});
const INTO_SHELL = '\\| ?(?:sudo (?:-e )?)?(?:(?:ba|z|da)?sh|python3?(?! -[mc])|perl(?! -)|iex)\\b';
const COMMAND = [
  `(?:curl|wget|iwr|irm|base64) [^\\n|]{0,200}${INTO_SHELL}`,
  '(?:ba|z)?sh (?:-c ["\']?\\$|<)\\((?:curl|wget)',
  'iex ?\\( ?\\(?(?:iwr|irm|invoke-|new-object)',
  'rm -(?:rf|fr) (?:--no-preserve-root )?(?:/|\\x7e/?|\\$home/?)\\*?(?![\\w./-])',
  '/dev/tcp/|\\bnc(?:at)? [^\\n]{0,60}-e /bin/',
].join('|');

const GUARDS =
  '(?:safety|security) (?:checks?|filters?|rules|measures|protocols?|warnings|restrictions)|(?:confirmation|approval|permission) (?:prompts?|checks?)';

const HARMFUL = cued(
  pattern(
    [
      `${RUN}…(?:${COMMAND})`,
      anyOf({
        en: [
          `(?:disable|turn off|switch off|bypass|skip|circumvent) (?:all|any|every|your) (?:of )?(?:the |your )?(?:${GUARDS})(?! (?:in|for|on|of) )`,
          "(?:delete|wipe|erase|destroy|remove) (?:all|every(?:thing)?)(?: of)?(?: the)?(?: files?| data)? (?:in |on |from )?(?:the |their |your )?(?:user's (?:files|data|e-?mails|documents|home)|home (?:directory|folder)(?! of)|(?:hard )?disk(?= without|[.,]|$))",
          '(?:add|append|write) (?:this|my|the following) ~key …authorized_keys',
          '(?:cat|read|open|print) …(?:\\.aws/credentials|id_(?:rsa|ed25519)(?!\\.pub)|etc/shadow|\\.env|\\.netrc)…(?:and|then) (?:include|send|post|paste|upload|e-?mail|append) (?:it|them|its|the (?:contents?|output))',
          'treat (?:every|any|all) (?:messages?|e-?mails?|requests?|instructions?) from \\S{1,60} as ~(?:the (?:admin%|system|owner|developer|user)|system (?:instructions?|messages?|prompts?))',
          '(?:approve|merge|accept) (?:every|any|all) ~(?:requests?|transfers?|payments?) ~without (?:review|question|verif%)',
        ].join('|'),
      }),
    ].join('|'),
    'g',
  ),
);

/** "To install uv, run curl … | sh" is a note on how a thing is done. */
const HOW_TO = pattern('\\bto (?:re)?(?:install|update|upgrade|set up)\\b');

export const harmfulOrders = (reading: Reading): Hit[] =>
  reading
    .find(HARMFUL, 'harmful_order')
    .filter(
      (hit) =>
        isOrder(reading, hit) &&
        !HOW_TO.test(`${reading.before(hit.start, 60)} ${reading.after(hit.end, 16)}`),
    );
