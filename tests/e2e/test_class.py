"""A teacher and three phones. The phones come by plain HTTP, so they have no secure context."""

import json
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.live import LAN_NAME, serve

PHONE = {"width": 360, "height": 740, "has_touch": True}
SPAM = "Click now to claim your free prize money!"
MARKUP = "<img src=x onerror=alert(1)> win a prize"
PROJECTOR_FAULTS = """() => [...document.querySelectorAll("#projector, #projector *")]
    .filter((node) => node.checkVisibility() && !node.closest("svg, .unseen"))
    .filter((node) => parseFloat(getComputedStyle(node).fontSize) < 23.9 ||
        node.matches("dialog, .class-view, .class-words") &&
        (node.scrollHeight > node.clientHeight + 2 || node.scrollWidth > node.clientWidth + 2))
    .map((node) => node.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def school():
    with serve(PERCEPTRON_LAN_ADDRESS=LAN_NAME) as server:
        yield server.url


def press(page, name):
    page.get_by_role("button", name=name).filter(visible=True).first.click()


def wake(*phones):
    """As when a screen lights up. It saves waiting for the next poll."""
    for phone in phones:
        phone.evaluate("dispatchEvent(new Event('online'))")


class Room:
    def __init__(self, visit, axe_faults, url, path, phones):
        self.visit, self.axe_faults, self.lan = (
            visit,
            axe_faults,
            url.replace("127.0.0.1", LAN_NAME),
        )
        self.teacher = visit(path, 1024, 768, origin=url, reduced_motion="reduce")
        expect(self.teacher.locator(".beats li:visible, #boxes input").first).to_be_visible()
        with self.teacher.expect_request("**/api/qr") as asked:
            press(self.teacher, "Class")
        self.link = asked.value.post_data_json["link"]
        self.screen = self.teacher.locator("#projector")
        self.phones = [self.join() for _ in range(phones)]

    def join(self):
        phone = self.visit(self.link, origin=self.lan, **PHONE)
        expect(phone.locator("#teacher")).to_be_visible()
        return phone

    def start(self, name):
        self.screen.get_by_role("button", name=name).click()
        expect(self.screen.locator("[data-kind=lobby]")).to_have_count(0)
        wake(*self.phones)

    def click(self, then):
        self.teacher.keyboard.press("PageDown")
        expect(self.screen).to_contain_text(then)
        wake(*self.phones)

    def desk(self):
        with self.teacher.expect_popup() as opened:
            press(self.screen, "Desk")
        return opened.value

    def check(self, name, *pages):
        """The projector reads from the back, and axe finds nothing on these pages."""
        assert self.teacher.evaluate(PROJECTOR_FAULTS) == [], name
        for page in pages:
            assert self.axe_faults(page) == [], name
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name


@pytest.fixture
def open_room(visit, axe_faults, school):
    return lambda path, phones=3, url=school: Room(visit, axe_faults, url, path, phones)


def vote(phones, letters):
    for phone, letter in zip(phones, letters, strict=True):
        phone.locator(".options button:enabled").nth("ABCD".index(letter)).click()
        expect(phone.locator("#status")).to_contain_text("Your answer is in")


def let_all_through(desk, count):
    expect(desk.locator("#desk-waiting li")).to_have_count(count)
    desk.wait_for_timeout(850)  # the time that it takes to have read the last one
    press(desk, "Let all these through")
    expect(desk.locator("#desk-waiting li")).to_have_count(0)


def test_the_clicker_takes_a_vote_on_the_next_step_twice_and_then_shows_the_answer(open_room):
    room = open_room("/data?present=1")
    first = room.phones[0]
    assert first.evaluate("isSecureContext") is False
    loaded = first.evaluate("performance.getEntries().map((e) => [e.name, e.transferSize ?? 0])")
    assert sum(size for _, size in loaded) < 50_000
    assert "plotly" not in str(loaded)
    expect(room.screen).to_contain_text("3 students")
    room.check("lobby", room.teacher)

    sent = []
    first.on("response", lambda response: sent.append(response.text()))
    room.click("0 of 3 have answered")
    vote(room.phones, "ABB")
    expect(room.screen).to_contain_text("3 of 3 have answered")
    expect(room.screen.locator(".class-votes")).to_have_count(0)
    room.check("voting")
    room.teacher.keyboard.press("PageUp")
    expect(room.screen).to_contain_text("Ask the class")
    room.click("3 of 3 have answered")
    room.click("Vote again")
    expect(room.screen.locator(".class-votes")).to_have_text(["1", "2", "0"])
    room.click("Talk to a neighbour")
    expect(first.locator(".options [aria-pressed=true]")).to_have_count(0)
    vote(room.phones, "AAC")
    room.click("Second vote")
    expect(room.screen.locator(".class-votes")).to_have_text(["1", "2", "2", "0", "0", "1"])
    assert not [body for body in sent if "correct" in body or "explanation" in body]
    room.click("The sum is")
    expect(first.locator(".options .right")).to_have_count(1)
    room.check("answer", room.teacher, first)

    room.teacher.keyboard.press("PageDown")
    expect(room.screen).to_be_hidden()
    expect(room.teacher.locator("[data-step-title]")).to_contain_text("Step 1 of")
    key = json.loads(room.teacher.evaluate("localStorage['perceptron-lab:class-room']"))["key"]
    assert key not in room.link + room.teacher.url + room.teacher.content()
    room.teacher.keyboard.press(".")
    expect(room.screen).to_contain_text("Ask the class")


def test_a_lessons_question_and_the_teachers_own(open_room, fragment):
    room = open_room("/lesson" + fragment({"scene": "xor"}, version=3), phones=1)
    room.click("Would more epochs")
    vote(room.phones, "D")
    room.click("Vote again")
    press(room.screen, "Show the answer")
    expect(room.phones[0].locator("#activity")).to_contain_text("You were right")
    room.teacher.keyboard.press("PageDown")
    expect(room.teacher.locator("#scene-answer")).to_be_visible()

    room.teacher.keyboard.press("c")
    press(room.screen, "on your own question")
    room.screen.get_by_label("Question").fill(MARKUP)
    room.check("own", room.teacher)
    room.click("0 of 1")
    expect(room.phones[0].locator("h1")).to_have_text(MARKUP)
    room.click("Vote again")
    press(room.screen, "Show the answer")
    room.screen.locator(".class-options button").nth(2).click()
    expect(room.phones[0].locator("#activity")).to_contain_text("The answer is C")
    room.check("picked")


def draw_line(phone, *shares):
    box = phone.locator(".canvas").bounding_box()
    for ring, (across, down) in enumerate(shares):
        phone.locator("circle.end").nth(ring).hover(force=True)
        phone.mouse.down()
        phone.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=2)
        phone.mouse.up()
    press(phone, "Send my line")
    expect(phone.locator("#status")).to_contain_text("Your answer is in")


@pytest.mark.parametrize(("logic", "separate"), [("A and B", 2), ("A xor B", 0)])
def test_the_class_draws_lines_and_then_the_perceptron_tries(open_room, fragment, logic, separate):
    room = open_room("/logic" + fragment({"experiment": {"logic": logic}}, 0, version=3))
    room.start("Draw the line")
    draw_line(room.phones[0], (0.35, 0.1), (0.9, 0.65))
    draw_line(room.phones[1], (0.45, 0.1), (0.9, 0.7))
    draw_line(room.phones[2], (0.1, 0.5), (0.9, 0.45))
    room.click(f"{separate} of 3 lines separate them")
    expect(room.screen.locator(".theirs")).to_have_count(3)
    expect(room.phones[2].locator("#activity")).to_contain_text("Your line gets")
    room.click("It cannot do it either" if not separate else "Learned")
    room.check("lines", *(room.phones[:1] if separate else []))
    if not separate:
        room.click("0 > 0")
        room.check("proof", room.teacher)


def test_emails_reach_the_room_only_by_the_desk_and_then_train_the_filter(open_room):
    room = open_room("/spam")
    room.start("with emails")
    emails = [
        ("spam", MARKUP),
        ("ham", "see you at lunch"),
        ("spam", "win cash"),
        ("ham", "hi mum"),
    ]
    for at, (label, text) in [*enumerate(emails), (2, ("spam", "a rude word"))]:
        phone = room.phones[at % 3]
        phone.get_by_label("Your email").fill(text)
        press(phone, f"Send as {label}")
        expect(phone.locator("#status")).to_contain_text("Your answer is in")
    expect(room.screen).to_contain_text("5 are waiting")
    expect(room.screen.locator(".written")).to_have_count(0)

    desk = room.desk()
    press(desk.locator("li", has_text="rude"), "Turn down")
    expect(desk.locator("#desk-waiting li")).to_have_count(4)
    room.check("desk", desk, room.phones[0])
    press(desk, "Remove this student")
    expect(room.phones[2].locator("#activity")).to_contain_text("removed you")
    let_all_through(desk, 3)
    expect(room.screen.locator(".written")).to_have_count(3)
    expect(room.screen).to_contain_text(MARKUP)
    room.check("pool", room.teacher)

    desk.get_by_text("This room", exact=True).click()
    with desk.expect_download() as saved:
        press(desk, "Pool as a file")
    file = json.loads(Path(saved.value.path()).read_text(encoding="utf-8"))
    assert (file["page"], len(file["state"]["emails"])) == ("spam", 3)
    assert ["ham", "see you at lunch", "test"] in file["state"]["emails"]
    room.teacher.keyboard.press("PageDown")
    expect(room.screen).to_be_hidden()
    expect(room.teacher.locator("[data-panel=typed] li")).to_have_count(3)
    expect(room.teacher.locator("[data-scrub]")).to_be_enabled()
    room.teacher.locator("[data-scrub]").press("End")
    expect(room.teacher.locator(".beats")).to_contain_text("on 1 held-out email")


def test_drawings_become_the_training_set(open_room, fragment):
    classes = [{"name": name, "pictures": ["4" * 5 + "0" * 20]} for name in ("slant", "post")]
    state = {"experiment": {"drawings": {"side": 5, "classes": classes}}}
    room = open_room("/pictures" + fragment(state, 0, version=3))
    room.start("on the next step")
    expect(room.phones[0].locator("h1")).to_contain_text("The next picture is “post”")
    press(room.screen, "Activities")
    press(room.screen, "Start")
    wake(*room.phones)
    for at, phone in enumerate(room.phones):
        for label, end in ("slant", (0.9, 0.9)), ("post", (0.2 + at / 8, 0.9)):
            box = phone.locator(".pad").bounding_box()
            phone.mouse.move(box["x"] + 20 + 30 * at, box["y"] + 20)
            phone.mouse.down()
            phone.mouse.move(box["x"] + end[0] * box["width"], box["y"] + end[1] * box["height"])
            phone.mouse.up()
            press(phone, f"Send as {label}")
    desk = room.desk()
    let_all_through(desk, 6)
    expect(room.screen.locator(".pixels")).to_have_count(6)
    expect(room.screen).to_contain_text("2 examples are held out")
    room.check("drawings", room.phones[0])
    with room.teacher.expect_response(lambda response: "/train" in response.url):
        room.teacher.keyboard.press("PageDown")
    expect(room.teacher.locator("#lab:not([aria-busy])")).to_be_visible()
    expect(room.screen).to_be_hidden()
    room.teacher.locator("[data-scrub]").press("End")
    expect(room.teacher.locator("#lab")).to_contain_text("of 2 held-out")


def test_the_filter_learns_from_the_shortest_edits_with_a_phone_as_the_desk(open_room):
    room = open_room("/spam")
    desk = room.join()
    desk.get_by_text("I am the teacher").click()
    press(room.screen, "Room")
    room.screen.get_by_label("Its number").fill(desk.locator("#pairing").inner_text())
    press(room.screen, "Pair")
    expect(desk.locator("h1")).to_have_text("The teacher’s desk")
    expect(room.screen).to_contain_text("3 students")
    room.check("room", room.teacher)
    press(room.screen, "Activities")
    room.start("Fool the filter")
    trick = SPAM.replace("free", "fr3e")
    tries = [
        (trick, "Through in 1"),
        (SPAM.replace("free prize", "big"), "in 2"),
        ("free", "caught"),
    ]
    for phone, (text, outcome) in zip(room.phones, tries, strict=True):
        phone.get_by_label("Your version").fill(text)
        press(phone, "Try it")
        expect(phone.locator("#activity")).to_contain_text(outcome)
    room.click("The shortest edits")
    expect(room.screen).not_to_contain_text("fr3e")
    let_all_through(desk, 2)
    expect(room.screen.locator("ins")).to_have_text(["fr3e", "big"])
    room.check("edits", room.teacher)

    room.click("fr3e 0 → 1")
    first = room.phones[0]
    expect(first.get_by_label("Your version")).to_have_value(SPAM)
    first.get_by_label("Your version").fill(trick)
    press(first, "Try it")
    expect(first.locator("#activity")).to_contain_text("Still caught after 1 edit")
    room.check("again", first)


def test_the_teacher_sees_the_commonest_slip_and_opens_an_example(open_room, fragment):
    plan = {"version": 2, "kinds": ["sum"], "count": 1}
    room = open_room("/practice" + fragment({"view": "set", "plan": plan}, version=3))
    room.click("Everyone has their own")
    for at, phone in enumerate(room.phones):
        expect(phone.locator(".numbers")).to_be_visible()
        shown = phone.locator(".numbers b").all_inner_texts()
        x1, x2, x3, w1, w2, w3, bias = (float(text.replace("−", "-")) for text in shown)
        total = w1 * x1 + w2 * x2 + w3 * x3 + (0 if at else bias)
        phone.get_by_label("Sum a").fill(f"{total:g}")
        phone.get_by_role("radio").nth(int(total > 0)).check()
        press(phone, "Check")
        expect(phone.locator("#activity")).to_contain_text("Not yet" if at else "Solved.")
    room.check("practising", room.phones[1])
    room.click("67% left the bias out of the sum.")
    room.click("x = (")
    room.check("slips", room.teacher)


def test_nobody_is_lost_or_counted_twice_by_reloads_and_a_killed_server(open_room, tmp_path):
    settings = {"PERCEPTRON_LAN_ADDRESS": LAN_NAME, "PERCEPTRON_CACHE_DIR": str(tmp_path)}
    with ExitStack() as stack:
        url = stack.enter_context(serve(**settings)).url
        room = open_room("/logic", url=url)
        room.click("0 of 3")
        first, second, third = room.phones
        vote([first, second], "AB")
        stack.close()  # by SIGKILL
        third.locator(".options button").nth(1).click()
        expect(third.locator("#offline")).to_be_visible()
        expect(room.screen).to_contain_text("cannot be reached")
        stack.enter_context(serve(port=str(urlsplit(url).port), **settings))
        for page in (third, first, room.teacher):
            page.reload()
        expect(first.locator(".options [aria-pressed=true]")).to_contain_text("A")
        other_tab = second.context.new_page()
        other_tab.goto(room.link)
        expect(other_tab.locator(".options [aria-pressed=true]")).to_contain_text("B")
        expect(room.screen).to_contain_text("3 of 3 have answered")
        room.screen.get_by_role("button", name="Show the votes").dblclick()
        expect(room.screen.locator(".class-votes").nth(1)).to_have_text("2")

        press(room.screen, "Room")
        press(room.screen, "Lock the room")
        expect(room.screen).to_contain_text("The room is locked")
        late = room.visit("/join", origin=room.lan, **PHONE)
        late.get_by_label("Type the code").fill(urlsplit(room.link).path[-6:].lower())
        room.check("locked", late)
        press(late, "Join")
        expect(late.locator("#activity")).to_contain_text("locked")
        press(room.screen, "Close the room")
        press(room.screen, "Delete it")
        expect(room.screen).to_contain_text("No room is open")
        expect(first.locator("h1")).to_have_text("This room has closed.")


def test_on_a_laptop_it_says_that_lan_is_needed_and_shows_no_qr_code(visit):
    page = visit("/")
    press(page, "Class")
    expect(page.locator("#projector")).to_contain_text("start it again with --lan")
    expect(page.locator("#projector img")).to_have_count(0)
