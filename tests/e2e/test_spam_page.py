import base64
import json
import re
import zlib

import pytest
from playwright.sync_api import expect

from benchmarks.live import serve

DRAG = """(text) => {
    const dragged = new DataTransfer();
    dragged.items.add(new File([text], "mail.csv"));
    return dragged;
}"""
MAIL = "label,text,note\nspam,Win <b>free</b> money,apple\nham,See you soon,pear\n"
LONGER_MAIL = "".join(f"spam,win prize{n} now\nham,see you at {n}\n" for n in range(20)).encode()
CONTROLS = "main :is(button, select, textarea, input, summary):visible"


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


# In the page, so that the run cannot move on between the look and the press.
PAUSE_AT_A_MISTAKE = """() => {
  const wrong = document.querySelector("[data-beats]").textContent.includes("Wrong.");
  if (wrong) document.querySelector("[data-action=play]").click();
  return wrong;
}"""


def press(page, name):
    page.get_by_role("button", name=re.compile(rf"^{name}\b")).click()


def email(page):
    return page.get_by_role("textbox", name="Type an email")


def link(state, step=None, query=""):
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(state).encode())).decode()
    return f"/spam{query}#v=3{'' if step is None else f'&s={step}'}&e={packed.rstrip('=')}"


def shared(page):
    press(page, "Share")
    expect(page.locator("#share")).to_be_visible()
    address = page.locator("#share-link").input_value()
    page.keyboard.press("Escape")
    return address


def counts(page, spam, ham):
    expect(page.locator("[data-step-title]")).to_have_text(f"Read {spam} spam and {ham} ham.")


def learn_from_the_inbox(page):
    page.select_option("[name=source]", "inbox")
    counts(page, 200, 280)


def total(page):
    return page.locator("#spam-pulls .total .term")


def verdict(page, label):
    expect(page.locator("#spam-verdict")).to_have_text(label)


def settled(page):
    page.wait_for_selector("#spam-pulls .total", state="attached")
    expect(page.locator("[aria-busy]")).to_have_count(0)


def test_it_opens_on_one_large_picture_and_few_controls(visit):
    page = visit("/spam")
    verdict(page, "spam")
    expect(page.locator("#spam-pulls .term:not([role=columnheader])")).to_have_text(
        ["−3", "4", "2", "0", "3"]
    )
    box = page.locator(".picture").bounding_box()
    assert box["width"] * box["height"] > 0.5 * 1280 * 720
    assert page.locator(CONTROLS).count() <= 15
    page.set_viewport_size({"width": 390, "height": 740})
    for part in (".picture", "[data-action=play]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_learn_first_mends_a_mistake_and_stops_when_it_has_learned(visit):
    page = visit("/spam")
    press(page, "Learn")
    page.wait_for_function(PAUSE_AT_A_MISTAKE)
    beats = page.locator("[data-beats] li")
    expect(beats.nth(1)).to_have_text("Check. It is spam. Wrong.")
    expect(page.locator("#spam-met")).to_have_text("Claim your free prize now")
    expect(beats.last).to_contain_text("claim: 0 + 1 = 1")
    expect(page.locator("#spam-pulls .arrow")).to_have_count(7)
    curve = page.locator("[data-chart=learning] .scatterlayer .trace").first
    expect(curve).to_have_attribute("style", re.compile("clip-path"))
    press(page, "Learn")
    expect(beats.first).to_have_text("Learned. Epoch 2 needed no nudge.")
    expect(page.locator("[data-action=play]")).to_have_text("Learn")
    expect(curve).not_to_have_attribute("style", re.compile("clip-path"))
    verdict(page, "spam")


def test_typing_in_the_middle_of_a_run_says_which_weights_judge(visit):
    page = visit(link({"source": "inbox"}, step=777))
    where = page.locator("[data-step-title]")
    expect(where).to_have_text("epoch 3, email 9 of 384")
    email(page).fill("Claim your prize now")
    expect(page.locator("#spam-judge")).to_contain_text("finished filter, not by this step")
    verdict(page, "spam")
    expect(page.locator("[data-beats]")).to_contain_text(f"= {total(page).inner_text()}")
    press(page, "Step forward")
    expect(where).to_have_text("epoch 3, email 10 of 384")
    expect(page.locator("#spam-met")).to_be_visible()
    expect(email(page)).to_have_value("Claim your prize now")


def test_a_link_to_a_question_keeps_the_answer_back(visit):
    page = visit(link({"source": "typed", "predict": True}, step=4))
    expect(page.locator("#spam-met")).to_contain_text("The trip")
    expect(total(page)).to_have_count(0)
    verdict(page, "")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#spam-checked")).to_have_text("✕ It is ham")


def test_a_clicker_starts_the_learning(visit):
    page = visit("/spam?present=1")
    verdict(page, "spam")
    page.keyboard.press("PageDown")
    expect(page.locator("[data-step-title]")).to_have_text("epoch 1, email 1 of 10")


# What the first release showed for each. They must never be made again.
VERSION_1_LINKS = [
    (
        "eJyrVipJrShRslIqz8xTSFSwSbIrKMqsSrXRT7JTALOUdJTKUzPTM0qKlayio5VgYob6xkqxOtEgbUCegY6pUmys"
        "jlJSZiJQmZKuoVItAPwkGrI",
        ("1/6", "spam", "Decide. 1/6 is above 0"),
    ),
    (
        "eJyrVirOLy1KTlWyUiqpLEhNUdJRKkmtKAFyXROLKxVy8_NSKxXS8osUSjJSFYqTM_LzcxRKijILlGoBTKgUTg",
        ("−4", "ham", "100.0% right on 2 held-out"),
    ),
    (
        "eJx1j7EOwjAMRH8leI6qSjBAVz6jqlBIDYlI4spJ1RbEv-PAzHh39jv7BZlmtggd-HSlFTQUXIvIGyOqMCfrVKSE"
        "myo0mk3yvPhiHWboepgYMyZZ1xAN332CQQNOZJ3EsBfbYRgvNFdi21QjI44iDrXJybqjIPrYnDRYYkZbPKUK78GZ"
        "KFN_D2lhkDZiL70mCPMcvH2oRIuMKBuMj2qT79SXMLF_4o-wg_cHthlSBA",
        ("4", "ham", "84.0% right on 144 held-out"),
    ),
    (
        "eJxFjs0OgyAQhF_F7JmDveKj1MZQWQMpf1kg1hrfvYjW3nbm28zMCtFnGhE4BBETSmC_g4MRTzRdwnfqXQzCdrN2"
        "zUSIjfUOl96p4sUiF5_Pj0oD6Q8etOrJU2OyG9UVPogIfAWJRludkEpZV2B86QC8ZaBQyN1NlJEdO4bRm2xdxfuk"
        "U5ec--2xMZg9ySLgv-_qVGjk4HMqtIXtC1hxVQc",
        ("2", "spam", "Try it."),
    ),
]


@pytest.mark.parametrize(("packed", "shown"), VERSION_1_LINKS, ids=range(4))
def test_a_version_1_link_opens_at_the_end_with_its_numbers(visit, packed, shown):
    page, (the_sum, label, beat) = visit(f"/spam#v=1&e={packed}"), shown
    expect(page.locator("[data-beats]")).to_contain_text(beat)
    expect(total(page)).to_have_text(the_sum)
    verdict(page, label)


def test_a_link_with_a_state_of_the_wrong_shape_gets_a_message(visit):
    page = visit(link({"emails": 7}))
    expect(page.locator("#notice")).to_contain_text("nothing that this page can open")
    verdict(page, "spam")


def test_the_example_is_worked_edited_corrected_and_kept_in_the_address(visit):
    page = visit("/spam")
    formula = page.locator("#spam-formula")
    expect(formula).to_have_text("w·x = −3 + 4 + 2 + 0 = 3")
    email(page).fill("the <i>money</i>")
    verdict(page, "ham")
    expect(page.locator("#spam-tinted mark")).to_have_text(["the", "money"])

    press(page, "Settings")
    weight = page.get_by_label("Weight of money")
    weight.fill("lots")
    expect(page.locator("[data-panel=weights] .error")).to_contain_text("“lots” is not a number")
    expect(weight).to_be_focused()
    weight.fill("3,5")
    expect(total(page)).to_have_text("0.5")

    press(page, "That’s wrong")
    expect(page.locator("#spam-moves")).to_contain_text("money 3.5 → 2.5")
    expect(total(page)).to_have_text("−2.5")
    expect(total(visit(shared(page)))).to_have_text("−2.5")
    page.go_back()
    expect(total(page)).to_have_text("0.5")


def test_fool_the_filter_is_won_by_edits_and_not_by_changing_the_filter(visit):
    page = visit("/spam")
    verdict(page, "spam")
    press(page, "Fool the filter")
    challenge = page.locator("#spam-challenge")
    for text, score in [
        ("fr3e money", "Fooled in 1 edit! Your best is 1."),
        ("fr3e m0ney", "Fooled in 2 edits! Your best is 1."),
        ("free money please", "Still caught after 1 edit."),
    ]:
        email(page).fill(text)
        expect(challenge).to_have_text(score)
    expect(page.locator("#spam-wrong")).to_be_disabled()
    press(page, "Settings")
    page.get_by_label("Weight of the bias").fill("-9")
    expect(challenge).to_contain_text("lets the spam past as it is")


def test_the_sms_corpus_is_scored_without_a_click_and_its_first_steps_play(visit, corpus):
    page = visit("/spam")
    page.set_input_files("[name=data]", corpus("SMSSpamCollection"))
    counts(page, 747, "4,827")
    expect(page.locator(".headline")).to_be_in_viewport()
    assert float(page.locator(".headline").inner_text().rstrip("%")) >= 97
    expect(page.locator("[data-chart=errors] .scatterlayer .trace")).to_have_count(2)
    expect(page.locator("[data-beats]")).to_contain_text("Learn shows the first 200 of its")
    for text, label in [("I'll be home soon", "ham"), ("Txt WIN to claim ur prize", "spam")]:
        email(page).fill(text)
        verdict(page, label)
    press(page, "Weights")
    expect(page.locator("[data-chart=strongest] .bars .point")).to_have_count(10)
    press(page, "Learn")
    expect(page.locator("#spam-met")).to_be_visible()


def test_a_trained_filter_is_explored_corrected_saved_and_opened_with_its_sums(visit, tmp_path):
    page = visit(link({"source": "inbox", "open": ["settings", "numbers"]}))
    press(page, "Strong")
    expect(page.locator(".effect")).to_contain_text(["if off"] * 8)

    worst = page.locator("#spam-misjudged li").first
    worst.get_by_role("button").click()
    before = worst.locator("span").last.inner_text().removeprefix("sum ")
    expect(total(page)).to_have_text(before)
    press(page, "That’s wrong")
    expect(total(page)).not_to_have_text(before)
    after, text = total(page).inner_text(), email(page).input_value()
    page.locator("#spam-threshold").press("Home")
    expect(page.locator("[data-score=spam_missed]")).to_have_text("0 missed")
    threshold = page.locator("[data-score=threshold]").inner_text().split()[-1]

    page.get_by_label("Look up any word").fill("Zorblax")
    expect(page.locator("#spam-found")).to_have_text("zorblax: no weight")
    with page.expect_download() as download:
        press(page, "Download the filter")
    download.value.save_as(tmp_path / "filter.json")

    other = visit(shared(page))
    expect(total(other)).to_have_text(after)
    other.set_input_files("[name=file]", tmp_path / "filter.json")
    expect(other.locator("[data-beats]")).to_contain_text(f"{after} is above {threshold}")
    expect(email(other)).to_have_value(text)


def test_the_threshold_and_corrections_outlast_everything_but_being_forgotten(visit):
    page = visit(link({"open": ["settings", "numbers"], "text": "win now"}))
    page.set_input_files("[name=data]", file("a.csv", LONGER_MAIL))
    counts(page, 20, 20)
    settled(page)
    press(page, "That’s wrong")
    expect(page.locator("#spam-moves")).to_be_visible()
    page.locator("#spam-threshold").press("Home")
    threshold = page.locator("[data-score=threshold]").inner_text()
    assert not threshold.endswith(" 0")

    def both_are_kept():
        settled(page)
        expect(page.locator("#spam-judge")).to_contain_text("your correction")
        expect(page.locator("[data-score=threshold]")).to_have_text(threshold)

    with page.expect_response("**/api/spam/correct"):
        press(page, "Strong")
    both_are_kept()
    press(page, "Your mail")
    press(page, "a.csv")
    both_are_kept()
    page.reload()
    expect(page.locator("[data-error~=data]")).to_contain_text("A link holds no files")
    page.set_input_files("[name=data]", file("a.csv", LONGER_MAIL))
    both_are_kept()
    press(page, "Forget my correction")
    expect(page.locator("#spam-judge")).not_to_contain_text("your correction")


def test_work_survives_a_visit_to_another_page(visit):
    page = visit(link({"source": "typed"}, step=4))
    email(page).fill("my own words")
    page.get_by_role("link", name="Practice").click()
    page.get_by_role("link", name="Spam").click()
    expect(page.locator("[data-step-title]")).to_have_text("epoch 1, email 4 of 10")
    expect(email(page)).to_have_value("my own words")


def test_a_double_click_acts_once(visit):
    page = visit("/spam")
    verdict(page, "spam")
    page.locator("#spam-wrong").dblclick(delay=150)
    settled(page)
    expect(total(page)).to_have_text("0")
    page.select_option("[name=source]", "typed")
    press(page, "Typed")
    page.get_by_role("button", name="Remove").first.dblclick(delay=150)
    counts(page, 4, 5)


def test_share_says_that_the_link_holds_no_files(visit):
    page = visit("/spam")
    page.set_input_files("[name=data]", file("a.csv", LONGER_MAIL))
    counts(page, 20, 20)
    press(page, "Share")
    expect(page.locator("#share-holds")).to_contain_text("not your files")


def test_after_a_refused_setting_the_score_and_the_email_share_a_threshold(visit):
    page = visit(link({"source": "inbox", "threshold": 50, "open": ["settings", "numbers"]}))
    counts(page, 200, 280)
    page.get_by_label("Epochs", exact=True).fill("0")
    page.keyboard.press("Enter")
    expect(page.locator("[data-error~=epochs]")).to_contain_text("at least 1")
    email(page).fill("free money now")
    expect(page.locator("#spam-judge")).to_contain_text("from before")
    expect(total(page)).to_have_text("14")
    verdict(page, "ham")
    expect(page.locator("[data-score=threshold]")).to_contain_text("above 50")


def test_a_correction_during_a_retrain_is_made_to_the_new_filter(visit):
    page, held = visit(link({"source": "inbox", "open": ["settings"]})), []
    expect(total(page)).to_have_text("8")
    page.route("**/api/spam/train", lambda route: held.append(route), times=1)
    press(page, "Strong")
    press(page, "That’s wrong")
    expect(page.locator("#spam-moves")).to_be_hidden()
    held[0].continue_()
    expect(page.locator("#spam-moves")).to_contain_text("BIAS −0.852 → −0.952")


def test_typed_emails_are_all_learned_from_or_else_marked(visit):
    page = visit(link({"source": "typed", "view": "typed", "open": ["settings"]}))
    page.get_by_label("Another email").fill('Say "hello", <b>friend</b>')
    press(page, "Add as ham")
    counts(page, 5, 6)
    expect(page.locator("#spam-typed li").first).to_contain_text("<b>friend</b>")
    expect(page.locator("#spam-import")).to_contain_text("learned from: 11")
    page.get_by_label("Share held out").fill("0.2")
    page.keyboard.press("Enter")
    expect(page.locator("#spam-typed .held")).to_have_count(2)
    page.get_by_label("Learn on chosen words only").check()
    expect(page.locator("#spam-terms tbody th")).to_have_text(["BIAS", "free", "money", "the"])
    expect(page.locator("#spam-about")).to_contain_text("3 weights")


@pytest.mark.parametrize("source", ["hand", "typed"])
def test_with_editing_hidden_nothing_can_change_the_filter(visit, source):
    state = {"source": source, "held_out": "0.2", "view": "typed", "open": ["settings", "numbers"]}
    page = visit(link(state, query="?hide=editing"))
    settled(page)
    fields = page.locator("main :is(input, select):visible")
    allowed = "[data-scrub], [data-speed], #spam-lookup"
    assert fields.evaluate_all(f"all => all.filter((each) => !each.matches('{allowed}'))") == []
    changing = re.compile("Remove|wrong|Add|Your mail|Strong$|Start over")
    expect(page.get_by_role("button", name=changing)).to_have_count(0)
    dragged = page.evaluate_handle(DRAG, MAIL)
    page.dispatch_event(".picture", "drop", {"dataTransfer": dragged})
    settled(page)
    expect(page.locator("[name=source]")).to_have_value(source)


def test_each_name_after_hide_hides_its_part(visit):
    parts = {
        "corrections": "#spam-wrong",
        "game": "#spam-fool",
        "sources": "[name=source]",
        "uploads": "[data-show=mail]",
        "switches": ".switches",
        "threshold": "#spam-threshold",
        "downloads": "#spam-save",
    }
    state = {"source": "inbox", "open": ["settings", "numbers"]}
    for query, shown in ("", True), ("?hide=" + ",".join(parts), False):
        page = visit(link(state, query=query))
        counts(page, 200, 280)
        assert {page.locator(part).is_visible() for part in parts.values()} == {shown}


def test_a_long_email_is_tinted_where_it_is_read_and_lists_all_its_terms_on_request(visit, client):
    trained = client.post("/api/spam/train", data={"corpus": "inbox"}).json
    text = " ".join(each["text"] for each in trained["misjudged"])
    page = visit("/spam")
    learn_from_the_inbox(page)
    press(page, "Show the numbers")
    email(page).fill(" ".join([text.replace("\n", " ")] * 20 + ["money"]))
    everything = page.get_by_role("button", name="Show all")
    count = int(everything.inner_text().split()[2])
    everything.click()
    expect(page.locator("#spam-terms tbody tr:visible")).to_have_count(count)

    marks = page.locator("#spam-tinted mark")
    page.locator(".letter").scroll_into_view_if_needed()
    page.locator(".letter").evaluate("(letter) => letter.scrollTo(0, letter.scrollHeight)")
    expect(marks.last).to_have_text("money")
    expect(marks.last).to_be_in_viewport()
    page.locator(".letter").evaluate("(letter) => letter.scrollTo(0, 0)")
    expect(marks.first).to_be_in_viewport()
    assert page.locator("#spam-tinted").text_content() == email(page).input_value()


def test_files_are_refused_with_a_cause_and_columns_can_be_changed(visit):
    page = visit("/spam")
    page.set_input_files("[name=spam]", file("one.txt", b"Win a prize"))
    expect(page.locator("[data-error~=data]")).to_contain_text("Add some ham")
    press(page, "Your mail")
    press(page, "Remove one.txt")
    dragged = page.evaluate_handle(DRAG, MAIL)
    page.dispatch_event(".masthead", "drop", {"dataTransfer": dragged})
    page.get_by_text("What was read").click()
    rows = page.locator("#spam-import .excerpt")
    expect(rows).to_have_text(["Win <b>free</b> money", "See you soon"])
    page.get_by_label("Role of note").select_option("Text")
    expect(rows.last).to_have_text("See you soon pear")
    page.get_by_label("Role of text").select_option("Leave out")
    expect(rows).to_have_text(["apple", "pear"])

    other = visit(shared(page))
    expect(other.locator("[data-error~=data]")).to_contain_text("A link holds no files")


def test_an_expired_filter_is_trained_again_by_itself(visit, tmp_path):
    with serve(PERCEPTRON_CACHE_DIR=str(tmp_path)) as server:
        page = visit("/spam", origin=server.url)
        page.set_input_files("[name=data]", file("a.csv", LONGER_MAIL))
        counts(page, 20, 20)
        for text, label in ("win now", "spam"), ("see you", "ham"):
            settled(page)
            for model in (tmp_path / "models").iterdir():
                model.unlink()
            email(page).fill(text)
            verdict(page, label)
            press(page, "That’s wrong")
            expect(page.locator("#spam-moves")).to_contain_text("One nudge")
        expect(page.locator(".error:visible, #notice:visible")).to_have_count(0)
        page.close()


def test_after_an_outage_the_page_catches_up(visit):
    page = visit("/spam")
    verdict(page, "spam")
    page.context.set_offline(True)
    page.select_option("[name=source]", "inbox")
    email(page).fill("see you in class")
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#spam-verdict")).to_be_hidden()
    page.context.set_offline(False)
    counts(page, 200, 280)
    verdict(page, "ham")
    expect(page.locator("#offline")).to_be_hidden()


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (360, "dark")])
def test_every_state_is_accessible_and_fits_its_width(visit, axe_faults, width, theme):
    for state, step in [
        ({"open": ["settings", "numbers"]}, None),
        ({"source": "typed"}, 4),
        ({"source": "typed", "view": "typed", "held_out": "0.2"}, None),
        ({"source": "inbox", "view": "mail", "open": ["settings", "numbers"]}, None),
    ]:
        page = visit(link(state, step), width=width, color_scheme=theme)
        settled(page)
        assert axe_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
        page.close()


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1280, 720), (1920, 1080)])
def test_every_view_fits_a_projector(visit, projector_faults, width, height):
    text = "Dear friend, claim the free £500 prize money today, before it is too late!"
    strong = {"source": "inbox", "switches": ["rarity", "length", "margin"]}
    corrected = {**strong, "corrections": [["ham", text, "0"]]}
    page = visit("/spam?present=1", width=width, height=height)
    for state, step in ({}, None), ({"source": "typed"}, 4), (strong, 40), (corrected, None):
        page.goto(
            page.url.partition("/spam")[0] + link({**state, "text": text}, step, "?present=1")
        )
        expect(page.locator("[name=source]")).to_have_value(state.get("source", "hand"))
        settled(page)
        for view in page.locator("[data-views] option").all_inner_texts():
            page.select_option("[data-views]", label=view)
            settled(page)
            page.wait_for_function("""() => [...document.querySelectorAll(".chart")].every(
                (chart) => !chart.checkVisibility() || chart.layout?.height === chart.clientHeight
            )""")
            assert projector_faults(page) == [], (state, view)


def test_asked_for_the_other_class_the_page_adds_the_next_file(visit):
    page = visit("/spam")
    verdict(page, "spam")
    zone = page.locator("[data-zone=data] input")
    zone.set_input_files(file("a.csv", b"label,text\nspam,win big\nspam,free cash"))
    expect(page.get_by_text("Add some ham")).to_be_visible()
    zone.set_input_files(file("b.csv", b"label,text\nham,see you"))
    counts(page, 2, 1)


def test_test_mail_scores_the_built_in_inbox(visit):
    page = visit("/spam")
    learn_from_the_inbox(page)
    page.locator("[data-zone=test] input").set_input_files(file("t.csv", MAIL.encode()))
    expect(page.locator("[data-panel=score]")).to_contain_text("out of 2")
    counts(page, 200, 280)


def mbox(*texts, labels=None):
    header = f"X-Gmail-Labels: {labels}\n" if labels else ""
    envelope = "From - Mon Jan  4 10:00:00 2027\n"
    return "".join(f"{envelope}{header}Subject: {text}\n\n{text}\n\n" for text in texts).encode()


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
    verdict(page, "spam")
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
    press(page, "Your mail")
    page.get_by_label("one email a line").fill("My inbox\n\n" + MAIL)
    press(page, "Use this mail")
    counts(page, 1, 1)
    other = visit(shared(page))
    counts(other, 1, 1)
    expect(other.get_by_label("one email a line")).to_have_value("My inbox\n\n" + MAIL)


def test_the_encoding_is_shown_and_can_be_changed(visit):
    page = visit("/spam")
    table = "label,text\nspam,Wygraj pieniądze już dziś\nham,Spotkanie w środę\n"
    page.set_input_files("[name=data]", file("poczta.csv", table.encode("cp1250")))
    press(page, "Your mail")
    page.get_by_text("What was read").click()
    first = page.locator("#spam-import .excerpt").first
    expect(first).to_contain_text("pieniądze")
    expect(page.get_by_label("Encoding").locator(":checked")).to_contain_text("Windows-1250")
    page.get_by_label("Encoding").select_option("Western (Windows-1252)")
    expect(first).to_contain_text("pieni¹dze")


def test_a_cut_upload_says_so_and_a_file_edited_since_is_sent_as_it_was(visit, tmp_path):
    page, path = visit("/spam"), tmp_path / "mail.csv"
    path.write_text(MAIL)
    page.route("**/api/spam/train", lambda route: route.abort(), times=3)
    page.set_input_files("[name=data]", path)
    expect(page.locator("#notice")).to_contain_text("did not reach the server")
    path.write_text("changed")
    press(page, "Try again")
    counts(page, 1, 1)
