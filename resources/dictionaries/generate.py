"""Rebuilds the dictionaries in this folder from their published sources. NOTICES.md credits each.

    pip install -r resources/dictionaries/requirements.txt
    python resources/dictionaries/generate.py

It also needs npm, to fetch the sources that are published there. Each file is gzipped UTF-8 with one
`key<TAB>value value ...` a line, sorted by key, so that the app searches it without parsing it.
"""

import gzip
import importlib.resources
import json
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

import snowballstemmer
from simplemma.strategies import DefaultDictionaryFactory
from wordfreq import get_frequency_dict, top_n_list
from wordfreq import freq_to_zipf as zipf

import thesauri

HERE = Path(__file__).parent
COMMON_WORDS = 6_000
INFLECTED_WORDS = 50_000
COMPOUND_PARTS = 40_000
SNOWBALL = dict(en="english", es="spanish", fr="french", pt="portuguese", it="italian", de="german", nl="dutch_porter", ru="russian")

# The lemmatiser gives a form one lemma, but "to go" shares its past tenses with "to be".
SHARED_FORMS = {
    "en": {"person": "people"},
    "es": {"ir": "fui fuiste fue fuimos fuisteis fueron"},
    "pt": {"ir": "fui foste foi fomos foram"},
}

# Irregular participles that spaCy's tables lack, or give to another verb.
PARTICIPLES = {
    "es": "visto:ver roto:romper frito:freír impreso:imprimir",
    "pt": "aberto:abrir coberto:cobrir morto:morrer posto:pôr visto:ver vindo:vir preso:prender eleito:eleger aceso:acender",
}

LETTERS = str.maketrans({"ı": "i", "ł": "l", "ø": "o", "đ": "d", "œ": "oe", "æ": "ae", "ى": "ي", "ة": "ه", "ँ": "ं", "ৎ": "ত"})
MARKS = re.compile("(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f\u064b-\u065f\u0670\u0640\u093c\u09bc\u200c\u200d\ufe00-\ufe0f]")


def fold(word):
    """As electron/text/fold.ts does; dictionary.test.ts checks that they agree."""
    return unicodedata.normalize("NFC", MARKS.sub("", unicodedata.normalize("NFKD", word.casefold()))).translate(LETTERS)


def is_word(word):
    return bool(word) and all(unicodedata.category(c)[0] in "LM" and ord(c) < 0x10000 for c in word)


def write(language, kind, rows):
    lines = [f"{key}\t{' '.join(rows[key])}\n" for key in sorted(rows) if key and rows[key]]
    data = gzip.compress("".join(lines).encode(), mtime=0)
    (HERE / f"{language}.{kind}.gz").write_bytes(data)
    print(f"{language}.{kind}: {len(lines):,} entries, {len(data) // 1024} KB")


def common(language):
    """Word -> ten times its Zipf frequency."""
    frequency = get_frequency_dict(language)
    rows = {}
    for word in filter(is_word, top_n_list(language, COMMON_WORDS)):
        rows.setdefault(fold(word), [str(round(10 * zipf(frequency[word])))])
    return rows


def lemmas(language):
    """Frequent word -> its lemma, as the lemmatiser spells it."""
    dictionary = DefaultDictionaryFactory().get_dictionary(language)
    for word in filter(is_word, top_n_list(language, INFLECTED_WORDS)):
        for spelling in (word, word.capitalize()) if language == "de" else (word,):
            lemma = dictionary.get(spelling)
            if lemma and is_word(lemma):
                yield word, lemma


def forms(language):
    """Form -> lemmas and `=lemma` -> forms, where the stemmer alone would not join them."""
    stem = snowballstemmer.stemmer(SNOWBALL[language]).stemWord if language in SNOWBALL else lambda word: word[:-1]
    shared = [(form, lemma) for lemma, words in SHARED_FORMS.get(language, {}).items() for form in words.split()]
    if language == "en":
        usual = set(top_n_list(language, INFLECTED_WORDS))
        shared += [pair for pair in thesauri.english_exceptions() if usual.issuperset(pair)]
    rows = defaultdict(dict)
    for form, lemma in [*lemmas(language), *shared]:
        form, lemma = fold(form), fold(lemma)
        if min(len(form), len(lemma)) > 1 and stem(form) != stem(lemma):
            rows[form][lemma] = rows[f"={lemma}"][form] = True
    return rows


def homographs(language):
    """Verb forms that `forms` reads as another word, with their verbs: "hecho" is a fact, and "done"."""
    name = "fr_lemma_exc" if language == "fr" else f"{language}_lemma_lookup"
    table = json.loads(gzip.decompress((importlib.resources.files("spacy_lookups_data") / "data" / f"{name}.json.gz").read_bytes()))
    pairs = [(form, verb) for form, verbs in table["verb"].items() for verb in verbs] if language == "fr" else list(table.items())
    pairs += [tuple(pair.split(":")) for pair in PARTICIPLES.get(language, "").split()]
    stem = snowballstemmer.stemmer(SNOWBALL[language]).stemWord
    listed = forms(language)
    for form, verb in thesauri.frequent_first(language, pairs, INFLECTED_WORDS):
        joined = stem(fold(form)) == stem(fold(verb)) or fold(verb) in listed.get(fold(form), ())
        if len(form) > 2 and verb.endswith(("r", "re")) and not joined:
            yield from ((form, verb), (verb, form))


def parts(language):
    """Word -> `head` if it can end a compound, `front` if it can only begin one."""
    frequency = get_frequency_dict(language)
    frequent = set(top_n_list(language, COMPOUND_PARTS))
    rows = {}
    for word, lemma in lemmas(language):
        # Rare words of three letters are found by chance inside too many others.
        if word not in frequent or len(word) < 3 or (len(word) == 3 and zipf(frequency[word]) < 3.8):
            continue
        if language != "de" or lemma[0].isupper():
            rows[fold(word)] = ["head"]
        elif word == lemma:
            rows.setdefault(fold(re.sub("(?<=...)en$", "", word)), ["front"])
    return rows


def related(pairs):
    rows = defaultdict(dict)
    for word, other in pairs:
        if is_word(word) and is_word(other) and fold(word) != fold(other):
            rows[fold(word)][fold(other)] = True
    return {word: list(others)[:24] for word, others in rows.items()}


if __name__ == "__main__":
    for code in "en es fr pt it de nl pl tr id ru ar hi bn ko zh ja".split():
        write(code, "common", common(code))
    for code in "en es fr pt it de nl pl ru".split():
        write(code, "forms", forms(code))
    for code in ("es", "fr", "pt"):
        write(code, "kin", related(homographs(code)))
    for code in ("de", "nl"):
        write(code, "parts", parts(code))
    for code, kind, pairs in thesauri.read_all():
        write(code, kind, related(pairs))
