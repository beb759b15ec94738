import re

import pytest
from playwright.sync_api import expect

from benchmarks.live import serve

DRAG = """(text) => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([text], "mail.csv"));
    return dragged;
}"""
MAIL = "label,text,note\nspam,Win <b>free</b> money,apple\nham,See you soon,pear\n"


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def press(page, name):
    page.get_by_role("button", name=re.compile(rf"^{name}\b")).click()


def email(page):
    return page.get_by_role("textbox", name="Type an email")


def learn_from_the_inbox(page):
    press(page, "Built-in inbox")
    expect(page.locator("#spam-counts")).to_have_text("Read 200 spam and 280 ham.")


def test_the_example_is_worked_edited_corrected_and_kept_in_the_address(visit):
    page = visit("/spam")
    formula = page.locator("#spam-formula")
    expect(formula).to_have_text("w·x = −3 + 4 + 2 + 0 = 3, above 0: spam")
    email(page).fill("the <i>money</i>")
    expect(page.locator("#spam-verdict")).to_have_text("HAM")
    expect(page.locator("#spam-tinted mark")).to_have_text(["the", "money"])

    weight = page.get_by_label("Weight of money")
    weight.fill("lots")
    expect(page.locator("[data-error~=weights]")).to_contain_text("“lots” is not a number")
    expect(weight).to_have_value("lots")
    weight.fill("3,5")
    expect(formula).to_contain_text("= 0.5, above 0")

    press(page, "That’s wrong")
    expect(page.locator("#spam-moves")).to_contain_text("money 3.5 → 2.5")
    expect(formula).to_contain_text("= −2.5, not above 0")
    press(page, "Share")
    other = visit(page.locator("#share-link").input_value())
    expect(other.locator("#spam-formula")).to_have_text(formula.inner_text())


def test_fool_the_filter_counts_edits_and_keeps_the_best(visit):
    page = visit("/spam")
    expect(page.locator("#spam-verdict")).to_have_text("SPAM")
    press(page, "Fool the filter")
    for text, score in [
        ("free money please", "Still caught after 1 edit."),
        ("fr3e money", "Fooled in 1 edit! Your best is 1."),
        ("fr3e m0ney", "Fooled in 2 edits! Your best is 1."),
    ]:
        email(page).fill(text)
        expect(page.locator("#spam-challenge")).to_have_text(score)


def test_the_sms_corpus_is_read_charted_and_used(visit, corpus):
    page = visit("/spam")
    page.set_input_files("[name=data]", corpus("SMSSpamCollection"))
    expect(page.locator("#spam-counts")).to_have_text("Read 747 spam and 4,827 ham.")
    expect(page.locator("[data-chart=errors] .scatterlayer .trace")).to_have_count(2)
    expect(page.locator("[data-chart=strongest] .bars .point")).to_have_count(10)
    assert float(page.locator("[data-score=accuracy]").inner_text().rstrip("%")) >= 97
    for text, verdict in [("I'll be home soon", "HAM"), ("Txt WIN to claim ur prize", "SPAM")]:
        email(page).fill(text)
        expect(page.locator("#spam-verdict")).to_have_text(verdict)


def test_a_trained_filter_is_explored_corrected_saved_and_opened(visit, tmp_path):
    page = visit("/spam")
    learn_from_the_inbox(page)
    press(page, "Strong")
    expect(page.locator(".effect")).to_contain_text(["if off"] * 8)

    page.locator("#spam-threshold").press("Home")
    expect(page.locator("[data-score=spam_missed]")).to_have_text("0")
    press(page, "Strong")
    expect(page.locator("[data-score=threshold]")).to_have_text("0")

    worst = page.locator("#spam-misjudged li").first
    worst.get_by_role("button").click()
    total = page.locator("#spam-formula > b")
    before = worst.locator("span").last.inner_text().removeprefix("sum ")
    expect(total).to_have_text(before)
    press(page, "That’s wrong")
    expect(total).not_to_have_text(before)
    after, text = total.inner_text(), email(page).input_value()

    page.get_by_label("Look up any word").fill("Zorblax")
    expect(page.locator("#spam-found")).to_have_text("zorblax: no weight")

    press(page, "Share")
    link = page.locator("#share-link").input_value()
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        press(page, "Download the filter")
    download.value.save_as(tmp_path / "filter.json")

    other = visit(link)
    expect(other.locator("#spam-formula > b")).to_have_text(after)
    press(other, "Set by hand")
    other.set_input_files("[name=file]", tmp_path / "filter.json")
    expect(other.locator("#spam")).to_have_attribute("data-filter", "saved")
    expect(email(other)).to_have_value(text)
    expect(other.locator("#spam-formula > b")).to_have_text(after)


def test_a_long_email_is_tinted_where_it_is_read_and_lists_all_its_terms_on_request(visit, client):
    trained = client.post("/api/spam/train", data={"corpus": "inbox"}).json
    text = " ".join(each["text"] for each in trained["misjudged"])
    page = visit("/spam")
    learn_from_the_inbox(page)
    email(page).fill(" ".join([text.replace("\n", " ")] * 20 + ["money"]))
    everything = page.get_by_role("button", name="Show all")
    count = int(everything.inner_text().split()[2])
    everything.click()
    expect(page.locator("#spam-terms tbody tr:visible")).to_have_count(count)

    marks = page.locator("#spam-tinted mark")
    page.locator(".letter").evaluate("(letter) => letter.scrollTo(0, letter.scrollHeight)")
    expect(marks.last).to_have_text("money")
    expect(marks.last).to_be_in_viewport()
    page.locator(".letter").evaluate("(letter) => letter.scrollTo(0, 0)")
    expect(marks.first).to_be_in_viewport()
    assert page.locator("#spam-tinted").text_content() == email(page).input_value()


def test_it_learns_from_typed_emails_on_chosen_words(visit):
    page = visit("/spam")
    press(page, "Typed emails")
    page.get_by_label("Another email").fill('Say "hello", <b>friend</b>')
    press(page, "Add as ham")
    expect(page.locator("#spam-counts")).to_have_text("Read 5 spam and 6 ham.")
    expect(page.locator("#spam-typed li").first).to_contain_text("<b>friend</b>")
    page.get_by_label("Learn on chosen words only").check()
    expect(page.locator("#spam-terms tbody th")).to_have_text(["BIAS", "free", "money", "the"])
    expect(page.locator("#spam-about")).to_contain_text("3 weights")


def test_files_are_refused_with_a_cause_and_columns_can_be_changed(visit):
    page = visit("/spam")
    page.set_input_files("[name=spam]", file("one.txt", b"Win a prize"))
    expect(page.locator("[data-error~=data]")).to_contain_text("Add some ham")
    press(page, "Remove one.txt")
    dragged = page.evaluate_handle(DRAG, MAIL)
    page.dispatch_event("[data-panel=sum]", "drop", {"dataTransfer": dragged})
    page.get_by_text("What was read").click()
    rows = page.locator("#spam-import .excerpt")
    expect(rows).to_have_text(["Win <b>free</b> money", "See you soon"])
    page.get_by_label("Role of note").select_option("Text")
    expect(rows.last).to_have_text("See you soon pear")
    page.get_by_label("Role of text").select_option("Leave out")
    expect(rows).to_have_text(["apple", "pear"])

    press(page, "Share")
    other = visit(page.locator("#share-link").input_value())
    expect(other.locator("[data-error~=data]")).to_contain_text("A link holds no files")


def test_an_expired_model_is_named_and_trained_again_with_the_email_kept(visit, tmp_path):
    with serve(PERCEPTRON_CACHE_DIR=str(tmp_path)) as server:
        page = visit("/spam", origin=server.url)
        learn_from_the_inbox(page)
        expect(page.locator(".effect").first).to_contain_text("if on")
        for model in (tmp_path / "models").iterdir():
            model.unlink()
        email(page).fill("Claim your prize now")
        expect(page.locator("[data-error~=model]")).to_contain_text("expired")
        press(page, "Train again")
        expect(page.locator("#spam-verdict")).to_have_text("SPAM")
        expect(email(page)).to_have_value("Claim your prize now")
        page.close()


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (360, "dark")])
def test_the_page_is_accessible_and_fits_its_width(visit, axe_faults, width, theme):
    page = visit("/spam", width=width, color_scheme=theme)
    expect(page.locator("#spam-verdict")).to_have_text("SPAM")
    assert axe_faults(page) == []
    learn_from_the_inbox(page)
    expect(page.locator(".effect").first).to_contain_text("if on")
    assert axe_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1280, 720), (1920, 1080)])
def test_every_view_fits_a_projector(visit, projector_faults, width, height):
    page = visit("/spam?present=1", width=width, height=height)
    expect(page.locator("#spam-verdict")).to_have_text("SPAM")
    email(page).fill("Dear friend, claim the free £500 prize money today, before it is too late!")
    for views in (3, 5):
        for _ in range(views):
            assert projector_faults(page) == []
            page.keyboard.press("PageDown")
        press(page, "Learn")
        learn_from_the_inbox(page)


def test_asked_for_the_other_class_the_page_adds_the_next_file(visit):
    page = visit("/spam")
    expect(page.locator("#spam-verdict")).to_have_text("SPAM")
    zone = page.locator("[data-zone=data] input")
    zone.set_input_files(file("a.csv", b"label,text\nspam,win big\nspam,free cash"))
    expect(page.get_by_text("Add some ham")).to_be_visible()
    zone.set_input_files(file("b.csv", b"label,text\nham,see you"))
    expect(page.locator("#spam-counts")).to_have_text("Read 2 spam and 1 ham.")


def test_test_mail_scores_the_built_in_inbox(visit):
    page = visit("/spam")
    learn_from_the_inbox(page)
    page.locator("[data-zone=test] input").set_input_files(file("t.csv", MAIL.encode()))
    expect(page.locator("[data-panel=score]")).to_contain_text("out of 2")
    expect(page.locator("#spam-counts")).to_have_text("Read 200 spam and 280 ham.")


def mbox(*texts, labels=None):
    header = f"X-Gmail-Labels: {labels}\n" if labels else ""
    envelope = "From - Mon Jan  4 10:00:00 2027\n"
    return "".join(f"{envelope}{header}Subject: {text}\n\n{text}\n\n" for text in texts).encode()


def counts(page, spam, ham):
    expect(page.locator("#spam-counts")).to_have_text(f"Read {spam} spam and {ham} ham.")


def test_a_folder_of_unknown_meaning_is_asked_about(visit, tmp_path, axe_faults):
    for path, texts in {"Junk.mbox": ["win", "prize"], "normal.mbox": ["hi", "tea", "bus"]}.items():
        (tmp_path / "Export" / path).mkdir(parents=True)
        (tmp_path / "Export" / path / "mbox").write_bytes(mbox(*texts))
    page = visit("/spam", width=360)
    page.set_input_files("[webkitdirectory]", tmp_path / "Export")
    question = page.get_by_role("group", name="What does “Export/normal.mbox” hold?")
    expect(question).to_be_in_viewport()
    question.get_by_role("button", name="Ham").click()
    counts(page, 2, 3)
    page.get_by_text("What was read").click()
    expect(page.get_by_label("What Export/Junk.mbox holds")).to_be_visible()
    assert axe_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_dropped_folder_is_read(visit, tmp_path):
    for name, texts in {"Junk": ["win", "prize"], "Inbox": ["hi"]}.items():
        (tmp_path / f"{name}.mbox").mkdir()
        (tmp_path / f"{name}.mbox" / "mbox").write_bytes(mbox(*texts))
    page = visit("/spam")
    expect(page.locator("#spam-verdict")).to_have_text("SPAM")
    dragged = {"items": [], "files": list(map(str, tmp_path.iterdir())), "dragOperationsMask": 1}
    tools = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        tools.send("Input.dispatchDragEvent", {"type": kind, "x": 900, "y": 200, "data": dragged})
    counts(page, 2, 1)


def test_the_page_asks_which_gmail_label_means_spam(visit):
    page = visit("/spam")
    export = mbox("win", labels="Roskaposti,Lukematon") + mbox("hi", "tea", labels="Postilaatikko")
    page.set_input_files("[name=data]", file("Kaikki.mbox", export))
    press(page, "Roskaposti")
    counts(page, 1, 2)


def test_files_of_one_name_add_up_and_so_do_test_files(visit):
    page = visit("/spam")
    page.set_input_files("[name=ham]", file("mbox", mbox("hi", "tea")))
    for texts, total in (["win"], 1), (["prize", "cash"], 3):
        page.set_input_files("[name=spam]", file("mbox", mbox(*texts)))
        counts(page, total, 2)
    for text, total in ("spam,win big\nham,see you", 2), ("spam,free cash\nham,at noon", 4):
        page.set_input_files("[name=test]", file("t.csv", text.encode()))
        expect(page.locator("[data-panel=score]")).to_contain_text(f"out of {total}")


def test_pasted_mail_reads_as_an_upload_does_and_is_kept_in_the_link(visit):
    page = visit("/spam")
    page.get_by_text("Paste mail").click()
    page.get_by_label("One email a line").fill("My inbox\n\n" + MAIL)
    press(page, "Learn from this")
    counts(page, 1, 1)
    press(page, "Share")
    other = visit(page.locator("#share-link").input_value())
    counts(other, 1, 1)
    expect(other.get_by_label("One email a line")).to_have_value("My inbox\n\n" + MAIL)


def test_the_encoding_is_shown_and_can_be_changed(visit):
    page = visit("/spam")
    table = "label,text\nspam,Wygraj pieniądze już dziś\nham,Spotkanie w środę\n"
    page.set_input_files("[name=data]", file("poczta.csv", table.encode("cp1250")))
    page.get_by_text("What was read").click()
    first = page.locator("#spam-import .excerpt").first
    expect(first).to_contain_text("pieniądze")
    expect(page.get_by_label("Encoding").locator(":checked")).to_contain_text("Windows-1250")
    page.get_by_label("Encoding").select_option("Western (Windows-1252)")
    expect(first).to_contain_text("pieni¹dze")


def test_a_cut_upload_says_so_and_a_file_edited_since_is_sent_as_it_was(visit, tmp_path):
    page, path = visit("/spam"), tmp_path / "mail.csv"
    path.write_text(MAIL)
    page.route("**/api/spam/train", lambda route: route.abort(), times=1)
    page.set_input_files("[name=data]", path)
    expect(page.locator("[data-error~=data]")).to_contain_text("did not reach the server")
    path.write_text("changed")
    press(page, "Try again")
    counts(page, 1, 1)
