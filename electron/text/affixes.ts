import { frequency } from './dictionary.ts';
import type { Language } from './languages.ts';
import { memo } from './memo.ts';
import { keyOf } from './tokens.ts';

/** Affixes are separated by spaces. `from>to` replaces an affix; any other is removed. */
interface Affixes {
  prefixes: string;
  suffixes: string;
  /** How many affixes a word can carry. */
  depth: number;
  /** A stem of this length is believed. A shorter one must be a common word. */
  sure: number;
}

// For the languages that the Snowball package lacks, or whose stemmer needs the marks that folding drops.
const AFFIXES: Partial<Record<Language, Affixes>> = {
  pl: {
    prefixes: '',
    suffixes: `a e i o u y em om ie ia iu ow ej ym im ych ich ymi imi ego emu ami ach owi owie ac ec ic yc
      am asz amy aja esz emy isz imy ysz al ala ali il ila ili yl yla yli uje uja ujemy owac owal owala
      ujesz ywac ywal ywala any ana ane ony ona one owany owana owane ywany ywana ywane`,
    depth: 1,
    sure: 3,
  },
  tr: {
    prefixes: '',
    suffixes: `lar ler i u a e yi yu ya ye si su ni nu na ne in un nin nun im um m miz muz imiz umuz da de ta
      te nda nde dan den tan ten ndan nden la le yla yle ki dir dur tir tur yor iyor uyor iyor>a iyor>e uyor>a
      di du ti tu mis mus acak ecek yacak yecek ar er ir ur r mak mek ma me mali meli iz uz k g>k b>p d>t`,
    depth: 4,
    sure: 5,
  },
  id: {
    prefixes:
      'di ke se ter ber be per me mem men meng pe pem pen peng mem>p men>t meng>k meny>s pem>p pen>t peng>k peny>s',
    suffixes: 'nya ku mu lah kah kan an i',
    depth: 4,
    sure: 5,
  },
  hi: {
    prefixes: '',
    suffixes: `ा ी े ो ि ु ू ें ों ीं ां एं ओं ाएं ाओं ियां ियों ता ती ते ना नी ने कर या ए ई ेगा ेगी ेंगे ूंगा ूंगी एगा एगी एंगे`,
    depth: 1,
    sure: 2,
  },
  bn: {
    prefixes: '',
    suffixes: `টি টা গুলো গুলি রা দের ের র কে তে ে য় য়ের ই ও া ি ো েন ন ছে ছেন ছি চ্ছে চ্ছেন েছে েছেন েছি বে বেন ব ল লো লেন লাম`,
    depth: 2,
    sure: 3,
  },
  ar: {
    prefixes: 'ال وال بال كال فال لل و ب ل ف ي ت ن ا سي ست سن',
    suffixes: 'ه ها هم ك ي نا ات ان ون ين وا يه ت ته تها تي تنا ا',
    depth: 3,
    sure: 3,
  },
  ko: {
    prefixes: '',
    // Single letters are the finals that close a stem's last syllable, and the vowels that an ending changes.
    suffixes: `은 는 이 가 을 를 의 에 에서 에게 한테 께 로 으로 와 과 랑 이랑 하고 도 만 부터 까지 마다 보다 처럼 들 님 씨 이다
      이야 야 예요 이에요 입니다 인가요 라는 이라는 다 는다 \u11ab다 습니다 \u11b8니다 어 아 요 고 지 니 나 까 서 면 으면 기 게 었 았
      \u11bb \u11ab \u11af 하 해 되 돼 \u1167>\u1175 \u116a>\u1169 \u116f>\u116e`,
    depth: 4,
    sure: 4,
  },
};

const parse = memo((list) =>
  (list.match(/\S+/g) ?? []).map((rule) => {
    const [from = '', to = ''] = rule.split('>').map(keyOf);
    return { from, to };
  }),
);

function shorten(word: string, { prefixes, suffixes }: Affixes): string[] {
  const stems: string[] = [];
  for (const { from, to } of parse(prefixes))
    if (word.startsWith(from)) stems.push(to + word.slice(from.length));
  for (const { from, to } of parse(suffixes))
    if (word.endsWith(from)) stems.push(word.slice(0, -from.length) + to);
  return stems.filter((stem) => stem.length >= 2);
}

export const hasPrefixes = (language: Language): boolean => Boolean(AFFIXES[language]?.prefixes);

/** Every stem that a word may have, itself included, shortest first. Null if a stemmer serves the language. */
export function stripAffixes(word: string, language: Language): string[] | null {
  const affixes = AFFIXES[language];
  if (!affixes) return null;
  const stems = new Set([word]);
  let latest = [word];
  for (let round = 0; round < affixes.depth; round++) {
    latest = latest
      .flatMap((stem) => shorten(stem, affixes))
      .filter((stem) => !stems.has(stem) && stems.add(stem));
  }
  return [...stems]
    .filter((stem) => stem === word || stem.length >= affixes.sure || frequency(stem, language) > 0)
    .sort((a, b) => a.length - b.length);
}
