import email
import email.policy
import tarfile
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron.learning.refusal import InputError
from perceptron.readers.html_text import html_text
from perceptron.readers.mail import read_message, split_messages
from perceptron.readers.mailbox import Skipped, Source, read_mailbox

ENVELOPE = b"From 17@xxx Mon Jan 01 10:00:00 +0000 2024\n"
WORDS = st.lists(
    st.sampled_from(["free", "café", "привет", "免费", "=?", "--", "From"]), min_size=1
)


def text_of(message):
    return read_message(message).text


@given(
    WORDS,
    WORDS,
    st.sampled_from(["base64", "quoted-printable", "8bit"]),
    st.sampled_from([email.policy.default, email.policy.SMTP]),
)
def test_what_the_email_package_writes_is_read_back(subject, body, transfer, policy):
    subject = [word for word in subject if word != "=?"]
    message = EmailMessage(policy)
    message["Subject"] = " ".join(subject)
    message["X-Spam-Status"] = "Yes"
    message.set_content("\n".join(body), cte=transfer)
    message.add_attachment("attached words", filename="notes.txt")
    message.add_attachment(b"\x89PNG", "image", "png", disposition="inline")
    # The package's own writer can lose a space between two encoded words.
    written = email.message_from_bytes(bytes(message), policy=policy)["Subject"] or ""
    assert text_of(bytes(message)).split() == written.split() + body


def test_of_two_alternatives_the_one_on_screen_is_read():
    message = EmailMessage()
    message.set_content("decoy")
    message.add_alternative("<p>shown</p>", subtype="html")
    assert text_of(bytes(message)) == "shown"


def test_an_inner_boundary_may_start_as_the_outer_one_does():
    message = (
        b"Content-Type: multipart/mixed; boundary=a\n\npreamble\n--a\n"
        b'Content-Type: multipart/mixed;\n boundary="ab"\n\n--ab\n\none\n--ab\n\ntwo\n--ab--\n'
        b"--a\nContent-Type: message/rfc822\n\nX-Spam: yes\n\nthree\n--a--\nepilogue"
    )
    assert text_of(message).split() == ["one", "two", "three"]


@pytest.mark.parametrize(
    ("charset", "body", "text"),
    [
        ("koi8-r", "привет".encode("koi8-r"), "привет"),
        ("iso-2022-jp", "無料".encode("iso-2022-jp"), "無料"),
        ("ks_c_5601-1987", "무료".encode("cp949"), "무료"),
        ("no-such-charset", b"\xa35", "£5"),
        ("us-ascii", "café".encode(), "café"),
        ("iso-8859-1", b"\x805", "€5"),
        ("zlib", b"plain", "plain"),
        ("x-sjis", "無料".encode("cp932"), "無料"),
        ("windows-31j", "無料".encode("cp932"), "無料"),
        ("shift_jis", "①番".encode("cp932"), "①番"),
        ("x-gbk", "免费".encode("gbk"), "免费"),
        ("gb2312", "免費€".encode("gb18030"), "免費€"),
        ("x-cp1251", "приз".encode("cp1251"), "приз"),
        ("euc-kr", "똠방".encode("cp949"), "똠방"),
        ("big5", "嘅".encode("big5hkscs"), "嘅"),
        ("iso-8859-8-i", "שלום".encode("iso8859-8"), "שלום"),
    ],
)
def test_a_body_is_read_in_its_charset_or_despite_it(charset, body, text):
    assert text_of(b"Content-Type: text/plain; charset=%b\n\n%b" % (charset.encode(), body)) == text


@pytest.mark.parametrize("encoded", [b"ZnJlZSBtb25leQ==", b"ZnJlZSBtb25leQ", b"ZnJlZSBtb25leSAgI"])
def test_base64_that_is_cut_short_is_still_read(encoded):
    assert text_of(b"Content-Transfer-Encoding: BASE64\n\n" + encoded) == "free money"


@pytest.mark.parametrize(
    ("subject", "kept"),
    [
        (b"*****SPAM***** [SPAM] Prize", "Prize"),
        (b"[EXTERNAL] [SPAM] Prize", "[EXTERNAL] Prize"),
        (b"***SPAM(7.2)*** Prize", "Prize"),
        (b"Re: {Spam?} Prize", "Re: Prize"),
        (b"[Possible spam] Prize", "Prize"),
        (b"[spamassassin] Less spam", "[spamassassin] Less spam"),
    ],
)
def test_a_filters_tag_in_the_subject_does_not_give_the_label_away(subject, kept):
    assert text_of(b"Subject: %b\n\nWin" % subject) == f"{kept}\nWin"


@pytest.mark.parametrize("body", ["Meet me at noon, please.", "Hello\nsee you there", "会议改期"])
def test_a_body_that_only_claims_to_be_base64_is_read_as_it_stands(body):
    head = b"Content-Type: text/plain; charset=gb2312\nContent-Transfer-Encoding: base64\n\n"
    assert text_of(head + body.encode("gbk")) == body


def test_a_raw_subject_is_in_the_charset_of_the_body():
    message = "Subject: 通知\nContent-Type: text/plain; charset=gb2312\n\nhi".encode("gbk")
    assert text_of(message) == "通知\nhi"


def test_a_charset_may_be_given_only_in_the_html():
    page = '<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">да'
    assert text_of(b"Content-Type: text/html\n\n" + page.encode("koi8-r")) == "да"


@pytest.mark.parametrize("boundary", [b'boundary="a\n b"', b'boundary*0="a ";\n boundary*1="b"'])
def test_a_boundary_may_be_folded_or_come_in_pieces(boundary):
    message = b"Content-Type: multipart/mixed; %b\n\n--a b\nX-Part: 1\n\none\n--a b--\n"
    assert text_of(message % boundary) == "one"


def test_a_digest_leaks_no_headers():
    message = (
        b"Content-Type: multipart/digest; boundary=a\n\n"
        b"--a\n\nX-Spam-Status: Yes\nFrom: b\n\none\n--a--\n"
    )
    assert text_of(message) == "one"


def test_a_broken_header_line_lets_no_verdict_into_the_text():
    message = b"Subject: Prize\nReceived: from a\nby b\nX-Spam-Flag: YES\n\nWin"
    assert text_of(message) == "Prize\nWin"


def test_a_message_wrapped_in_a_filters_report_is_read_without_it():
    message = (
        b"Subject: Prize\nContent-Type: multipart/mixed; boundary=a\n\n--a\n\nThis is spam.\n--a\n"
        b"Content-Type: message/rfc822; x-spam-type=original\nContent-Disposition: attachment\n\n"
        b"Subject: Prize\n\nWin\n--a--\n"
    )
    assert text_of(message) == "Prize\nWin"


def test_a_message_of_endless_nesting_is_listed_as_unreadable():
    deep = ENVELOPE + b"Subject: deep\n" + b"Content-Type: message/rfc822\n\n" * 5000
    (file,) = read_mailbox([Source("a", deep + ENVELOPE + b"Subject: hi\n\n", "ham")]).files
    assert (file.ham, file.skipped) == (
        1,
        (Skipped("message cannot be read", 1, ("a, message 1",)),),
    )


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("f<b>re</b>e<!-- x --> mo<font color=red>ney", "free money"),
        ("<td>one</td><td>two<br>three<P>four", "one two three four"),
        ("<title>t</title><style>p{}</style><script>x()</script>seen", "seen"),
        ('<div style="DISPLAY: none"><p hidden>a</p>b</div><a href="http://x">seen</a>', "seen"),
        ("&pound;5&nbsp;&amp; &#1087;", "£5 & п"),
        ('<script hidden style="display:none">x</script>seen', "seen"),
        ("<p " + " ".join(f'a{number}=">"' for number in range(100_000)) + ">seen", "seen"),
        ("<div>" * 30_000 + "deep", "deep"),
    ],
    ids=lambda value: value[:20],
)
def test_html_gives_the_words_on_screen(html, text):
    assert html_text(html) == text


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_a_gmail_export_is_labelled_by_its_headers_which_stay_out_of_the_text(line_end):
    export = (
        ENVELOPE
        + b"X-Gmail-Labels: Unread,\n Spam\nSubject: Prize\n\nWin\n>From us\n\n"
        + ENVELOPE
        + b"X-Gmail-Labels: Inbox,Not spam\nSubject: Lunch\n\nFrom noon\nNote: on\n"
    ).replace(b"\n", line_end)
    found = read_mailbox([Source("All mail Including Spam and Trash.mbox", export)])
    assert found.texts.to_pylist() == ["Prize\nWin\nFrom us", "Lunch\nFrom noon\nNote: on"]
    assert found.spam.tolist() == [True, False]
    assert found.files[0].kind == "mbox"


def test_a_drop_zone_corrects_gmail():
    missed = ENVELOPE + b"X-Gmail-Labels: Inbox\nSubject: Prize\n\nWin\n"
    assert read_mailbox([Source("missed.mbox", missed, "spam")]).spam.tolist() == [True]


def test_mail_with_no_label_is_refused_with_the_ways_to_give_one():
    with pytest.raises(InputError, match=r"Nothing says.*“Is this spam.eml”.*Add it as spam"):
        read_mailbox([Source("Is this spam.eml", b"Subject: Hi\n\nHello")])


def test_plain_real_mail_has_the_words_that_the_email_package_finds(corpus):
    with tarfile.open(corpus("spam.tar.bz2")) as archive:
        files = [archive.extractfile(entry).read() for entry in archive if entry.isfile()]
    compared = 0
    for data in files:
        message = email.message_from_bytes(data)
        body = message.get_payload(decode=True)
        plain = message["From"] and message.get_content_type() == "text/plain"
        if plain and body.isascii() and message.get_content_charset() != "iso-2022-jp":
            words = body.decode()
            ((ours, _),) = split_messages(data)
            assert text_of(ours).endswith(words.replace("\r\n", "\n").strip().split(">From ")[-1])
            compared += 1
    assert compared > 150


def test_typed_mail_with_no_empty_line_keeps_lines_that_look_like_headers():
    message = b"Received: a\n\tby b\nSender: c\nX-Spam-Flag: YES\nSubject: Win\nWARNING: locked\nhttp://a.example\nbye"
    assert text_of(message) == "Win\nWARNING: locked\nhttp://a.example\nbye"


def test_apple_mail_is_read_without_its_wrapping_or_its_index_files(zipped):
    message = b"X-Spam-Flag: YES\nSubject: Prize\n\nWin\n"
    plist = b'<?xml version="1.0"?>\n<plist version="1.0"><dict></dict></plist>\n'
    files = {
        "Junk/1.emlx": b"%-10d\n%b%b" % (len(message), message, plist),
        "Junk/Info.plist": plist,
    }
    assert read_mailbox([Source("Mail.zip", zipped(files))]).texts.to_pylist() == ["Prize\nWin"]
