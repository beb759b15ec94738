import subprocess
import sys

import pytest

from perceptron.readers.text import BLOCK, decode, guess_encoding


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_comes_back_as_it_was_written(encoding):
    text = "À la réunion après le café, £5"
    assert guess_encoding(text.encode(encoding)) == encoding
    assert decode(text.encode(encoding)) == text


def test_utf8_is_known_when_the_evidence_ends_within_a_character():
    assert guess_encoding(("a" + "é" * 4 * BLOCK).encode()) == "utf-8"


def test_an_old_accent_at_the_very_end_is_not_taken_for_cut_utf8():
    assert decode("Un café".encode("cp1252")) == "Un café"


def test_utf8_is_read_without_loading_the_models_of_other_encodings():
    code = "import sys; from perceptron.spam import train_filter; train_filter(); "
    code += "sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
