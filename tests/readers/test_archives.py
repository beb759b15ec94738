import bz2
import gzip
import io
import lzma
import random
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers.mailbox import ColumnsError, Source, read_mailbox
from perceptron.readers.number_table import read_number_table, table_text

FILES = {"ham/1.txt": b"See you", "spam/1.txt": b"Win now"}
TABLE = b'label,text\nham,See you\nspam,"Win now"\n'
MAIL = (
    b"From a@b Mon Jan  1 10:00:00 2024\nSubject: =?utf-8?q?caf=C3=A9?= =?x?b?QQ==?=\n"
    b"Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html; charset=utf-8\n"
    b"Content-Transfer-Encoding: base64\n\nPHA+aGk8L3A+\n--b--\n"
)


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def read(data, name="upload", label=None, **options):
    return read_mailbox([Source(name, data, label)], **options)


@pytest.mark.parametrize(
    ("name", "spam", "ham", "skipped"),
    [
        ("SMSSpamCollection", 747, 4827, []),
        ("sms-spreadsheet.csv", 747, 4825, []),
        ("enron1.zip", 1500, 3672, []),
        ("easy_ham.tar.bz2", 0, 2500, ["easy_ham/cmds"]),
        ("spam.tar.bz2", 500, 0, ["spam/cmds"]),
    ],
)
def test_public_corpora_give_their_published_counts(corpus, name, spam, ham, skipped):
    found = read_mailbox([corpus(name)])
    assert (found.spam.sum(), (~found.spam).sum(), len(found.texts)) == (spam, ham, spam + ham)
    assert [example for note in found.files[0].skipped for example in note.examples] == skipped


def test_the_sms_download_gives_every_line_as_written(corpus, zipped):
    data = corpus("SMSSpamCollection").read_bytes()
    download = zipped({"SMSSpamCollection": data, "readme": b"ham   An example"})
    lines = data.decode().rstrip("\r\n").split("\n")
    found = read(download, "sms+spam+collection.zip")
    assert found.texts.to_pylist() == [line.partition("\t")[2].strip() for line in lines]


def test_texts_that_spilled_in_the_sms_spreadsheet_are_joined_back(corpus):
    texts = read_mailbox([corpus("sms-spreadsheet.csv")]).texts.to_pylist()
    assert any(text.endswith('FML, PO Box 5249, MK17 92H. 450Ppw 16"') for text in texts)


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("content", [tarred(FILES), TABLE], ids=["tar", "table"])
def test_compressed_files_are_known_by_their_bytes(compress, content):
    found = read(compress(content))
    assert (found.texts.to_pylist(), found.spam.tolist()) == (["See you", "Win now"], [False, True])


@pytest.mark.parametrize(
    ("path", "spam"),
    [
        ("easy_ham/1", False),
        ("spam_2/1", True),
        ("not spam/1.txt", False),
        ("NonSpam/1.txt", False),
        ("Mail/Junk E-mail/cur/1", True),
        ("spam-corpus/ham/1.txt", False),
        ("spam/ham/1.txt", False),
        ("ham/Stop spam today.txt", False),
        ("mail\\spam\\1.txt", True),
        ("spam-corpus/0001.farmer.ham.txt", False),
        ("spam_001.txt", True),
        ("../../spam/1.txt", True),
    ],
)
def test_folders_and_file_names_give_labels(zipped, path, spam):
    assert read(zipped({path: b"Some words"})).spam.tolist() == [spam]


@pytest.mark.parametrize("path", ["spam-corpus/1.txt", "spam and ham/1.txt", "Birmingham/1.txt"])
def test_a_name_that_only_mentions_spam_gives_no_label(zipped, path):
    with pytest.raises(InputError, match="Nothing says whether"):
        read(zipped({path: b"Some words"}))


def test_an_archives_name_or_drop_zone_labels_loose_files(zipped):
    loose = zipped({"1.txt": b"Win now"})
    assert read(loose, "20030228_spam.zip").spam.tolist() == [True]
    assert read(loose, "upload.zip", "ham").spam.tolist() == [False]


def test_names_that_disagree_are_refused(zipped):
    with pytest.raises(InputError, match="name says ham but its folder says spam"):
        read(zipped({"spam/1.ham.txt": b"words"}))
    with pytest.raises(InputError, match="added as spam, but it holds mail marked as ham"):
        read(zipped(FILES), label="spam")


def test_each_file_left_out_is_reported(zipped):
    extra = {"__MACOSX/ham/._1.txt": b"x", "spam/a.png": b"\x89PNG", "spam/2": b"", "b.txt": b"Hi"}
    report = read(zipped(FILES | extra)).files[0]
    assert (report.spam, report.ham) == (1, 1)
    assert {note.reason: note.examples for note in report.skipped} == {
        "not mail": ("__MACOSX/ham/._1.txt", "spam/a.png"),
        "empty file": ("spam/2",),
        "neither spam nor ham": ("b.txt",),
    }


def test_litter_among_dropped_files_is_passed_over():
    found = read_mailbox([Source(".DS_Store", bytes(9), "ham"), Source("1", b"See you", "ham")])
    assert [(file.ham, len(file.skipped)) for file in found.files] == [(0, 1), (1, 0)]


def test_a_table_inside_an_archive_can_still_have_its_columns_chosen(zipped):
    with pytest.raises(ColumnsError) as refusal:
        read(zipped({"t.csv": b"a,b,text\n0,1,x y\n1,1,z w\n"}), "t.zip")
    assert (refusal.value.file, refusal.value.columns) == ("t.zip", ("a", "b", "text"))


def test_a_workbook_stored_in_a_zip_is_no_nested_archive(zipped, workbook):
    book = workbook(Mail=[["spam", "Win now"], ["ham", "See you"]])
    assert read(zipped({"mail.xlsx": book}, zipfile.ZIP_STORED)).spam.tolist() == [True, False]


def test_a_folder_on_disk_may_hold_archives(tmp_path, zipped):
    (tmp_path / "ham").mkdir()
    (tmp_path / "ham" / "1.txt").write_text("See you")
    (tmp_path / "ham" / "more.zip").write_bytes(zipped({"2.txt": b"At noon"}))
    (tmp_path / "spam.zip").write_bytes(zipped({"1.txt": b"Win now"}))
    assert read_mailbox([tmp_path]).spam.tolist() == [False, False, True]
    with pytest.raises(InputError, match="cannot be read"):
        read_mailbox([tmp_path / "absent.csv"])


def test_unusable_files_are_refused_with_the_cause(zipped):
    locked = bytearray(zipped(FILES))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    causes = [
        (zipped({"spam/a.zip": zipped(FILES)}), "archive inside an archive"),
        (gzip.compress(gzip.compress(TABLE)), "archive inside an archive"),
        (bytes(locked), "has a password"),
        (zipped(FILES)[:-30], "damaged"),
        (gzip.compress(tarred(FILES))[:-20], "damaged"),
        (tarred(FILES)[:1024], "damaged"),
        (zipped({"README": b"Hello"}), "No messages.*not mail"),
        (b"7z\xbc\xaf\x27\x1c", "zip or tar"),
        (b"%PDF-1.7", "not text"),
        (b" \n", "empty"),
    ]
    for data, cause in causes:
        with pytest.raises(InputError, match=cause):
            read(data)


def test_unpacking_stops_at_the_limits(zipped):
    for data in zipped({"spam/1": b"a" * 5000}), gzip.compress(b"a" * 5000):
        with pytest.raises(InputError, match="limit is 4,000 bytes unpacked"):
            read(data, limits=Limits(unpacked_bytes=4000))
    with pytest.raises(InputError, match="for each byte of a large archive"):
        read(gzip.compress(bytes(10_000_000)) * 1000)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', "10,000,000 cells"),
        ('<row r="999999">' + "<c><v>1</v></c>" * 9000 + "</row>", "10,000,000 cells"),
        ("<row>" + '<c t="s"><v>0</v></c>' * 9000 + "</row>", "bytes unpacked"),
    ],
    ids=["far cell", "cells with no address", "shared text"],
)
def test_a_small_workbook_that_would_fill_the_memory_is_refused(zipped, workbook, cells, cause):
    with zipfile.ZipFile(io.BytesIO(workbook(Mail=[[1]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'a' * 60_000}</t></si></sst>"
    with pytest.raises(InputError, match=cause):
        read(zipped(parts))


@pytest.mark.parametrize("cancel", [OSError, ValueError])
def test_progress_only_rises_and_may_cancel(cancel):
    data = gzip.compress(tarred({f"spam/{number}": b"Win" for number in range(200)}))
    shares = []
    read(data, progress=lambda _stage, share: shares.append(share))
    assert shares == sorted(shares)
    assert len(set(shares)) > 4

    def stop_halfway(_stage, share):
        if 0 < share < 1:
            raise cancel("stop")

    with pytest.raises(cancel, match=r"^stop$"):
        read(data, progress=stop_halfway)


def damage(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(data))
        noise = rng.choice([b"", rng.randbytes(1), bytes([rng.choice(b'",;\t\n\r\x00 ')])])
        data[start : start + rng.choice([0, 1, 1, 1, 5, 500])] = noise
    return bytes(data)


@pytest.fixture(scope="module")
def samples(zipped, workbook):
    """Each kind of file, as a function that damages it."""
    with zipfile.ZipFile(io.BytesIO(workbook(A=[["x", "spam"], [1.5, 1], ["a b", 0]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    files = [TABLE, TABLE.decode().encode("utf-16"), MAIL, b'{"text": "a b", "spam": 1}\n' * 2]
    files += [b"id;x;y\n1;0,5;no\n2;1.200,5;yes\n", b"0 1 1\n2 3 -1\n"]
    files += [zipped(FILES), zipped(parts), tarred(FILES)[:2600], bz2.compress(TABLE)]
    inside = [
        lambda rng, name=name: zipped(parts | {name: damage(parts[name], rng)})
        for name in ("xl/worksheets/sheet1.xml", "xl/workbook.xml")
    ]
    return [lambda rng, data=data: damage(data, rng) for data in files] + inside


@settings(max_examples=600)
@given(seed=st.integers(0, 2**32))
def test_damaged_bytes_give_a_sound_result_or_a_refusal(samples, seed):
    rng = random.Random(seed)
    data = rng.choice(samples)(rng)
    name = rng.choice(["upload", "a.csv", "spam.eml", "a.jsonl"])
    try:
        found = read(data, name, rng.choice([None, "spam"]))
    except InputError as refusal:
        field = refusal.field
        assert field == "data"
    else:
        found.texts.validate(full=True)
        assert len(found.texts) == len(found.spam) == found.files[0].spam + found.files[0].ham
    try:
        table = read_number_table(table_text(name, data))
    except InputError as refusal:
        field = refusal.field
        assert field == "table"
    else:
        assert len(table.inputs) == len(table.labels) > 0
