from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron.learning.progress import unwatched
from perceptron.spam import counting, labelled
from perceptron.spam.game import edits
from perceptron.spam.words import find_words

AWKWARD = st.text(
    st.sampled_from("aB1 \n\t\u00a0'’é\u0301\u200b£!免费あก😀\ufe0fßΣ\0"), max_size=30
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FREE money,free!", ["free", "money", ",", "free", "!"]),
        ("Don’t 'quote'", ["don't", "'", "quote", "'"]),
        ("Бесплатные ДЕНЬГИ", ["бесплатные", "деньги"]),
        ("Straße STRASSE", ["strasse", "strasse"]),
        ("cafe\u0301 café", ["café", "café"]),
        ("मुफ्त पैसा", ["मुफ्त", "पैसा"]),
        ("مال مجاني", ["مال", "مجاني"]),
        ("무료 돈", ["무료", "돈"]),
        ("免费送钱。好 ok的", ["免费", "费送", "送钱", "。", "好", "ok", "的"]),
        ("ＦＲＥＥ 𝐟𝐫𝐞𝐞 fr\u200be\u00ade", ["free", "free", "free"]),
        ("a\u00a0b—c", ["a", "b", "—", "c"]),
        ("win❤\ufe0f£5", ["win", "❤", "£", "5"]),
        ("x" * 50, ["x" * 40]),
        ("a\ud800b", ["a", "?", "b"]),
        (" \n", []),
    ],
)
def test_words_are_found_in_any_alphabet(text, expected):
    assert find_words(text).names.to_pylist() == expected


def test_spans_count_characters_not_bytes():
    found = find_words("é😀 money")
    assert list(zip(found.starts, found.ends, strict=True)) == [(0, 1), (1, 2), (3, 8)]


@given(st.lists(AWKWARD | st.text(max_size=10), min_size=1, max_size=8))
def test_a_mailbox_is_counted_as_its_emails_would_be_one_by_one(texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "BLOCK_BYTES", 40)
        counted = counting.count_words(labelled(texts, ["ham"] * len(texts)).texts, unwatched)
    names = counted.names.to_pylist()

    def items(lists, number):
        return lists.items[lists.starts[number] : lists.starts[number + 1]]

    for email, text in enumerate(texts):
        pieces = items(counted.pieces, email)
        in_bulk = Counter(names[word] for piece in pieces for word in items(counted.words, piece))
        assert in_bulk == Counter(find_words(text).names.to_pylist())


@pytest.mark.parametrize(
    ("text", "expected"),
    [("WIN  free money", 0), ("win money", 1), ("win fr3e money", 1), ("win free money a-b", 3)],
)
def test_an_edit_adds_removes_or_replaces_one_word_or_sign(text, expected):
    assert edits("win free money", text) == expected
