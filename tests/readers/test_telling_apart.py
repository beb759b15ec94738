"""Mail that could be read in more than one way."""

import io
import json
import zipfile

import pytest

from perceptron.learning.refusal import InputError
from perceptron.readers.mailbox import Source, read_mailbox


def read(name, content):
    mailbox = read_mailbox(
        [Source(name, content if isinstance(content, bytes) else content.encode())]
    )
    return list(zip(mailbox.texts.to_pylist(), mailbox.spam.tolist(), strict=True))


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return saved.getvalue()


def test_a_message_with_no_spaces_is_text_beside_a_name_that_has_one():
    found = read("a.csv", "发件人,标签,内容\nLi Wei,1,免费领取大奖\nWu Min,0,明天下午开会")
    assert [text.splitlines()[-1] for text, _ in found] == ["免费领取大奖", "明天下午开会"]


def test_a_folder_column_that_disagrees_with_the_label_column_is_ambiguous():
    with pytest.raises(InputError, match="“folder” or “label”"):
        read("a.csv", "folder,text,label\ninbox,win cash,1\njunk,see you,0\ninbox,hello there,0")


def test_a_labelled_message_counts_even_if_it_is_empty():
    assert read("a.csv", "label,text\nspam,\nham,hi") == [("", True), ("hi", False)]
    assert read("a.zip", zipped({"spam/1.txt": "", "ham/1.txt": "hi"})) == [
        ("hi", False),
        ("", True),
    ]


@pytest.mark.parametrize(("name", "top"), [("a.zip", "spam test/"), ("spam.zip", "")])
def test_a_folder_beside_junk_and_inbox_does_not_inherit_spam(name, top):
    files = {f"{top}{folder}/1.txt": folder for folder in ("Junk", "Inbox", "Archive")}
    with pytest.raises(InputError, match=r"Nothing says whether the mail in “[^”]*Archive” is"):
        read(name, zipped(files))


def test_a_dated_folder_inside_a_class_inherits_it():
    files = {"spam/2005/1.txt": "win", "ham/2005/1.txt": "hi"}
    assert read("a.zip", zipped(files)) == [("hi", False), ("win", True)]


def test_a_labelled_table_in_an_archive_called_spam_is_still_a_table():
    assert read("spam.zip", zipped({"all": "ham\thi\nspam\twin\n"})) == [
        ("hi", False),
        ("win", True),
    ]


@pytest.mark.parametrize(
    "rows",
    [
        [
            {"subject": float("nan"), "body": "win big", "label": 1},
            {"subject": None, "body": "hi all", "label": 0},
        ],
        [["win big", "spam"], ["hi all", "ham"]],
        [
            {"email": {"body": "win big"}, "label": "spam"},
            {"email": {"body": "hi all"}, "label": "ham"},
        ],
    ],
    ids=["NaN", "lists", "nested"],
)
def test_json_lines_are_read_as_python_writes_them(rows):
    assert read("a.jsonl", "\n".join(map(json.dumps, rows))) == [
        ("win big", True),
        ("hi all", False),
    ]


def test_half_an_emoji_does_not_cost_the_message():
    ((text, _),) = read("a.jsonl", '{"text": "win \\ud83d", "label": "spam"}')
    assert text.startswith("win ")


def test_html_in_a_cell_is_read_as_it_shows():
    table = "label,text\nspam,<style>p{color:red}</style><p>Win <b>big</b></p>\nham,1 < 2"
    assert read("a.csv", table) == [("Win big", True), ("1 < 2", False)]
