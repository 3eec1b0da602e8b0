import type { Language } from '../../../text/languages.ts';
import type { Claim } from './claims.ts';
import type { Sense } from './lexicon/lexicon.ts';
import { type Meaning, meaningsOf } from './lexicon/meanings.ts';
import { extendNumber } from './numbers.ts';
import { MOST_CHARACTERS, type Piece, readPieces } from './pieces.ts';
import { findSubject, type Landmarks } from './subjects.ts';

const ARTICLES = /^(?:an?|the|its|his|her|their|our|der|die|das|den|dem|el|la|le|l|les|los|las|il|het)$/;
const COUNTS = 'one first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
const UN_WORD = /^un(?!der|i[^mn])(\w{2,}(?:ed|able)|paid|sold|read|safe|happy|healthy|known)$/;
const ENDS_IN_TITLE = /(?:^|\s)(?:\p{Lu}\p{Ll}{0,2}|Prof)\. $/u;

/** Builds a claim from its pieces, left to right. */
class Reader {
  readonly #claim: Claim;
  readonly #text: string;
  readonly #landmarks: Landmarks = {};
  /** The clauses that have a "not", and those with a word such as "dislikes". */
  readonly #denied = new Set<number>();
  readonly #reversed = new Set<number>();
  #clause = 0;
  #withoutClause = -1;
  #link = '';
  #end = 0;

  constructor(text: string, language: Language) {
    this.#text = text;
    this.#claim = {
      language,
      terms: [],
      subject: 0,
      copula: false,
      negations: [],
      smallWords: [],
      unread: text.length > MOST_CHARACTERS ? text : undefined,
      marks: [],
      was: false,
      event: false,
    };
  }

  read(piece: Piece, next: Piece | undefined): void {
    const gap = this.#text.slice(this.#end, piece.start);
    const { key, meaning } = piece;
    const last = this.#claim.terms.at(-1);
    this.#end = piece.end;
    if (last && extendNumber(last, piece, gap)) return;
    if (last && gap !== ' ' && gap !== '') this.#punctuate(gap, piece);
    const inContext = this.#meaningInContext(piece, next);
    if (meaning.sense === 'not' || meaning.sense === 'without' || inContext.opposite)
      this.#claim.negations.push({ start: piece.start, end: piece.end });
    if ((key === 'was' || key === 'were') && !next?.meaning.sense && !next?.key.endsWith('ed'))
      this.#claim.was = true;
    if (inContext.sense === 'instead' || this.#passesOver(key)) this.#startClause(true);
    else if (inContext.id === '') this.#mark(key, inContext.sense);
    else this.#add(piece, inContext, gap);
  }

  /** Small words that are more than that where they stand. */
  #meaningInContext(piece: Piece, next: Piece | undefined): Meaning {
    const { key, meaning, start } = piece;
    // "Plan A", "ask Will", "Will lives in Leeds".
    const isWill = key === 'will' && start === 0 && /[s']$/.test(next?.key ?? '');
    if (meaning.id === '' && !meaning.sense && (isWill || this.#isName(piece))) return { id: key };
    if (this.#claim.language !== 'en') return meaning;
    if (start === 0 && /^(?:s?he|they|his|her|their)$/.test(key)) return { id: key };
    // "Is unpaid" denies "is paid", but "unpaid invoices" denies nothing.
    const undone =
      this.#link === '=' && !meaning.opposite && !next?.meaning.id ? UN_WORD.exec(key)?.[1] : undefined;
    if (undone) return { ...meaningsOf('en').of(undone), opposite: true };
    if (key === 'may' && !this.#isName(piece)) return { id: '' };
    if (!next && /^(?:on|off|up|down)$/.test(key)) return { id: key, among: 'switch' };
    const counts = next?.meaning.id && (key === 'one' || this.#link !== '') ? COUNTS.indexOf(key) : -1;
    return counts < 0 ? meaning : { id: String(counts || 1), quantity: 'number' };
  }

  finish(): Claim {
    const claim = this.#claim;
    // "Never deploy without asking" says to ask.
    if (this.#denied.delete(this.#withoutClause - 1)) this.#denied.delete(this.#withoutClause);
    for (const term of claim.terms)
      term.negated = this.#denied.has(term.clause) !== this.#reversed.has(term.clause);
    findSubject(claim, this.#landmarks, this.#text);
    return claim;
  }

  #mark(key: string, sense: Sense | undefined): void {
    const { marks, terms } = this.#claim;
    if (sense === 'became' || sense === 'past' || sense === 'also') marks.push(sense);
    if (sense === 'be' || sense === 'became') this.#noteCopula();
    else if (sense === 'self') this.#noteUser(key);
    else if (sense === 'but') this.#startClause(false);
    else if (sense === 'not') {
      this.#denied.add(this.#clause);
      this.#landmarks.negation ??= terms.length;
    } else if (sense === 'without') {
      this.#startClause(true);
      this.#withoutClause = this.#clause;
    } else if (sense === 'of' || !sense) {
      // "Moved from Ghent to Turin" is about Turin.
      if (key === 'to' && marks.includes('became')) this.#clause = 0;
      if (!sense && !ARTICLES.test(key)) this.#claim.smallWords.push(key);
      this.#link = ARTICLES.test(key) ? this.#link || '·' : key;
    }
  }

  #noteUser(key: string): void {
    const owns = /^(?:my|user's)$/.test(key);
    if (this.#claim.terms.length > 0) return;
    this.#link = owns ? "'" : '';
    this.#landmarks.user = true;
  }

  #noteCopula(): void {
    this.#landmarks.copula ??= this.#claim.terms.length;
    if (!/^(?:that|which|who|and|to)$/.test(this.#link)) this.#link = '=';
  }

  /** "Prefers tea over coffee" and "moved from Ghent" both deny what follows. */
  #passesOver(key: string): boolean {
    const { terms, marks, language } = this.#claim;
    if (language !== 'en') return false;
    if (key === 'from') return marks.includes('became');
    if ((key !== 'over' && key !== 'to') || this.#landmarks.copula !== undefined) return false;
    const verb = terms.findIndex(({ sense }) => sense === 'prefer');
    const since = terms.length - 1 - verb;
    return verb >= 0 && (key === 'over' ? since > 0 : since === 1);
  }

  #punctuate(gap: string, piece: Piece): void {
    if (/[:：=—–]| - /.test(gap) && this.#landmarks.copula === undefined) this.#noteCopula();
    else if (/[;；。]|[.!] /.test(gap) && !ENDS_IN_TITLE.test(this.#text.slice(0, piece.start)))
      this.#startClause(false);
    else if (/[,，、(]/.test(gap)) {
      if (piece.meaning.sense === 'not' || this.#denied.has(this.#clause)) this.#startClause(false);
      this.#link = ',';
    }
  }

  #startClause(denied: boolean): void {
    const { terms, marks } = this.#claim;
    if (terms.length > 0 || marks.includes('became')) this.#clause++;
    if (denied) this.#denied.add(this.#clause);
    this.#link = ',';
  }

  #isCapital(start: number, end: number): boolean {
    const code = this.#text.charCodeAt(start);
    return code < 0x80
      ? code >= 0x41 && code <= 0x5a && end > start
      : /^\p{Lu}/u.test(this.#text.slice(start, end));
  }

  /** An identifier, or a word with a capital that does not begin a sentence. */
  #isName({ start, end, key }: Piece): boolean {
    if (/[\d@/_+#]|\.\p{L}/u.test(key)) return true;
    if (this.#claim.language === 'de' || start === 0 || !this.#isCapital(start, end)) return false;
    const before = this.#text.slice(Math.max(0, start - 8), start);
    // A label within a label: "Profile: Location: Tartu".
    if (before.endsWith(': ') && this.#text[end] === ':') return false;
    return !/[.!]\s{1,2}$/.test(before) || ENDS_IN_TITLE.test(before);
  }

  #add(piece: Piece, meaning: Meaning, gap: string): void {
    const { start, end, key } = piece;
    const named = !meaning.id.startsWith('=') && this.#isName(piece);
    const listed = meaning.sense ?? meaning.among ?? meaning.quantity ?? meaning.opposite;
    const sign = meaning.quantity === 'number' ? (/(?<=\s|^)-$|[$€£¥]/.exec(gap)?.[0] ?? '') : '';
    if (meaning.opposite) this.#reversed.add(this.#clause);
    this.#claim.terms.push({
      id: sign + meaning.id,
      word: key,
      kind: meaning.quantity ?? (named ? 'name' : 'word'),
      sense: named && meaning.sense !== 'attribute' && meaning.sense !== 'thing' ? undefined : meaning.sense,
      among: meaning.among,
      spelling: listed === undefined && this.#isCapital(start, end) ? key : undefined,
      link: this.#link,
      negated: false,
      clause: this.#clause,
      start,
      end,
    });
    this.#link = '';
  }
}

export function readClaim(text: string): Claim {
  const { language, pieces } = readPieces(text);
  const reader = new Reader(text, language);
  for (const [at, piece] of pieces.entries()) reader.read(piece, pieces[at + 1]);
  return reader.finish();
}
