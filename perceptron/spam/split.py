"""Which emails to learn from, and which to keep unseen."""

from dataclasses import dataclass

import numpy as np

from perceptron.learning.preparation import held_out_rows, shuffled
from perceptron.learning.refusal import InputError
from perceptron.learning.rows import Array
from perceptron.spam.recipe import Plan


@dataclass(frozen=True)
class Split:
    """Row numbers. The training rows are in the shuffled order in which they are met."""

    training: Array
    held_out: Array
    duplicates: int  # set aside: on neither side


def split_mail(fingerprints: Array, spam: Array, given: int, plan: Plan) -> Split:
    """Split so that no email has a copy on the other side.

    Rows from `given` on came as test mail, and all of them are held out. With none, a seeded
    share of each class is.
    """
    _, firsts, groups = np.unique(fingerprints, return_index=True, return_inverse=True)
    # Copies that disagree on the label are both kept, and stay together.
    distinct = np.sort(np.unique(2 * groups[:given] + spam[:given], return_index=True)[1])
    held_groups = np.zeros(len(firsts), bool)
    if given < len(spam):
        held_out = np.arange(given, len(spam))
        held_groups[groups[held_out]] = True
    else:
        firsts.sort()
        held_groups[groups[firsts]] = held_out_rows(spam[firsts], plan.held_out, plan.seed)
        held_out = distinct[held_groups[groups[distinct]]]
    training = distinct[~held_groups[groups[distinct]]]
    if len(np.unique(spam[training])) < 2:
        missing = "ham" if spam[training].any() else "spam"
        raise InputError(
            f"Every {missing} message is a copy of a held-out one, so none is left to learn from. "
            "Test on mail that differs from the training mail.",
            "test" if given < len(spam) else "data",
        )
    training = training[shuffled(len(training), plan.seed)]
    return Split(training, held_out, len(spam) - len(training) - len(held_out))
