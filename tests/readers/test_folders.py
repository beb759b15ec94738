"""The layouts that mail programs and corpora leave on disk. The emails are model-written."""

import mailbox
from email.message import EmailMessage

import pytest

from perceptron.learning.refusal import InputError
from perceptron.readers.folders import gmail_classes
from perceptron.readers.mailbox import Source, UnlabelledError, read_mailbox

PLIST = b'<?xml version="1.0"?>\n<plist version="1.0"><dict></dict></plist>\n'


def eml(text, headers=""):
    return f"{headers}From: a@example.org\nDate: Mon, 4 Jan 2027\n\n{text}\n".encode()


def mbox(*messages):
    made = [each if isinstance(each, bytes) else eml(each) for each in messages]
    return b"".join(b"From - Mon Jan  4 10:00:00 2027\n%b\n" % each for each in made)


def emlx(text):
    return b"%-10d\n%b%b" % (len(eml(text)), eml(text), PLIST)


def gmail(**labels):
    return mbox(*(eml(text, f"X-Gmail-Labels: {names}\n") for text, names in labels.items()))


def classes(found):
    return dict(zip(found.texts.to_pylist(), found.spam.tolist(), strict=True))


@pytest.fixture(params=["zip", "dropped folder", "folder on disk"])
def read(request, zipped, tmp_path):
    """Reads files by path, in each of the ways that a folder can arrive."""

    def read_files(files, **options):
        if request.param == "zip":
            return read_mailbox([Source("Mail.zip", zipped(files))], **options)
        if request.param == "dropped folder":
            return read_mailbox([Source(f"Mail/{p}", data) for p, data in files.items()], **options)
        for path, data in files.items():
            (tmp_path / "Mail" / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "Mail" / path).write_bytes(data)
        return read_mailbox([tmp_path / "Mail"], **options)

    return read_files


OUTLOOK = '"Subject","Body","From: (Name)","From: (Address)","From: (Type)","To: (Type)"\n'
LAYOUTS = {
    "Thunderbird": {
        "Inbox": mbox(eml("win", "X-Mozilla-Status: 0009\n"), "hi"),
        "Inbox.msf": b"// <!-- <mdb:mork:z v=1.4/> -->",
        "Junk": mbox(eml("win", "X-Mozilla-Status: 0001\n")),
        "Sent": mbox("mine", "mine too"),
        "Trash": mbox("old"),
        "msgFilterRules.dat": b'version="9"\nlogging="no"\n',
    },
    "Thunderbird with IMAP": {
        "INBOX": mbox("hi", eml("win", "X-Mozilla-Status2: 00200000\n")),
        "INBOX.sbd/Junk": mbox("win"),
    },
    "Maildir++": {
        "cur/1.host!2,S": eml("hi"),
        "cur/2.host!2,ST": eml("win"),
        "courierimapuiddb": b"1 1 3\n",
        ".INBOX.Junk/new/3.host": eml("win"),
        ".INBOX.Junk/courierimapuiddb": b"1 1 2\n",
        ".INBOX.Junk/dovecot-uidlist": b"3 V1 N2\n",
        ".Sent/cur/4.host": eml("mine"),
    },
    "Apple Mail’s export": {
        "INBOX.mbox/mbox": mbox("hi"),
        "Junk.mbox/mbox": mbox("win"),
        "Junk.mbox/table_of_contents": bytes(20),
    },
    "Apple Mail’s own store": {
        "INBOX.mbox/4F2A/Data/1/Messages/1.emlx": emlx("hi"),
        "Junk.mbox/4F2A/Data/Messages/2.partial.emlx": emlx("win"),
        "Junk.mbox/4F2A/Data/Attachments/2/2/offer.txt": b"attached words",
        "Junk.mbox/4F2A/Data/Attachments/2/3/offer.zip": b"PK\x05\x06" + bytes(18),
        "Junk.mbox/Info.plist": PLIST,
    },
    "Outlook’s CSV": {
        "Inbox.CSV": (OUTLOOK + '"hi","","Ann","a@example.org","SMTP","EX"\n').encode(),
        "Junk Email.CSV": (OUTLOOK + '"","win","Bo","b@example.org","SMTP","EX"\n').encode(),
    },
    "Outlook’s eml": {"Inbox/Lunch.eml": eml("hi"), "Junk Email/Prize.eml": eml("win")},
    "Gmail": {"Mail/All mail Including Spam and Trash.mbox": gmail(hi="Boîte", win="Spam,Non lus")},
    "an index": {
        "full/index": b"spam ../data/inmail.1\nham ../data/inmail.2\n",
        "data/inmail.1": eml("win"),
        "data/inmail.2": eml("hi"),
    },
    "a table of file names": {
        "labels.csv": b"file,label\r\na.txt,spam\r\nb.txt,ham\r\n",
        "a.txt": b"win",
        "b.txt": b"hi",
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_its_spam_and_its_ham_once(read, layout):
    found = read(LAYOUTS[layout])
    assert (classes(found), len(found.spam)) == ({"hi": False, "win": True}, 2)
    assert [(file.spam, file.ham) for file in found.files] == [(1, 1)]


def test_a_maildir_that_the_standard_library_wrote_is_read(tmp_path):
    inbox = mailbox.Maildir(tmp_path / "Maildir")
    for folder, text in (inbox, "hi"), (inbox.add_folder("Junk"), "win"):
        message = EmailMessage()
        message.set_content(text)
        folder.add(message)
    assert classes(read_mailbox([tmp_path / "Maildir"])) == {"hi": False, "win": True}


def test_moved_mail_and_sent_mail_are_listed(read):
    (file,) = read(LAYOUTS["Thunderbird"]).files
    assert {note.reason: note.count for note in file.skipped} == {
        "deleted or moved to another folder": 1,
        "not mail": 2,
        "neither spam nor ham": 3,
    }


UNKNOWN = {
    "normal": {"spam/1": eml("win"), "normal/1": eml("other")},
    "Skräppost": {"INBOX": mbox("hi"), "INBOX.sbd/Skräppost": mbox("other")},
    "Courrier": {"Inbox/1.eml": eml("hi"), "Inbox/Courrier/1.eml": eml("other")},
    "Archive": {"Inbox": mbox("hi"), "Junk": mbox("win"), "Archive": mbox("other")},
    "Work": {"cur/1": eml("hi"), ".Work/cur/1": eml("other")},
    "Correo.csv": {"Inbox.csv": b"text\nhi\n", "Correo.csv": b"text\nother\n"},
    "0 in a.label": {
        "a.label": b"0 1.eml\n0 2.eml\n",
        "1.eml": eml("other"),
        "2.eml": eml("other"),
    },
}


@pytest.mark.parametrize("name", UNKNOWN)
def test_a_folder_of_unknown_meaning_is_asked_about_and_the_answer_holds(read, name):
    with pytest.raises(UnlabelledError, match=name) as refusal:
        read(UNKNOWN[name])
    (folder,) = refusal.value.folders
    assert folder["first_text"] == "other"
    assert classes(read(UNKNOWN[name], folders={folder["name"]: "spam"}))["other"] is True
    assert classes(read(UNKNOWN[name], folders={name: "ham"}))["other"] is False


def test_an_answer_can_overrule_a_name_or_leave_a_folder_out(read):
    found = read(LAYOUTS["Thunderbird"], folders={"Trash": "spam", "Junk": "skip"})
    assert classes(found) == {"hi": False, "old": True}


def test_gmail_labels_in_another_language_are_asked_about():
    export = [Source("All e-post.mbox", gmail(win="Skräppost,Oläst", hi="Inkorgen,Oläst"))]
    with pytest.raises(UnlabelledError, match="Gmail labels could mean spam: “Skräppost”"):
        read_mailbox(export)
    assert classes(read_mailbox(export, folders={"Skräppost": "spam"})) == {
        "win": True,
        "hi": False,
    }


def test_mail_with_no_gmail_label_is_not_taken_for_ham():
    export = gmail(win="Spam", hi="Inbox") + mbox("other")
    with pytest.raises(UnlabelledError) as refusal:
        read_mailbox([Source("all.mbox", export)])
    assert [(each["first_text"], each["count"]) for each in refusal.value.folders] == [("other", 1)]


def test_a_saved_filter_is_never_learned_from():
    saved = Source("filter.json", b'{"format": "perceptron-lab spam filter", "words": []}', "spam")
    with pytest.raises(InputError, match="saved filter"):
        read_mailbox([saved])
    found = read_mailbox([saved, Source("1.eml", eml("win"), "spam")])
    assert (classes(found), found.files[0].skipped[0].examples) == ({"win": True}, ("filter.json",))


def test_a_table_on_disk_keeps_its_own_labels_in_a_folder_called_spam(tmp_path):
    (tmp_path / "spam").mkdir()
    (tmp_path / "spam" / "mail").write_text("text,label\nwin,1\nhi,0\n")
    assert classes(read_mailbox([tmp_path / "spam" / "mail"])) == {"hi": False, "win": True}


def test_a_gmail_label_that_says_junk_is_spam_and_settles_nothing_else():
    junk, imap, french = ("Junk E-mail",), ("[Imap]/Junk", "Archived"), ("Indésirables",)
    found = gmail_classes([junk, imap, ("Junk",), french, ("Inbox",)], {})
    assert [found[labels] for labels in (junk, imap, french)] == ["spam", "spam", None]
