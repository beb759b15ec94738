import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron.learning.refusal import InputError
from perceptron.spam import SpamFilter, train_filter
from perceptron.spam.recipe import SWITCHES

EXAMPLE = SpamFilter.from_weights({"free": 4, "money": 2, "the": 0}, bias=-3)
EMAILS = ["Claim your FREE £500 prize!!", "See you at maths club", "免费送钱", "?"]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@pytest.fixture(scope="module", params=["textbook", "strong"])
def trained(request):
    return train_filter(recipe=request.param).filter


def test_free_money_is_worked_as_on_the_blackboard():
    prediction = EXAMPLE.classify("free money")
    assert [(term.word, term.value, term.weight) for term in prediction.terms] == [
        ("BIAS", 1, -3),
        ("free", 1, 4),
        ("money", 1, 2),
        ("the", 0, 0),
    ]
    assert (prediction.sum, prediction.label) == (3, "spam")


def test_words_are_counted_and_the_others_are_named():
    prediction = EXAMPLE.classify("Free, FREE lunch")
    assert prediction.sum == -3 + 2 * 4
    assert prediction.unknown == (",", "lunch")
    assert prediction.pieces == (("Free", 1), (", ", None), ("FREE", 1), (" lunch", None))


def test_a_sum_on_the_threshold_is_ham_even_where_floats_would_miss_it():
    tenths = SpamFilter.from_weights({"a": 0.1, "b": "0,2", "£": "1/3"}, bias="−0.3")
    assert (tenths.classify("a b").sum, tenths.classify("a b").label) == (0, "ham")
    assert tenths.classify("a b £").sum == Fraction(1, 3)
    assert tenths.classify("a b £", threshold="1/3").label == "ham"


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ({"free money": 1}, "“free money” counts as 2 words \\(“free”, “money”\\)"),
        ({" ": 1}, "A word is missing"),
        ({"Free": 1, "free": 2}, "“free” has 2 weights"),
        ({"free": "lots"}, "“lots” is not a number"),
        ({"free": float("nan")}, "not a number"),
        ({f"w{n}": f"1/{10**30 + n}" for n in range(99)}, "too many unlike fractions"),
    ],
)
def test_bad_weights_are_refused_with_the_cause(weights, cause):
    with pytest.raises(InputError, match=cause):
        SpamFilter.from_weights(weights)


@pytest.mark.parametrize(("text", "cause"), [(" ", "Type an email"), ("a" * 100_001, "100,000")])
def test_an_empty_or_huge_email_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        EXAMPLE.classify(text)


@given(
    st.lists(st.sampled_from(["free", "you", "£", "250", "免费送", "😀", "zq", " "]), min_size=1)
)
def test_the_terms_make_the_sum_and_the_pieces_make_the_text(trained, parts):
    text = "the " + "".join(parts)
    prediction = trained.classify(text)
    assert sum(term.value * term.weight for term in prediction.terms) == prediction.sum
    assert "".join(piece for piece, _ in prediction.pieces) == text


def test_a_correction_is_one_step_of_the_rule_and_leaves_the_old_filter_alone():
    corrected, moves = EXAMPLE.correct("free free lunch", "ham")
    assert [(move.word, move.before, move.after) for move in moves] == [
        ("BIAS", -3, -4),
        ("free", 4, 2),
    ]
    assert corrected.classify("free free lunch").sum == 0
    assert EXAMPLE.classify("free free lunch").sum == 5


def test_a_right_verdict_moves_nothing():
    assert EXAMPLE.correct("free money", "spam") == (EXAMPLE, ())


def test_a_correction_teaches_new_words_and_keeps_the_others(trained):
    text = "zorblax quuxle"
    label = "ham" if trained.classify(text).label == "spam" else "spam"
    corrected, moves = trained.correct(text, label)
    assert [move.word for move in moves] == ["BIAS", "zorblax", "quuxle"]
    assert all((move.after > move.before) == (label == "spam") for move in moves)
    assert corrected.look_up("Zorblax") == {"zorblax": moves[1].after}
    assert trained.look_up("Zorblax") == {"zorblax": None}
    assert corrected.look_up(EMAILS[0]) == trained.look_up(EMAILS[0])


def test_the_strongest_words_come_first_and_only_from_their_own_side():
    model = SpamFilter.from_weights({"a": 1, "b": 3, "c": 0, "d": -2, "e": 2})
    assert list(model.strongest("spam", 2).items()) == [("b", 3), ("e", 2)]
    assert model.strongest("ham") == {"d": -2}


def test_a_saved_filter_gives_the_same_answers(trained, tmp_path):
    for model in (trained, trained.correct(EMAILS[0], "ham")[0], EXAMPLE):
        model.save(tmp_path / "filter.json")
        loaded = SpamFilter.load(tmp_path / "filter.json")
        assert [*map(loaded.classify, EMAILS)] == [*map(model.classify, EMAILS)]


def test_a_weight_that_a_file_would_round_is_not_saved():
    with pytest.raises(InputError, match="Round the weights"):
        SpamFilter.as_file(SpamFilter.from_weights({"free": "1/3"}))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a whole spam filter file"),
        ({"version": 3}, "version 3"),
        ({"bias": "big"}, "“bias”"),
        ({"recipe": {"magic": True}}, "recipe.magic"),
        ({"words": [["a", 1, 1], ["a", 2, 1]]}, "a word comes twice"),
        ({"words": [["a", 1, 0]]}, "words.0.2"),
        ({"chosen": ["other"]}, "chosen words"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        SpamFilter.from_file(json.dumps(json.loads(SpamFilter.as_file(EXAMPLE)) | change).encode())


@given(st.sampled_from(["version", "recipe", "chosen", "bias", "words"]), JSON)
def test_any_file_is_refused_or_gives_a_working_filter(key, value):
    contents = json.loads(SpamFilter.as_file(EXAMPLE)) | {"chosen": None, key: value}
    try:
        loaded = SpamFilter.from_file(json.dumps(contents).encode())
    except InputError:
        return
    assert loaded.classify("free money").label in ("spam", "ham")


@given(
    st.dictionaries(
        st.sampled_from(["free", "money", "000", "", "FREE", "免费", "!"]),
        st.tuples(st.floats(-1e100, 1e100), st.floats(5e-324, 1e6)),
    ),
    st.floats(-1e100, 1e100),
    st.dictionaries(st.sampled_from(list(SWITCHES)), st.booleans()),
    st.booleans(),
)
def test_a_file_of_extreme_numbers_judges_exactly_and_is_saved_alike(words, bias, recipe, chosen):
    rows = [[word, *numbers] for word, numbers in words.items()]
    given = {"words": rows, "bias": bias, "recipe": recipe, "chosen": [*words] if chosen else None}
    loaded = SpamFilter.from_file(
        json.dumps(json.loads(SpamFilter.as_file(EXAMPLE)) | given).encode()
    )
    prediction = loaded.classify("Free money, 250 免费!")
    weights = {"BIAS": bias} | {word: weight for word, (weight, _) in words.items()}
    terms = [Fraction(repr(weights[term.word])) * term.value for term in prediction.terms]
    assert prediction.sum == sum(terms)
    assert (
        SpamFilter.from_file(SpamFilter.as_file(loaded)).classify("Free money, 250 免费!")
        == prediction
    )


def test_the_blackboards_row_of_weights_may_hold_the_bias():
    typed = SpamFilter.from_weights({"BIAS": -3, "free": 4, "money": 2, "the": 0})
    assert typed.classify("free money").sum == 3


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: EXAMPLE.classify(b"free"), "as a string"),
        (lambda: EXAMPLE.classify(["free"]), "as a string"),
        (lambda: EXAMPLE.strongest("Spam"), "spam or ham"),
        (lambda: train_filter([("Win", "spam")]), "labelled"),
        (lambda: train_filter(held_out="0.2"), "such as 0.2"),
        (lambda: train_filter(recipe={"presence": True}), "textbook or strong"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_refused_with_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_chosen_words_may_come_as_one_text_and_settings_as_numpy_numbers():
    training = train_filter(words="free, money", epochs=np.int64(3), seed=np.int64(1))
    assert (training.filter.chosen, len(training.training_errors)) == (("free", "money"), 3)


def test_a_version_1_file_opens_whole():
    # Stored files must open in every later release. Never change this one.
    stored = b"""{"format": "perceptron-lab spam filter", "version": 1,
        "recipe": {"presence": true, "signs": true, "shapes": true, "rarity": true,
                   "leaning": true, "length": true, "margin": true, "averaging": true},
        "chosen": null, "bias": -2, "words": [["free", 1.5, 3], ["000", 0.5, 4], ["hi", -1, 1]]}"""
    # The inputs are (3, 4) scaled to length 1, and the bias input is 0.1.
    prediction = SpamFilter.from_file(stored).classify("FREE free 250")
    assert prediction.sum == Fraction("1.5") * Fraction("0.6") + Fraction("0.4") - Fraction("0.2")
