"""A training email by email: what the trainer guessed of each, and which weights it moved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, takewhile
from typing import Literal

import numpy as np
import pyarrow as pa

from perceptron.learning import trace
from perceptron.learning.epochs import epochs_of
from perceptron.learning.progress import Progress, checkpoint
from perceptron.learning.rows import Array
from perceptron.learning.training import Run
from perceptron.limits import Limits
from perceptron.readers.arrays import strings
from perceptron.readers.mailbox import Mailbox
from perceptron.readers.report import Label
from perceptron.spam.features import DECIMALS
from perceptron.spam.filter import SpamFilter
from perceptron.spam.fitting import fit, mail_problem
from perceptron.spam.prediction import BIAS, Column, Prediction
from perceptron.spam.recipe import Plan
from perceptron.spam.split import Split
from perceptron.spam.training import prepare

# No mail is kept, so it is sent and read again for each window. Large mail gets just one.
LARGE_MAIL_BYTES = 100_000
STEPS_OF_LARGE_MAIL = 200
MOST_STEPS = 5_000

# An epoch had no mistake; the epochs ran out; or there are more steps than are shown.
Ending = Literal["learned", "spent", "cut"]


@dataclass(frozen=True)
class EmailStep:
    """One email, judged by the weights from before it and by those from after."""

    number: int
    target: Label
    changes: bool
    before: Prediction
    after: Prediction


@dataclass(frozen=True, eq=False)
class Replay:
    """The first `count` steps of a training."""

    run: Run
    count: int
    ends: Ending
    large: bool
    texts: pa.ChunkedArray
    split: Split
    reader: SpamFilter  # it turns an email into inputs, and its weights are not used
    columns: Array  # of the reader's words, among the run's weights
    limits: Limits

    def _email(self, row: int) -> tuple[Prediction, Array]:
        """A training email's terms, and the place of each among the run's weights."""
        text = self.texts[self.split.training[row]].as_py()
        # A blank email is a step too, but only a typed one may be refused as blank.
        text = text if text.strip() else "\N{ZERO WIDTH SPACE}"
        email = self.reader.classify(text, limits=self.limits)
        places = self.reader.vocabulary.find(strings(email.words[1:]))
        return email, np.append(-1, self.columns[places])

    def steps(self, first: int = 1) -> Iterator[EmailStep]:
        email_at = cache(self._email)
        for step in islice(trace.steps(self.run, first), max(0, self.count - first + 1)):
            checkpoint()
            [[result]] = step.results
            email, columns = email_at(result.row)
            before = _weighed(email, step.before[0, columns])
            # The guess is the trainer's own, even where its floats missed a tie.
            before = replace(before, label="spam" if result.sum > 0 else "ham")
            changes = bool(result.difference)
            after = _weighed(email, step.after[0, columns]) if changes else before
            yield EmailStep(step.number, "spam" if result.target else "ham", changes, before, after)

    def strongest_over_time(self) -> tuple[list[int], dict[str, list[float]]]:
        """Step numbers, and at each the bias and the words that end strongest on either side."""
        last = next(trace.steps(self.run, self.count)).after[0, self.columns]
        places = dict.fromkeys((int(last.argmax()), int(last.argmin())) if len(last) else ())
        names = [*(self.reader.vocabulary.names[place].as_py() for place in places), BIAS]
        columns = [*self.columns[[*places]], -1]
        visits = takewhile(lambda visit: visit[0] <= self.count, trace.visited_weights(self.run))
        seen = {step: weights[0, columns].round(DECIMALS) for step, weights in visits}
        seen[self.count] = seen[max(seen)]
        return [*seen], dict(zip(names, np.array([*seen.values()]).T.tolist(), strict=True))


def _weighed(email: Prediction, floats: Array) -> Prediction:
    weights = Column.of(floats.round(DECIMALS))
    products = weights.times(email.values)
    total = products.total()
    label: Label = "spam" if total > 0 else "ham"
    return replace(email, label=label, sum=total, weights=weights, products=products)


def replay(
    mail: Mailbox, test: Mailbox | None, plan: Plan, limits: Limits, progress: Progress
) -> Replay:
    """The steps of `training.train`, up to the end of the first epoch that has no mistake."""
    texts, spam, counted, split = prepare(mail, test, plan, limits, progress)
    fitted = fit(counted, spam, split, replace(plan, epochs=1), progress)
    targets, large = spam[split.training], texts.nbytes > LARGE_MAIL_BYTES
    problem = mail_problem(fitted.inputs, targets, plan)
    most, epochs = STEPS_OF_LARGE_MAIL if large else MOST_STEPS, []
    for epoch in islice(epochs_of(problem, lambda _: checkpoint()), plan.epochs):
        epochs.append(epoch)
        if not epoch.wrong.any() or len(epochs) * len(targets) > most:
            break
    run = Run(fitted.inputs, targets[None].astype(int), problem.start, problem, epochs, epoch.after)
    ends: Ending = "cut" if run.step_count > most else "spent" if epoch.wrong.any() else "learned"
    count = min(run.step_count, most)
    return Replay(run, count, ends, large, texts, split, fitted.filter, fitted.columns, limits)
