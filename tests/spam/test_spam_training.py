from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import Perceptron

from perceptron.learning.preparation import shuffled
from perceptron.learning.progress import unwatched
from perceptron.learning.refusal import InputError
from perceptron.limits import DEFAULT_LIMITS, Limits
from perceptron.readers.mailbox import read_mailbox
from perceptron.spam import Recipe, counting, fitting, labelled, train_filter
from perceptron.spam.evaluation import Confusion, trade_off
from perceptron.spam.recipe import SWITCHES, Plan
from perceptron.spam.split import split_mail
from perceptron.spam.training import INBOX, switch_effects

PAIR = labelled(["free money", "see you"], ["spam", "ham"])


@pytest.fixture(scope="module")
def inbox():
    return read_mailbox([INBOX])


@pytest.fixture(scope="module")
def noisy():
    """Sixty distinct emails of plain words, with labels that no weights fit."""
    random = np.random.RandomState(1)
    words = ["free", "money", "the", "win", "class", "lunch"]
    texts = [
        " ".join([*random.choice(words, 7), *["pad"] * (n % 2), f"id{n // 2}"]) for n in range(60)
    ]
    return texts, random.rand(60) < 0.4


def by_the_book(inputs, spam, margin, epochs):
    """The weights after every step, from the rule written out in full."""
    weights, history = np.zeros(inputs.shape[1]), []
    for row in np.tile(shuffled(len(spam), 0), epochs):
        fired = inputs[row] @ weights > (margin if spam[row] else -margin)
        weights = weights + (int(spam[row]) - int(fired)) * inputs[row]
        history.append(weights)
    return np.array(history)


def weights_of(model, words):
    return [*map(float, model.look_up(" ".join(words)).values()), float(model.bias)]


@pytest.mark.parametrize("switches", [(), ("presence",), ("margin",), ("averaging", "margin")])
def test_training_matches_the_rule_on_scikit_learns_counts(noisy, switches):
    texts, spam = noisy
    recipe = Recipe(**dict.fromkeys(switches, True))
    counter = CountVectorizer(binary=recipe.presence)
    inputs = np.column_stack([counter.fit_transform(texts).toarray(), np.ones(len(texts))])
    history = by_the_book(inputs, spam, int(recipe.margin), epochs=3)
    expected = history.mean(axis=0) if recipe.averaging else history[-1]

    training = train_filter(labelled(texts, spam), recipe=recipe, epochs=3, held_out=0)
    learned = weights_of(training.filter, counter.get_feature_names_out())
    assert learned == pytest.approx(expected, abs=0.00051)
    assert training.training_errors[-1] == ((inputs @ learned > 0) != spam).sum()


def test_rarity_and_length_scaling_are_tf_idf(noisy):
    texts, spam = noisy
    peer = TfidfVectorizer().fit(texts)
    expected = peer.transform(["free free win id3"]).toarray()[0]
    recipe = Recipe(rarity=True, length=True)
    model = train_filter(labelled(texts, spam), recipe=recipe, held_out=0).filter
    _, *terms = model.classify("free free win id3 unseen").terms
    assert {term.word: float(term.value) for term in terms} == pytest.approx(
        {word: expected[peer.vocabulary_[word]] for word in ("free", "win", "id3")}, abs=0.001
    )


def test_signs_shapes_and_leaning_change_the_features():
    mail = labelled(["win £250 now", "tea now"], [1, 0])
    plain = train_filter(mail).filter
    rich = train_filter(mail, recipe=Recipe(signs=True, shapes=True, leaning=True)).filter
    assert plain.classify("£900 now").unknown == ("900",)
    values = {term.word: float(term.value) for term in rich.classify("£900 now").terms}
    leaning = round((1 + np.log(2)) ** 0.5, 3)
    assert values == {"BIAS": 1, "£": leaning, "000": leaning, "now": 1}


@pytest.mark.parametrize("recipe", ["textbook", "strong"])
def test_the_scores_are_those_of_judging_each_email_alone(inbox, recipe):
    texts, spam = inbox.texts.to_pylist(), inbox.spam
    test = labelled(texts[300:], spam[300:])
    training = train_filter(labelled(texts[:300], spam[:300]), test=test, recipe=recipe)
    sums = {text: float(training.filter.classify(text).sum) for text in texts[300:]}
    wrong = {
        text for text, truth in zip(sums, spam[300:], strict=True) if (sums[text] > 0) != truth
    }
    assert {email.text: email.sum for email in training.misjudged} == {t: sums[t] for t in wrong}
    assert training.test.errors == training.held_out_errors[-1] == len(wrong) > 0
    assert training.thresholds[0] == training.test


def test_the_size_of_the_blocks_changes_nothing(inbox, monkeypatch):
    whole = train_filter(inbox, recipe="strong", words=["free", "you", "!", "£"])
    monkeypatch.setattr(counting, "BLOCK_BYTES", 3000)
    monkeypatch.setattr(fitting, "BLOCK_INPUTS", 500)
    parts = train_filter(inbox, recipe="strong", words=["free", "you", "!", "£"])
    assert replace(parts, filter=None) == replace(whole, filter=None)


def test_the_split_is_seeded_and_stratified_and_keeps_copies_together():
    prints = np.concatenate([np.arange(100), np.arange(100), [0, 1, 2, 3, 4, 5]])
    spam = np.concatenate([np.arange(100) < 30, np.arange(100) < 30, [False] * 6])
    splits = [split_mail(prints, spam, len(spam), Plan(seed=seed)) for seed in (0, 0, 1)]
    for split in splits:
        assert not set(prints[split.training]) & set(prints[split.held_out])
        assert (spam[split.held_out].sum(), len(set(prints[split.held_out]))) == (6, 20)
        assert split.duplicates == 100
    assert splits[0].training.tolist() == splits[1].training.tolist()
    assert splits[0].held_out.tolist() != splits[2].held_out.tolist()


def test_all_test_mail_is_scored_and_none_of_it_is_learned_from():
    mail = labelled(["free money", "see you", "Secret  PRIZE!", "see you"], [1, 0, 1, 0])
    training = train_filter(mail, test=labelled(["secret prize"] * 3, ["spam"] * 3))
    assert (training.spam_read, training.ham_read) == (2, 2)
    assert (training.test.spam, training.trained_on, training.duplicates) == (3, 2, 2)
    assert training.filter.look_up("secret") == {"secret": None}


def test_chosen_words_alone_get_weights_in_the_order_given(inbox):
    model = train_filter(inbox, words=["Prize", "zzz", "!"]).filter
    prediction = model.classify("you won a prize")
    assert [term.word for term in prediction.terms] == ["BIAS", "prize", "zzz", "!"]
    assert (prediction.terms[2].weight, prediction.unknown) == (0, ("you", "won", "a"))


def test_a_filter_learns_a_script_without_spaces():
    texts = ["免费领取大奖", "点击免费赢钱", "明天一起上课", "我们明天考试"]
    model = train_filter(labelled(texts, [1, 1, 0, 0]), recipe="strong", held_out=0).filter
    assert [model.classify(text).label for text in ("全部免费", "明天见")] == ["spam", "ham"]


def test_an_email_is_read_as_far_as_one_can_be_typed():
    mail = labelled(["free money zebra", "see you"], [1, 0])
    model = train_filter(mail, limits=Limits(email_length=10)).filter
    assert model.look_up("zebra") == {"zebra": None}


def test_raising_the_threshold_trades_spam_caught_for_ham_passed():
    table = trade_off(np.array([-4.0, -1, 2, -3, 1, 5]), np.array([0, 0, 0, 1, 1, 1], bool))
    ways = list(table.values())
    assert ways[0] == Confusion(spam_caught=3, spam_missed=0, ham_passed=1, ham_blocked=2)
    assert table[0] == Confusion(spam_caught=2, spam_missed=1, ham_passed=2, ham_blocked=1)
    assert ways[-1] == Confusion(spam_caught=1, spam_missed=2, ham_passed=3, ham_blocked=0)


def test_a_switchs_effect_is_the_result_of_training_with_it(inbox):
    effects = switch_effects(inbox, None, Plan(), DEFAULT_LIMITS, unwatched)
    alone = {name: train_filter(inbox, recipe=Recipe(**{name: True})) for name in SWITCHES}
    assert effects == {name: training.test.errors for name, training in alone.items()}


@pytest.mark.parametrize("during", ["Counting words", "Training"])
def test_progress_can_cancel(inbox, monkeypatch, during):
    monkeypatch.setattr(counting, "BLOCK_BYTES", 3000)

    def cancel(stage, share):
        if stage == during and share > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train_filter(inbox, progress=cancel)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mail": labelled(["a", "b"], [1, 1])}, "All of this mail is spam"),
        ({"mail": labelled([], [])}, "Add some spam and some ham"),
        ({"mail": labelled(["", "!"], [1, 0])}, "no words"),
        ({"test": PAIR}, "copy of a held-out one"),
        ({"recipe": "best"}, "textbook or strong"),
        ({"words": []}, "at least one word"),
        ({"epochs": 0}, "at least 1"),
        ({"epochs": 10_001}, "The limit is 10,000"),
        ({"held_out": 1}, "below 1"),
        ({"seed": -1}, "The seed"),
    ],
)
def test_what_cannot_be_trained_is_refused_with_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        train_filter(**{"mail": PAIR} | options)


@pytest.mark.parametrize(
    ("texts", "labels", "cause"),
    [(["a"], [], "1 texts but 0"), (["a"], ["maybe"], "not a label"), ([None], [1], "not text")],
)
def test_bad_texts_and_labels_are_refused(texts, labels, cause):
    with pytest.raises(InputError, match=cause):
        labelled(texts, labels)


def test_the_built_in_inbox_has_400_distinct_emails_and_ham_that_says_free(inbox):
    texts = inbox.texts.to_pylist()
    assert train_filter(held_out=0).trained_on == len(texts) >= 400
    assert any("free" in text for text, spam in zip(texts, inbox.spam, strict=True) if not spam)


def test_the_textbook_recipe_gets_97_percent_of_unseen_text_messages(corpus):
    training = train_filter(corpus("SMSSpamCollection"))
    assert (training.spam_read, training.ham_read) == (747, 4827)
    assert training.test.errors <= 0.03 * training.test.emails


def test_the_strong_recipe_halves_scikit_learns_errors(corpus):
    mail = read_mailbox([corpus("enron1.zip")])
    distinct = dict(zip(mail.texts.to_pylist(), mail.spam, strict=True))
    texts, spam = np.array(list(distinct), object), np.array(list(distinct.values()))
    held = shuffled(len(spam), 0) < 1500
    counter = CountVectorizer()
    peer = Perceptron().fit(counter.fit_transform(texts[~held]), spam[~held])
    peer_errors = (peer.predict(counter.transform(texts[held])) != spam[held]).sum()
    test = labelled(texts[held], spam[held])
    ours = train_filter(labelled(texts[~held], spam[~held]), test=test, recipe="strong")
    assert ours.test.errors <= peer_errors / 2


def test_copies_are_found_whatever_the_order_and_spacing_of_their_words():
    draw, words = np.random.RandomState(0), [f"w{number}" for number in range(30)]
    copies = [gap.join(draw.permutation(words)) for gap in (" ", ",", ", ") * 10]
    mail = labelled([*copies, "see you"], ["spam"] * len(copies) + ["ham"])
    assert train_filter(mail, held_out=0).duplicates == len(copies) - 1
