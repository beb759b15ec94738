import csv
import dataclasses
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron.learning.refusal import InputError
from perceptron.limits import Limits
from perceptron.readers.mailbox import ColumnsError, Source, read_mailbox
from perceptron.readers.report import TableFormat

WIN, SEE = "Win £100, now", "See you at the café"
BOTH = [(WIN, True), (SEE, False)]
CLEAN = f'label,text\nspam,"{WIN}"\nham,{SEE}\n'


def mailbox(text, name="mail.csv", **choices):
    return read_mailbox([Source(name, text.encode() if isinstance(text, str) else text, **choices)])


def read(*args, **choices):
    found = mailbox(*args, **choices)
    return list(zip(found.texts.to_pylist(), found.spam.tolist(), strict=True))


def skipped(text):
    return {note.reason: note.examples for note in mailbox(text).files[0].skipped}


LAYOUTS = {
    "clean": CLEAN,
    "no header": f'spam,"{WIN}"\nham,{SEE}',
    "label last": f'"{WIN}",1\n{SEE},0\n',
    "semicolons": f"Category;Message\nSPAM;{WIN}\nHam;{SEE}\n",
    "tabs": f"spam\t{WIN}\nnot spam\t{SEE}\n",
    "bars": f"class|body\nspam|{WIN}\nnon-spam|{SEE}\n",
    "header called spam": f'text,spam\n"{WIN}",1\n{SEE},0\n',
    "header called spam above words": f'spam,text\nspam,"{WIN}"\nham,{SEE}\n',
    "true and false": f'is_spam,sms\nTRUE,"{WIN}"\nfalse,{SEE}\n',
    "floats": f'y,text\n1.0,"{WIN}"\n0.0,{SEE}\n',
    "plus and minus": f'text,target\n"{WIN}",+1\n{SEE},-1\n',
    "ham column": f'text,ham\n"{WIN}",0\n{SEE},1\n',
    "is_ham column": f'is_ham,text\nno,"{WIN}"\nyes,{SEE}\n',
    "not_spam column": f'not_spam,text\n0,"{WIN}"\n1,{SEE}\n',
    "spam and ham columns": f'ham,spam,text\n0,1,"{WIN}"\n1,0,{SEE}\n',
    "index and label_num": f',label,text,label_num\n0,spam,"{WIN}",1\n1,ham,{SEE},0\n',
    "index and flags": f'Unnamed: 0,text,label\n0,"{WIN}",1\n1,{SEE},0\n',
    "numbered columns": f'0,1\nspam,"{WIN}"\nham,{SEE}\n',
    "unknown names": f'Klasse,Nachricht\nspam,"{WIN}"\nham,{SEE}\n',
    "unknown names and flags": f'v1,v2\n1,"{WIN}"\n0,{SEE}\n',
    "addresses": f'email,content,label\na@b.example,"{WIN}",1\nc@d.example,{SEE},0\n',
    "dates with no header": f'Mon Jan 1 10:00,"{WIN}",spam\nTue Jan 2 11:00,{SEE},ham\n',
    "title": "Our mail\n\n" + CLEAN,
    "title that names a class": "My inbox\n\n" + CLEAN,
    "details above": "Exported by,Ann\nMessages that I collected in March,all of them\n" + CLEAN,
    "padded title": "Our mail,\n,\n" + CLEAN,
    "title with a comma": "Exported 1 March, 2024\n" + CLEAN,
    "title and unknown names": f'Our mail, March\nv1,v2\nspam,"{WIN}"\nham,{SEE}\n',
    "title and no header": f'Our mail\nspam,"{WIN}"\nham,{SEE}\n',
    "separator line": f"sep=;\nlabel;text\nspam;{WIN}\nham;{SEE}\n",
    "stray spaces": f" label , text \n spam , {WIN} \n ham , {SEE} \n",
    "unquoted comma": f"label,text\nspam,{WIN}\nham,{SEE}\n",
    "unquoted comma before the label": f"text,label\n{WIN},spam\n{SEE},ham\n",
    "unquoted comma and no header": f"spam,{WIN}\nham,{SEE}\n",
    "spilled text": f"v1,v2,,\nspam,Win £100, now,\nham,{SEE},,\n",
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "json lines": f'{{"text": "{WIN}", "spam": true}}\n\n{{"spam": false, "text": "{SEE}"}}\n',
    "json rows": f'["{WIN}", "spam"]\n["{SEE}", "ham"]\n',
    "json list in an object": json.dumps({"mail": [{"text": t, "spam": s} for t, s in BOTH]}),
    "json list": json.dumps([{"body": WIN, "label": 1}, {"body": SEE, "label": 0}], indent=1),
}


@pytest.mark.parametrize("name", ["mail.csv", "no-extension", "spam.csv"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_gives_the_same_messages_however_it_is_saved(layout, name):
    assert read(LAYOUTS[layout], name) == BOTH


def test_subject_and_message_are_both_read_and_the_report_says_so():
    found = mailbox(
        "Message ID,Subject,Message,Spam/Ham,Date\n"
        '0,Prize,"Win\nnow",spam,2004-01-02\n1,Lunch,,ham,2004-01-03\n2,,At noon,ham,2004-01-04\n'
    )
    assert found.texts.to_pylist() == ["Prize\nWin\nnow", "Lunch", "At noon"]
    assert json.loads(json.dumps(dataclasses.asdict(found.files[0]))) == {
        "name": "mail.csv",
        "kind": "CSV",
        "spam": 1,
        "ham": 2,
        "columns": ["Message ID", "Subject", "Message", "Spam/Ham", "Date"],
        "label_column": 3,
        "text_columns": [1, 2],
        "first_rows": [["spam", "Prize Win now"], ["ham", "Lunch"], ["ham", "At noon"]],
        "skipped": [],
        "folders": [],
        "encoding": "utf-8",
        "format": {"delimiter": ",", "skip": 0, "header": True, "decimal": None},
        "rows": [
            ["0", "Prize", "Win\nnow", "spam", "2004-01-02"],
            ["1", "Lunch", "", "ham", "2004-01-03"],
            ["2", "", "At noon", "ham", "2004-01-04"],
        ],
    }


@pytest.mark.parametrize("delimiter", ",\t")
def test_a_stray_quote_mark_swallows_no_rows(delimiter):
    texts = ['"Hello', "plain", '"Yes" she said', 'a 5" nail']
    table = "".join(f"ham{delimiter}{text}\n" for text in texts)
    assert [text for text, _ in read(table)] == texts


def test_a_quote_closed_by_chance_in_a_later_row_of_tabs_swallows_no_rows():
    assert read('ham\t"Hello\nspam\tWin a 40"\n') == [('"Hello', False), ('Win a 40"', True)]


def test_a_cell_of_megabytes_is_read_whole():
    long = "word, " * 900_000 + "end"
    assert read(f'text,label\n"{long}",spam\n{SEE},ham\n') == [(long, True), (SEE, False)]


def test_a_first_accent_far_down_a_windows_file_is_read_right():
    table = "ham,plain words here\n" * 20_000 + "spam,£5\n"
    assert read(table.encode("cp1252"))[-1] == ("£5", True)


TEXTS = st.text(st.sampled_from('ab é,;"\n\t|中😀'), max_size=20).map(lambda text: f"so {text} on")


@given(st.lists(st.tuples(TEXTS, st.booleans()), min_size=1), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read_back(rows, delimiter):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("text", "spam"), *rows])
    assert read(table.getvalue()) == rows


def test_each_row_left_out_is_reported_by_its_number():
    table = "Title\nlabel,text\nspam,a b\n\n,c d\nham,\nlabel,text\n" + "ham,e f\n" * 200 + "eh,g\n"
    assert skipped(table) == {
        "title above the table": ("row 1",),
        "empty row": ("row 4",),
        "no label": ("row 5",),
        "header repeated": ("row 7",),
        "label is neither spam nor ham": ("row 208",),
    }


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("label,text\nspam,a b\nham,c d\nmaybe,e f\n", "Row 4, column “label”: “maybe” is not"),
        ("label,text\nphishing,a b\nsafe,c d\n", "“phishing” is not a label"),
        ("label,text\n0,a b\n1,c d\n2,e f\n", "“2” is not a label"),
        ("label,text\n0,a b\n1,c d\n-1,e f\n", "both 0 and −1"),
        ("maybe,see you all there\nspam,c d\nham,e f\nspam,g h\n", "Row 1.*“maybe” is not a label"),
        ("a,b,text\n0,1,x y\n1,1,z w\n", "could be in “a” or “b”"),
        ("Email No.,the,text,free,label\nEmail 1,7,2,0,0\nEmail 2,3,0,4,1\n", "numbers.*/data"),
        ("label,size\nspam,12\nham,34\n", "No column holds the text"),
        ("label,text\n", "no rows"),
    ],
)
def test_doubtful_columns_are_refused_with_the_cause_and_the_choice(table, cause):
    with pytest.raises(ColumnsError, match=cause) as refusal:
        read(table)
    assert refusal.value.file == "mail.csv"
    assert len(refusal.value.columns) == table.partition("\n")[0].count(",") + 1


def test_chosen_columns_override_the_reader():
    table = "a,b,text,note\n0,1,x y,first\n1,0,z w,second\n"
    assert read(table, label_column=1, text_columns=(3,)) == [("first", True), ("second", False)]


@pytest.mark.parametrize("choice", [{"label_column": 2}, {"text_columns": (-1,)}])
def test_a_column_that_is_not_there_is_refused(choice):
    with pytest.raises(ColumnsError, match="There is no column"):
        read(CLEAN, **choice)


@pytest.mark.parametrize(
    "table",
    [
        f"text\n{WIN}\n{SEE}\n",
        f'"{WIN}"\n{SEE}\n',
        f"{WIN}\n{SEE}\n",
        f'id,text,urgent\n0,"{WIN}",1\n1,{SEE},0\n',
    ],
)
def test_a_drop_zone_labels_a_table_that_has_no_labels(table):
    assert read(table, label="spam") == [(WIN, True), (SEE, True)]


def test_a_name_labels_a_table_unless_a_column_casts_doubt():
    assert read("text,read\nSee you,1\nAt noon,1\n", "ham.csv") == [
        ("See you", False),
        ("At noon", False),
    ]
    with pytest.raises(ColumnsError, match="“verdict” could hold labels"):
        read("sender,text,verdict\nann,a b,1\nbob,c d,0\n", "spam.csv")


def test_a_letter_in_a_drop_zone_is_not_taken_for_a_table():
    letter = "Yes, I will come\nNo, not by car"
    assert read(letter, "letter.txt", label="ham") == [(letter, False)]


def test_a_table_that_contradicts_its_drop_zone_is_refused():
    with pytest.raises(InputError, match="added as spam, but it holds mail marked as ham"):
        read(CLEAN, label="spam")


def test_rows_that_each_start_with_a_subject_are_a_table():
    rows = read("Subject: win now,1\nSubject: lunch,0\n")
    assert rows == [("Subject: win now", True), ("Subject: lunch", False)]


def test_raw_mail_in_a_cell_loses_its_headers():
    table = 'label,message\nspam,"X-Spam-Flag: YES\nSubject: Prize\n\nWin"\n'
    assert read(table) == [("Prize\nWin", True)]


def test_a_workbook_is_read_and_its_sheet_of_notes_reported(workbook):
    data = workbook(
        Notes=[["Collected in March"]], Mail=[[], ["text", "spam"], [WIN, 1], [SEE, False]]
    )
    assert read(data, "mail.xlsx") == BOTH
    assert ("mail.csv, sheet Notes",) in [note.examples for note in mailbox(data).files[0].skipped]


def test_sheets_may_be_called_spam_and_ham(workbook):
    assert read(workbook(Spam=[["text"], [WIN]], Ham=[[SEE]]), "mail.xlsx") == BOTH


def test_broken_json_is_refused_by_line():
    with pytest.raises(InputError, match="Line 2 is not valid JSON"):
        read('{"text": "a", "spam": 1}\n{"text": \n', "mail.jsonl")


def test_the_limit_on_messages_counts_all_files():
    with pytest.raises(InputError, match="limit is 3 messages") as refusal:
        read_mailbox([Source("a.csv", CLEAN.encode())] * 2, field="test", limits=Limits(messages=3))
    assert refusal.value.field == "test"


def test_a_wide_table_of_empty_lines_is_refused_before_it_is_padded():
    with pytest.raises(InputError, match="empty ones included"):
        read("label,text" + "," * 900 + "\n" * 1_000_000 + "spam,a b")


@pytest.mark.parametrize(
    ("encoding", "spam", "ham"),
    [
        ("cp1251", "Выиграйте приз сейчас", "Увидимся завтра"),
        ("cp1253", "Κερδίστε δώρο τώρα", "Τα λέμε αύριο"),
        ("gbk", "免费赢取大奖就在今天", "明天在学校见"),
        ("cp932", "無料で現金が当たります", "また明日学校で会いましょう"),
        ("cp1250", "Wygraj pieniądze już dziś", "Spotkanie w środę"),
        ("cp1252", "Gagnez dès aujourd’hui", "À la réunion après le café"),
    ],
)
def test_an_old_encoding_is_guessed_and_reported(encoding, spam, ham, zipped):
    table = f"label,text\nspam,{spam}\nham,{ham}\n".encode(encoding)
    assert read(table) == read(zipped({"t.csv": table}), "t.zip") == [(spam, True), (ham, False)]
    assert table.decode(mailbox(table).files[0].encoding) == table.decode(encoding)


def test_a_chosen_encoding_and_format_override_the_guesses():
    table = "note\nspam;£££ Créée ééé, 1\nham;þú ert góður, 0\n".encode("cp1252")
    found = read(table, encoding="cp1252", format=TableFormat(";", skip=1, header=False))
    assert found == [("£££ Créée ééé, 1", True), ("þú ert góður, 0", False)]


def test_a_broken_byte_far_down_costs_one_letter():
    table = "ham,café au lait\n".encode() * 20_000 + b"spam,a\xffb\n"
    assert read(table)[-2:] == [("café au lait", False), ("a\ufffdb", True)]


def test_emails_that_say_only_yes_or_no_are_text():
    lines = '{"label": "spam", "text": "yes"}\n{"label": "ham", "text": "no"}\n'
    assert read(lines, "typed.jsonl") == [("yes", True), ("no", False)]


def test_a_table_with_no_labels_is_asked_about():
    with pytest.raises(InputError, match="No column holds labels") as refusal:
        read("sender,text\nann,a b\nbob,c d\n")
    assert [folder["name"] for folder in refusal.value.folders] == ["mail.csv"]


def test_a_files_name_does_not_overrule_a_column_of_two_unknown_words():
    table = "Text,Result\nWin now,bad\nSee you,good\nFree stuff,bad\n"
    with pytest.raises(ColumnsError, match="could hold labels"):
        read(table, "spam.csv")
    assert [text for text, _ in read(table, label="spam")] == ["Win now", "See you", "Free stuff"]


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_a_plain_list_of_messages_loses_no_word(name):
    texts = ["Hi, win a big prize now", "Free money for you, today", "Dear, cheap pills for all"]
    found = read("\n".join(texts) if name == "a.csv" else json.dumps(texts), name, label="spam")
    assert [text for text, _ in found] == texts


@pytest.mark.parametrize(
    "table", ["sender,text\nAl,{}\nBo,{}\nAl,{}\n", "a1f,al,{}\nb2e,bo,{}\nc3d,al,{}\n"]
)
def test_senders_and_ids_are_neither_labels_nor_text(table):
    texts = ["See you soon", "Lunch at noon", "Call me back"]
    assert read(table.format(*texts), "ham.csv") == [(text, False) for text in texts]


def test_html_is_read_in_whichever_row_it_comes():
    table = "label,text\n" + "ham,hello\n" * 100 + "spam,<P>f<b>ree</b></P>\n"
    assert read(table)[-1] == ("free", True)


def test_a_stray_quote_swallows_no_row_of_a_tsv_whatever_the_labels_case():
    assert read('Ham\t"Hello\nSpam\tWin a 40"\n') == [('"Hello', False), ('Win a 40"', True)]


def test_a_hidden_sheet_is_reported():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["spam", WIN], ["ham", SEE]):
        book.active.append(row)
    book.create_sheet("Old").sheet_state = "hidden"
    book.save(saved)
    assert skipped(saved.getvalue()) == {"hidden sheet": ("Old",)}
