from collections import Counter, defaultdict

import numpy as np
import pytest

from perceptron.learning.progress import unwatched
from perceptron.limits import DEFAULT_LIMITS
from perceptron.readers.mailbox import read_mailbox
from perceptron.spam import Recipe, labelled
from perceptron.spam.recipe import SWITCHES, Plan
from perceptron.spam.replay import replay
from perceptron.spam.training import INBOX, train

REST = (DEFAULT_LIMITS, unwatched)


def weights_in(prediction):
    return {term.word: term.weight for term in prediction.terms}


def test_the_steps_are_those_of_the_rule_written_out_in_full():
    random = np.random.RandomState(3)
    words = ["free", "money", "the", "win", "class", "lunch"]
    texts = [" ".join([*random.choice(words, 5), *["pad"] * n]) for n in range(20)]
    spam = random.rand(20) < 0.5
    mail, plan = labelled(texts, spam), Plan(held_out=0, epochs=4)
    steps = list(replay(mail, None, plan, *REST).steps())
    assert len(steps) == 80

    weights = defaultdict(int)
    for step, row in zip(steps, np.tile(np.random.RandomState(0).permutation(20), 4), strict=True):
        inputs = Counter([*texts[row].split(), "BIAS"])
        total = sum(weights[word] * count for word, count in inputs.items())
        assert (step.before.sum, step.target == "spam") == (total, spam[row])
        difference = int(spam[row]) - int(total > 0)
        for word, count in inputs.items():
            weights[word] += difference * count
        assert step.changes == bool(difference)
        assert weights_in(step.after) == {word: weights[word] for word in inputs}

    learned = train(mail, None, plan, *REST).filter
    assert {**learned.look_up(" ".join([*words, "pad"])), "BIAS": learned.bias} == weights


@pytest.mark.parametrize(
    "plan",
    [
        Plan(),
        Plan(recipe=Recipe.of(set(SWITCHES) - {"averaging"})),
        Plan(words=("free", "money", "zorblax"), epochs=2, seed=7),
    ],
)
def test_the_last_weights_of_the_steps_are_the_filters(plan):
    inbox, weights = read_mailbox([INBOX]), {}
    for step in replay(inbox, None, plan, *REST).steps():
        before = weights_in(step.before)
        assert before == {word: weights.get(word, 0) for word in before}
        weights |= weights_in(step.after)
    learned = train(inbox, None, plan, *REST).filter
    assert weights.pop("BIAS") == learned.bias
    assert weights == learned.look_up(" ".join(weights))
    assert len(weights) == len(learned.vocabulary)


def test_a_blank_email_is_a_step_that_moves_only_the_bias():
    mail = labelled(["", "see you"], ["spam", "ham"])
    steps = replay(mail, None, Plan(held_out=0), *REST).steps()
    assert weights_in(next(step for step in steps if step.changes).after) == {"BIAS": 1}
