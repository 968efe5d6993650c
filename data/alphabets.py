#!/usr/bin/env python3
"""Writes alphabets.txt, counting letters in the word frequencies of the `wordfreq` package.

Usage: data/alphabets.py
"""

import unicodedata
from collections import Counter
from pathlib import Path

import regex
import wordfreq

LATIN = "abcdefghijklmnopqrstuvwxyz"
CYRILLIC = "абвгдежзиклмнопрстуфхцчш"
ARABIC = "ابتثجحخدذرزسشصضطظعغفقلمنو"
SCALE = 10_000
# A script with more signs than this is cut off after its commonest.
MAX_SIGNS = 150


def latin(more="", without=""):
    return "".join(letter for letter in LATIN if letter not in without) + more


def span(first, last):
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


# Name, code, rough millions of speakers, the alphabet, and the variants of its letters. An
# alphabet in braces is a Unicode script, of which the commonest signs are taken.
LANGUAGES = [
    ("English", "en", 1500, LATIN, ""),
    ("Spanish", "es", 560, latin("ñ"), "áéíóúü"),
    ("French", "fr", 310, LATIN, "àâçéèêëîïôùûüœ"),
    ("Portuguese", "pt", 260, LATIN, "áàâãçéêíóôõú"),
    ("Indonesian", "id", 200, LATIN, ""),
    ("German", "de", 130, latin("äöü"), ""),
    ("Turkish", "tr", 90, latin("çğöşü", "qwx"), "ıâ"),
    ("Vietnamese", "vi", 85, "{Latin}", ""),
    ("Italian", "it", 65, LATIN, "àèéìòù"),
    ("Polish", "pl", 40, latin("ąćęłńóśźż", "qvx"), ""),
    ("Dutch", "nl", 25, LATIN, "éèëïö"),
    ("Romanian", "ro", 25, latin("ăâîșț"), ""),
    ("Hungarian", "hu", 13, latin("áéíóöőúüű"), ""),
    ("Swedish", "sv", 13, latin("åäö"), "é"),
    ("Czech", "cs", 12, latin("áčďéěíňóřšťúůýž"), ""),
    ("Catalan", "ca", 9, latin("ç"), "àèéíïòóúü"),
    ("Croatian", "hr", 7, latin("čćđšž", "qwxy"), ""),
    ("Slovak", "sk", 7, latin("áäčďéíĺľňóôŕšťúýž"), ""),
    ("Danish", "da", 6, latin("æøå"), "é"),
    ("Finnish", "fi", 6, latin("äö"), "å"),
    ("Norwegian", "no", 5, latin("æøå"), "é"),
    ("Lithuanian", "lt", 3, latin("ąčęėįšųūž", "qwx"), ""),
    ("Slovenian", "sl", 2, latin("čšž", "qwxy"), ""),
    ("Latvian", "lv", 2, latin("āčēģīķļņšūž", "qwxy"), ""),
    ("Icelandic", "is", 1, latin("áðéíóúýþæö", "cqwz"), ""),
    ("Russian", "ru", 250, CYRILLIC + "ёйщъыьэюя", ""),
    ("Ukrainian", "uk", 40, CYRILLIC + "ґєіїйщьюя", ""),
    ("Serbian", "sr", 10, CYRILLIC + "ђјљњћџ", ""),
    ("Bulgarian", "bg", 8, CYRILLIC + "йщъьюя", ""),
    ("Macedonian", "mk", 2, CYRILLIC + "ѓѕјљњќџ", ""),
    ("Greek", "el", 13, "αβγδεζηθικλμνξοπρστυφχψω", "άέήίόύώϊϋ"),
    ("Hebrew", "he", 9, "אבגדהוזחטיכלמנסעפצקרשת", "ךםןףץ"),
    ("Arabic", "ar", 330, ARABIC + "كهي", "ءآأؤإئةى"),
    ("Urdu", "ur", 230, ARABIC + "پٹچڈڑژکگںہھیے", "آئؤ"),
    ("Persian", "fa", 80, ARABIC + "پچژکگهی", "آئ"),
    ("Hindi", "hi", 600, "{Devanagari}", ""),
    ("Bengali", "bn", 270, "{Bengali}", ""),
    ("Tamil", "ta", 85, "{Tamil}", ""),
    ("Hiragana", "ja", 120, "{Hiragana}", ""),
    ("Katakana", "ja-kana", 120, "{Katakana}", ""),
    ("Korean", "ko", 80, "{Hangul}", ""),
]
# `wordfreq` has no figures for these, so their letters are listed without.
UNCOUNTED = [
    ("Thai", "th", 60, span("ก", "ฮ").translate(dict.fromkeys(map(ord, "ฃฅฤฦ")))),
    ("Burmese", "my", 43, span("က", "အ")),
    ("Armenian", "hy", 5, span("ա", "ֆ")),
    ("Georgian", "ka", 4, span("ა", "ჰ")),
]
SOURCES = {"hr": "sh", "sr": "sh", "no": "nb", "ja-kana": "ja"}
# `wordfreq` keeps Serbian in Latin letters.
SERBIAN = dict(zip(["lj", "nj", "dž", *"abvgdđežzijklmnoprstćufhcčš"], "љњџабвгдђежзијклмнопрстћуфхцчш", strict=True))


def count(code):
    counts = Counter()
    for word, frequency in wordfreq.get_frequency_dict(SOURCES.get(code, code), "small").items():
        if code == "sr":
            word = regex.sub("|".join(SERBIAN), lambda match: SERBIAN[match[0]], word)
        for sign in regex.findall(r"\X", unicodedata.normalize("NFC", word.casefold())):
            counts[sign] += frequency
    return counts


def row(name, code, speakers, letters, variants):
    counts = count(code)
    if letters.startswith("{"):
        signs = (sign for sign, _ in counts.most_common() if regex.match(rf"(?=\p{{L}})\p{letters}", sign))
        letters = [sign for sign in signs if counts[sign] * SCALE >= counts.total() / 2][:MAX_SIGNS]
    total = sum(counts[letter] for letter in [*letters, *variants])

    def shares(some):
        return " ".join(f"{it}={max(1, round(counts[it] * SCALE / total))}" for it in some)

    return [name, code, speakers, shares(letters), shares(variants)]


def main():
    rows = [row(*language) for language in LANGUAGES]
    rows += [[name, code, speakers, " ".join(letters), ""] for name, code, speakers, letters in UNCOUNTED]
    header = [
        "# Written by alphabets.py. The letters were counted in the word frequencies of wordfreq 3.1.1, by",
        "# Robyn Speer (https://doi.org/10.5281/zenodo.7199437). Those are under CC BY-SA 4.0, and draw on",
        "# Wikipedia, OpenSubtitles, Google Books Ngrams, the freely available SUBTLEX lists by Marc",
        "# Brysbaert and others, the Leeds Internet Corpus and ParaCrawl.",
        f"# name | code | rough millions of speakers | letters in {SCALE:,} | variants of letters",
    ]
    lines = header + ["|".join(map(str, fields)) for fields in rows]
    (Path(__file__).parent / "alphabets.txt").write_bytes("".join(line + "\n" for line in lines).encode())


if __name__ == "__main__":
    main()
