"""A trained filter as one Arrow table, which is used where it lies, with nothing to parse."""

import json
from fractions import Fraction

import numpy as np
import pyarrow as pa

from perceptron.readers.arrays import strings, to_arrow
from perceptron.spam.filter import SpamFilter
from perceptron.spam.prediction import BIAS
from perceptron.spam.recipe import Recipe
from perceptron.spam.vocabulary import Vocabulary


def pack(model: SpamFilter, base: str = "") -> bytes:
    """One row a word, then one for the bias. `base` is the id of a filter that this corrects."""
    columns = {
        "name": pa.concat_arrays([model.vocabulary.names, strings([BIAS])]),
        "key": to_arrow(np.append(model.vocabulary.keys, np.uint64(0))),
        "weight": to_arrow(model.weights),
        "scale": to_arrow(np.append(model.scales, 1)),
    }
    about = {"switches": json.dumps(model.recipe.switches), "chosen": json.dumps(model.chosen)}
    table = pa.RecordBatch.from_arrays(
        [*columns.values()],
        [*columns],
        metadata={**about, "base": base, "threshold": str(model.threshold)},
    )
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write(table)
    return bytes(sink.getvalue())


def unpack(data: bytes | memoryview) -> tuple[SpamFilter, str]:
    """What `pack` was given. It takes the same time whatever the filter's size."""
    table = pa.ipc.open_stream(pa.py_buffer(data)).read_next_batch()
    names, *numbers = table.columns
    keys, weights, scales = map(np.from_dlpack, numbers)
    switches, chosen = (json.loads(table.schema.metadata[key]) for key in (b"switches", b"chosen"))
    vocabulary = Vocabulary(names[:-1], keys[:-1])
    chosen = None if chosen is None else tuple(chosen)
    threshold = Fraction(table.schema.metadata.get(b"threshold", b"0").decode())
    model = SpamFilter(vocabulary, weights, scales[:-1], Recipe.of(switches), chosen, threshold)
    return model, table.schema.metadata.get(b"base", b"").decode()
