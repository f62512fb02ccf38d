"""Old print: mend what the engine misread, and keep what the printer set."""

import itertools
import random
import re
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

import ocrfix
from ocrfix.correction.context import ContextCorrector
from ocrfix.edits import Line
from ocrfix.errors import UsageError
from ocrfix.model.context import ContextModel
from ocrfix.model.languages import known_language
from ocrfix.training.context import train_context
from tests.context.texts import corrected

wordfreq = pytest.importorskip("wordfreq")

CASES = [
    line.split("\t")
    for line in (Path(__file__).parent / "cases.txt").read_text(encoding="utf-8").splitlines()
    if line and line[0] != "#"
]


def prose(language, n_words, seed=0):
    """Lines of words drawn by their frequency."""
    words = [w for w in wordfreq.top_n_list(language, 4000) if w.isalpha()]
    weights = [wordfreq.word_frequency(word, language) for word in words]
    drawn = random.Random(seed).choices(words, weights, k=n_words)
    return "\n".join(" ".join(drawn[k : k + 10]) for k in range(0, n_words, 10))


def with_long_s(text, read_as="f"):
    return re.sub(r"s(?=[a-z])", read_as, text)


def with_noise(text, printed, read, rate=0.08):
    draw = random.Random(1)
    return re.sub(printed, lambda m: read if draw.random() < rate else m[0], text)


def n_wrong(text, truth):
    return Levenshtein.distance(text.split(), truth.split())


@pytest.mark.parametrize(("language", "case"), sorted(CASES))
def test_cases(language, case):
    language, _, form = language.partition(":")
    parts = []
    for k, part in enumerate(re.split("⟨(.*?)⟩", unicodedata.normalize(form or "NFC", case))):
        read, *right = re.split("[→~]", part) if k % 2 else [part]
        parts.append((read, right if k % 2 and "→" in part else [read, *right]))
    allowed = set(map("".join, itertools.product(*(right for _, right in parts))))
    line = "".join(read for read, _ in parts)
    assert corrected(ContextCorrector(None, language=language), line) in allowed


@pytest.mark.parametrize("n_words", [400, 4000, 30_000])
def test_a_longer_book_is_mended_no_less(english, n_words):
    truth = prose("en", n_words)
    read = with_long_s(truth)
    assert n_wrong(corrected(english, read), truth) < 0.15 * n_wrong(read, truth)


def test_a_run_says_what_it_found_and_keeps_the_spelling(english):
    truth = re.sub(r"(?<=[a-z])v", "u", prose("en", 5000))
    read = with_long_s(truth)
    findings = dict(english.correct([Line(line) for line in read.split("\n")]).findings)
    assert findings["long s read as f"] > 0.8 * (read.count("f") - truth.count("f"))
    assert findings["spelling kept: u for v"] > 100
    assert corrected(english, read).count("v") == read.count("v")


def test_a_folder_that_mixes_books_mends_only_the_old_one(tmp_path):
    old, new = prose("en", 6000), prose("en", 6000, seed=2)
    model = train_context(
        documents=[list(map(Line, text.split("\n"))) for text in (with_long_s(old), new)],
        language="en",
    )
    assert "long s read as f" in model.describe()["found"]
    corrector = ContextCorrector(type(model).from_arrays(model.to_arrays()))
    page = old[:2500].rpartition("\n")[0]
    assert n_wrong(corrected(corrector, with_long_s(page)), page) < 6
    page = new[:2500].rpartition("\n")[0] + "\nthe fame of the cafe was a fight for the wife"
    assert corrected(corrector, page) == page


def test_a_long_s_is_written_where_the_book_has_it_and_never_last(english):
    truth = with_long_s(prose("en", 3000), "ſ")
    read = with_noise(with_noise(truth, "ſ", "f", 0.3), r"s\b", "f", 0.1)
    output = corrected(english, read)
    assert n_wrong(output, truth) < 0.3 * n_wrong(read, truth)
    assert not re.search(r"ſ\b", output)


def test_pairs_typed_with_a_long_s_do_not_put_it_last():
    truth = with_long_s(prose("en", 4000), "ſ").split("\n")
    pairs = [(line.replace("ſ", "f"), line) for line in truth]
    output = ocrfix.correct("he faid that thif waf hif houfe", ocrfix.train(pairs=pairs)).text
    assert "ſaid" in output and not re.search(r"ſ\b", output)


def test_a_change_that_leaves_an_unknown_word_is_marked(english):
    lines = with_long_s(prose("en", 3000) + "\nthe castrisham of the day").split("\n")
    (edit,) = [e for e in english.correct(list(map(Line, lines))).edits if "caftri" in e.ocr]
    assert edit.changed and edit.doubtful


def test_a_french_passage_in_noisy_english_is_left_alone(english):
    noisy, french = with_noise(prose("en", 3000), "[ce]", "o"), prose("fr", 300)
    output = corrected(english, f"{noisy}\n{french}\n{noisy[:999]}").split("\n")[300:330]
    assert n_wrong("\n".join(output), french) <= 1


def test_two_languages_are_each_mended():
    truth = prose("de", 1500) + "\n" + prose("fr", 1500)
    read = with_noise(truth, "(?<=[a-z]{3})e", "c")
    output = corrected(ContextCorrector(None, language="ger+fra"), read)
    for part in (slice(150), slice(150, None)):
        before, after, right = ("\n".join(t.split("\n")[part]) for t in (read, output, truth))
        assert n_wrong(after, right) < 0.4 * n_wrong(before, right)


@pytest.mark.parametrize(
    ("given", "code"),
    [("fr+DE", "de+fr"), ("ger", "de"), ("frk", "de"), ("deu_latf", "de"), ("en_GB", "en"),
     ("lat", "la"), ("grc", "grc"), ("gre", "el"), ("srp_latn", "sr"), ("nor", "nb")],
)  # fmt: skip
def test_language_codes(given, code):
    assert known_language(given) == code


@pytest.mark.parametrize("given", ["xx", "de+", "klingon"])
def test_a_wrong_code_is_named(given):
    with pytest.raises(UsageError, match="unknown language"):
        known_language(given)


@pytest.mark.parametrize(
    ("language", "listed", "write", "printed", "read"),
    [
        ("sr", "sh", str.maketrans("abvgdezijklmnoprstuc", "абвгдезијклмнопрстуц"), "н", "п"),
        ("ro", "ro", str.maketrans("șț", "şţ"), "(?<=[şţ])i", "l"),
        ("he", "he", {ord("ב"): "בְּ", ord("ל"): "לָ", ord("מ"): "מִ"}, "ר", "ד"),
    ],
)
def test_words_are_looked_up_as_the_list_writes_them(language, listed, write, printed, read):
    words = prose(listed, 2500).translate(write).split()
    truth = " ".join(w for w in words if language != "sr" or not re.search("[a-zčćšžđ]", w))
    noisy = with_noise(truth, printed, read, 0.2)
    corrector = ContextCorrector(None, language=language)
    assert not corrector.correct([Line(noisy)]).notices
    alone = n_wrong(corrected(ContextCorrector(None), noisy), truth)
    assert n_wrong(corrected(corrector, noisy), truth) <= min(alone, 0.6 * n_wrong(noisy, truth))


def test_latin_with_a_long_s():
    truth = (
        "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani, "
        "tertiam qui ipsorum lingua Celtae, nostra Galli appellantur. Hi omnes lingua, institutis, "
        "legibus inter se differunt. Horum omnium fortissimi sunt Belgae, propterea quod a cultu "
        "atque humanitate provinciae longissime absunt, minimeque ad eos mercatores saepe commeant."
    )
    output = corrected(ContextCorrector(None, language="lat"), with_long_s(truth))
    assert n_wrong(output, truth) <= 2


def test_the_last_accent_of_greek_follows_from_the_next_word():
    line = "καὶ {} δὲ τὸν λόγον {} εἶπε πρὸς αὐτόν, καὶ ἀνήρ τις ἦλθεν ἐπὶ τὴν πόλιν."
    output = corrected(ContextCorrector(None, language="grc"), line.format("μετά", "αὐτός"))
    assert output == line.format("μετὰ", "αὐτὸς")


@pytest.mark.parametrize("text", ["", "1 2 3", "…", "漢字 かな", "& & &", "a" * 50])
def test_text_without_words_to_profile(english, text):
    assert corrected(english, text) == corrected(ContextCorrector(None), text) == text


def test_the_odds_of_a_misreading_match_a_sum_over_every_labelling():
    from ocrfix.correction.context.profile.explanations import misread_odds

    def rising(start, n):
        return np.prod(start + np.arange(n))

    draw = np.random.default_rng(0)
    for _ in range(50):
        source, itself, rate = 10 ** draw.uniform(-4, 0, 3)
        n_source, n_read, spread = draw.integers(0, 9), draw.integers(1, 7), 0.7
        wrong = right = 0.0
        for misread in itertools.product((0, 1), repeat=n_read):
            k = sum(misread)
            p = rising(source + n_source, k) * rising(itself, n_read - k)
            p *= rising(spread, k) / rising(spread / rate + n_source, k)
            wrong, right = wrong + p * misread[0], right + p * (1 - misread[0])
        arrays = (np.array([x], float) for x in (source, itself, n_source, n_read, rate))
        assert misread_odds(*arrays, spread)[0] == pytest.approx(wrong / right, rel=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_the_trie_search_finds_what_trying_every_rewrite_finds(seed):
    from ocrfix.correction.context.profile.paths import Forms, index_rewrites, paths_to
    from ocrfix.model.profile import Rewrite
    from ocrfix.model.vocabulary import Vocabulary

    draw = random.Random(seed)

    def some(n):
        return sorted({"".join(draw.choices("abc", k=draw.randint(1, 4))) for _ in range(n)})

    def sources(form, left):
        """Each text that at most ``left`` rewrites turn into the form, once for each way."""
        if not form:
            yield ""
            return
        yield from (form[0] + rest for rest in sources(form[1:], left))
        for source, result, _ in rewrites * (left > 0):
            if form.startswith(result):
                yield from (source + rest for rest in sources(form[len(result) :], left - 1))

    words, forms = some(40), some(20)
    rewrites = [Rewrite(*sides, 0) for sides in (("a", "b"), ("c", "ab"), ("bb", "c"), ("", "a"))]
    trie = Vocabulary.of(Forms.of(words).symbols, np.full(len(words), 0.01)).trie
    index = index_rewrites(rewrites, np.full((4, 3), 0.5), np.ones(4, bool))
    never = np.zeros(len(forms), np.int64)
    paths = paths_to(Forms.of(forms), trie, index, never + 1e-9, never)
    expected = [sum(text in words for text in sources(form, 4)) for form in forms]
    assert np.bincount(paths["form"], minlength=len(forms)).tolist() == expected


@pytest.mark.parametrize(
    ("read", "printed"),
    [
        ("under»\nstand", "under-\nstand"),
        ("gov-,\nernment", "gov-\nernment"),
        ("it,\nor", None),
        ("sun?\nlight", None),
    ],
)
def test_a_misread_hyphen_at_a_line_end(english, read, printed):
    text = "It was a very beau-\ntiful day, and we did not {} of it at all."
    assert corrected(english, text.format(read)) == text.format(printed or read)


def test_a_few_typed_words_do_not_make_suspects_of_all_that_they_lack():
    typed, text = prose("fr", 1500, seed=1), prose("fr", 12_000, seed=2)
    corrector = ContextCorrector(train_context(corpus=[typed]))
    assert n_wrong(corrected(corrector, with_noise(text, "e", "c", 0.03)), text) < n_wrong(
        with_noise(text, "e", "c", 0.03), text
    )
    assert n_wrong(corrected(corrector, text), text) < 0.002 * 12_000


def test_a_control_character_in_a_word_does_not_damage_a_learned_model():
    text = prose("en", 3000) + "\nthe sep\x1arator and the mark\x02"
    model = train_context(documents=[list(map(Line, text.split("\n")))], language="en")
    assert ContextModel.from_arrays(model.to_arrays()).profile.forms == model.profile.forms


def test_one_turkish_name_does_not_dot_every_capital_i():
    text = "I went to İzmir, and I saw it. Tt was the first time that I had been there."
    assert " It was" in corrected(ContextCorrector(None, language="en", s=0, margin=-3), text)
