import io
import json
import os
from fractions import Fraction

import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron.readers.corpora import CORPORA
from perceptron.readers.mailbox import Source
from perceptron.spam import train_filter
from perceptron.spam.recipe import SWITCHES
from perceptron.web import spam_mail
from perceptron.web.spam_filters import describe

MAIL = "label,text\nspam,Win free money\nspam,Free prize\nham,See you soon\nham,Lunch soon?\n"


def post_form(client, path="train", **fields):
    """A field that is (name, text) goes as a file."""
    form = {
        key: (io.BytesIO(value[1].encode()), value[0]) if isinstance(value, tuple) else value
        for key, value in fields.items()
    }
    return client.post(f"/api/spam/{path}", data=form, content_type="multipart/form-data")


def ask(client, path, **body):
    return client.post(f"/api/spam/{path}", json=body)


@pytest.fixture(scope="module")
def inbox(client):
    return post_form(client, corpus="inbox", recipe="strong").json


def test_with_no_model_it_judges_by_the_blackboard_example(client):
    answer = ask(client, "classify", text="free money").json
    assert (answer["label"], answer["sum"]) == ("spam", "3")
    products = {term["word"]: term["product"] for term in answer["terms"]}
    assert products == {"BIAS": "-3", "free": "4", "money": "2", "the": "0"}


def test_given_weights_are_exact(client):
    answer = ask(client, "classify", text="a b", weights={"a": 0.1, "b": 0.2}, bias="-3/10").json
    assert (answer["label"], answer["sum"]) == ("ham", "0")


def test_a_trained_models_terms_add_up_in_full_and_cut_short(client, inbox):
    text = "Dear winner, claim your £500 prize now or miss the school trip!"
    answer = ask(client, "classify", model=inbox["model"], text=text).json
    products = [Fraction(term["value"]) * Fraction(term["weight"]) for term in answer["terms"]]
    assert products == [Fraction(term["product"]) for term in answer["terms"]]
    leading = sum(products[place] for place in answer["leading"])
    assert sum(products) == Fraction(answer["sum"]) == leading + Fraction(answer["rest"])
    assert len(answer["leading"]) < len(products)


def test_every_test_message_is_scored_and_read_counts_duplicates(client):
    test = ("test.csv", "spam,free money\nspam,free money\nham,see you\n")
    answer = post_form(client, data=("mail.csv", MAIL + "ham,Lunch soon?\n"), test=test).json
    assert answer["read"] == {"spam": 2, "ham": 3}
    assert answer["test"] == {"spam_caught": 2, "spam_missed": 0, "ham_passed": 1, "ham_blocked": 0}


def test_drop_zones_label_files_that_do_not_say(client):
    message = "From: a@example.org\nSubject: {}\n\nHello"
    files = {"spam": ("1.eml", message.format("Prize")), "ham": ("2.eml", message.format("Tea"))}
    assert post_form(client, **files, data=("", "")).json["read"] == {"spam": 1, "ham": 1}


def test_a_folder_of_unknown_meaning_is_refused_by_name_until_it_is_answered(client):
    def post(**fields):
        files = [(io.BytesIO(b"Win now"), "a/spam/1"), (io.BytesIO(b"See you"), "a/normal/1")]
        return client.post("/api/spam/train", data={"data": files, **fields})

    refusal = post()
    assert (refusal.status_code, refusal.json["error"]["folders"][0]["name"]) == (400, "a/normal")
    assert post(folders='{"a/normal": "ham"}').json["read"] == {"spam": 1, "ham": 1}


def test_columns_can_be_chosen(client):
    table = ("mail.csv", "label,text,other\nspam,Win big,apple\nham,See you,pear\n")
    columns = json.dumps({"mail.csv": {"label_column": 0, "text_columns": [2]}})
    report = post_form(client, data=table, columns=columns).json["files"][0]
    assert report["first_rows"] == [["spam", "apple"], ["ham", "pear"]]


def test_a_public_corpus_is_trained_on_once_fetched(client, monkeypatch):
    train_filter()  # so that the loops are compiled
    files = {CORPORA["sms"]: [Source("mail.csv", MAIL.encode())]}
    monkeypatch.setattr(spam_mail, "checkpoint", lambda **_: None)  # so it stays in this process
    monkeypatch.setattr(spam_mail, "fetch_corpus", lambda corpus, *_: files[corpus])
    assert post_form(client, corpus="sms").json["read"] == {"spam": 2, "ham": 2}


def test_the_charts_are_valid_and_show_words_as_text(client, inbox):
    by_hand = ask(client, "classify", text="a", weights={"<": 1, "%": -1}).json["figures"]
    errors, _, marked_up = (go.Figure(f) for f in [*inbox["figures"].values(), *by_hand.values()])
    assert errors.data[1].y[-1] == pytest.approx(100 * inbox["errors"]["held_out"][-1] / 96, 0.001)
    assert marked_up.layout.yaxis.ticktext == ("“&lt;”", "“&#37;”")


def test_a_switchs_effect_is_what_training_with_it_gives(client):
    effects = post_form(client, "effects", corpus="inbox", switches="margin").json["errors"]
    both = post_form(client, corpus="inbox", switches="margin,length").json
    assert list(effects) == list(SWITCHES)
    assert effects["length"] == both["errors"]["held_out"][-1]


def test_a_correction_makes_a_new_model_and_leaves_the_old(client, inbox):
    def total(model):
        return Fraction(ask(client, "classify", model=model, text="claim your prize").json["sum"])

    before = total(inbox["model"])
    answer = ask(client, "correct", model=inbox["model"], text="claim your prize", label="ham").json
    assert [move["word"] for move in answer["moves"]] == ["BIAS", "claim", "your", "prize"]
    assert total(answer["model"]) < before == total(inbox["model"])
    found = ask(client, "lookup", model=answer["model"], text="Prize zzz").json["weights"]
    assert found == [["prize", answer["moves"][3]["after"]], ["zzz", None]]


def test_a_correction_of_hand_set_weights_gives_new_weights(client):
    answer = ask(client, "correct", text="free money", label="ham").json
    assert (answer["weights"], answer["bias"]) == (
        [["free", "3"], ["money", "1"], ["the", "0"]],
        "-4",
    )


def test_a_downloaded_model_gives_the_same_answers_on_another_server(client, make_app, inbox):
    other = make_app().test_client()
    file = ask(client, "save", model=inbox["model"]).text
    loaded = post_form(other, "load", file=("filter.json", file)).json["model"]
    for email in inbox["misjudged"]:
        here = ask(client, "classify", model=inbox["model"], text=email["text"]).json
        assert ask(other, "classify", model=loaded, text=email["text"]).json == here
        assert float(here["sum"]) == email["sum"]
    assert inbox["misjudged"]


def test_workers_share_a_model_until_it_expires_and_no_mail_is_kept(make_app, tmp_path):
    first, second = (make_app(cache_dir=tmp_path).test_client() for _ in range(2))
    model = post_form(first, data=("mail.csv", MAIL)).json["model"]
    assert ask(second, "classify", model=model, text="free prize").json["label"] == "spam"
    (kept,) = (path for path in tmp_path.rglob("*") if path.is_file())
    assert b"free money" not in kept.read_bytes().lower()
    os.utime(kept, (0, 0))
    answer = ask(second, "classify", model=model, text="free prize")
    assert (answer.status_code, answer.json["error"]["field"]) == (404, "model")
    assert "expired" in answer.json["error"]["message"]


@pytest.mark.parametrize("recipe", ["textbook", "strong"])
def test_corrections_take_little_room_and_act_as_on_the_whole_filter(make_app, tmp_path, recipe):
    client = make_app(cache_dir=tmp_path).test_client()
    key = post_form(client, corpus="inbox", recipe=recipe).json["model"]
    whole, size = train_filter(recipe=recipe).filter, (tmp_path / "models" / key).stat().st_size
    lessons = ["Claim your free prize, zebra!", "See you at lunch, zebra", "Win cash now 250"]
    for text, label in zip(lessons * 2, ["ham", "spam", "ham"] * 2, strict=True):
        answer = ask(client, "correct", model=key, text=text, label=label).json
        key, (whole, moves) = answer["model"], whole.correct(text, label)
        assert [move["word"] for move in answer["moves"]] == [move.word for move in moves]
        assert {name: answer[name] for name in ("words", "figures")} == describe(whole)
        assert (tmp_path / "models" / key).stat().st_size < size / 10
    for text in [*lessons, "Your meeting notes are free"]:
        assert (
            Fraction(ask(client, "classify", model=key, text=text).json["sum"])
            == whole.classify(text).sum
        )
    assert ask(client, "save", model=key).data == whole.as_file()


def test_a_busy_server_refuses_large_mail_but_not_a_class(make_app):
    train_filter(recipe="strong")  # so that the loops are compiled
    busy = make_app(heavy_jobs=0).test_client()
    large = ("mail.csv", MAIL + "ham,padding\n" * 10_000)
    assert post_form(busy, data=large, epochs="100").status_code == 503
    assert post_form(busy, data=("mail.csv", MAIL)).status_code == 200
    assert post_form(busy, corpus="inbox").status_code == 200


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({}, "data", "Add a file"),
        ({"data": MAIL}, "data", "as a file"),
        ({"data": ("a.csv", "spam,Win\nspam,Now\n")}, "data", "Add some ham"),
        ({"data": ("a.csv", MAIL), "test": ("b.csv", "")}, "test", "b.csv"),
        ({"corpus": "mine"}, "corpus", "inbox, sms, spamassassin"),
        ({"corpus": "inbox", "recipe": "best"}, "recipe", "textbook or strong"),
        ({"corpus": "inbox", "switches": "magic"}, "switches", "The switches are"),
        ({"corpus": "inbox", "words": "e-mail"}, "words", "counts as 3 words"),
        ({"corpus": "inbox", "epochs": "many"}, "epochs", "whole number"),
        ({"corpus": "inbox", "held_out": "20"}, "held_out", "such as 0.2"),
        ({"corpus": "inbox", "columns": "{"}, "columns", "parsing"),
    ],
)
def test_bad_training_is_refused_beside_its_field(client, fields, field, cause):
    answer = post_form(client, **fields)
    assert (answer.status_code, answer.json["error"]["field"]) == (400, field)
    assert cause in answer.json["error"]["message"]


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"text": ""}, "text", "Type an email"),
        ({"weights": {"free": "lots"}}, "weights", "The weight of “free”"),
        ({"weights": [1]}, "weights", "Give each word a weight"),
        ({"weights": [["a", 1], ["a", 2]]}, "weights", "2 weights"),
        ({"bias": "1/0"}, "bias", "divides by zero"),
        ({"model": "a", "bias": 1}, "weights", "not both"),
    ],
)
def test_bad_judging_is_refused_beside_its_field(client, body, field, cause):
    answer = ask(client, "classify", **{"text": "free"} | body)
    assert (answer.status_code, answer.json["error"]["field"]) == (400, field)
    assert cause in answer.json["error"]["message"]


NUMBERS = st.sampled_from([0, -1, "1/3", "9e100", "1e-100", "", None, []])


@given(
    st.sampled_from(["classify", "correct", "lookup", "save"]),
    st.dictionaries(st.text("aé免 !\0\ud800", max_size=2), NUMBERS, max_size=3),
    NUMBERS,
    st.text(st.characters(), max_size=8),
)
def test_odd_weights_and_texts_never_break_the_server(client, path, weights, bias, text):
    more = {"save": {}, "correct": {"text": text, "label": "spam"}}.get(path, {"text": text})
    assert ask(client, path, weights=weights, bias=bias, **more).status_code in (200, 400)


def test_a_saved_filter_gives_the_sums_and_verdicts_that_its_threshold_gave(client):
    form = {"corpus": "inbox", "recipe": "strong"}
    using = {"model": client.post("/api/spam/train", data=form).json["model"], "threshold": "-1.1"}
    saved = io.BytesIO(client.post("/api/spam/save", json=using).data)
    loaded = client.post("/api/spam/load", data={"file": (saved, "a.json")}).json["model"]
    before = client.post("/api/spam/classify", json={**using, "text": "free lunch"}).json
    after = client.post("/api/spam/classify", json={"model": loaded, "text": "free lunch"}).json
    assert after == before
    assert -1.1 < Fraction(after["sum"]) < 0
    assert after["label"] == before["label"] == "spam"


FIELDS = ["recipe", "switches", "words", "epochs", "held_out", "seed", "corpus", "columns", "test"]
FIELDS += ["threshold"]
ODD = ["", "0", "1", "-1", "0.99", "1e99", "1/3", "nan", "strong", "margin", "{}", "[]", "a b", "£"]


@given(
    st.sampled_from(["train", "effects", "steps"]),
    st.dictionaries(st.sampled_from(FIELDS), st.sampled_from(ODD), max_size=2),
)
def test_odd_fields_of_a_training_never_break_the_server(client, path, fields):
    mail = io.BytesIO(b"spam,win a prize\nham,see you\nspam,free money\nham,a b c\n")
    answer = client.post(f"/api/spam/{path}", data={"data": (mail, "mail.csv"), **fields})
    assert answer.status_code == 200 or answer.json["error"]["field"] in fields


def test_the_threshold_that_is_asked_for_is_scored_and_changes_no_weight(client, inbox):
    answer = post_form(client, corpus="inbox", recipe="strong", threshold="-1234.5").json
    assert answer["model"] == inbox["model"]
    assert answer["thresholds"][0] == {
        "threshold": -1234.5,
        **{"spam_caught": 40, "spam_missed": 0, "ham_passed": 0, "ham_blocked": 56},
    }


def test_the_original_of_a_game_is_judged_by_the_same_corrected_filter(client, inbox):
    spam = "Claim your free prize money now!"
    model = ask(client, "correct", model=inbox["model"], text="free lunch", label="spam").json
    answer = ask(client, "classify", model=model["model"], text="see you", original=spam).json
    assert (answer["label"], answer["original_label"]) == ("ham", "spam")


def test_windows_join_up_to_the_whole_run_and_end_with_a_closing_step(client):
    last = post_form(client, "steps", corpus="inbox").json
    end, size = last["step_count"], last["window_size"]
    assert last["steps"][-1] == {"step": end, "changes": False, "next_mistake": None}
    windows = (post_form(client, "steps", corpus="inbox", step=n) for n in range(1, end + 1, size))
    steps = [step for window in windows for step in window.json["steps"]]
    assert [step["step"] for step in steps] == list(range(1, end + 1))
    mistakes = [step["step"] for step in steps[:-1] if step["label"] != step["target"]]
    assert {mistakes[0]} < set(last["mistake_steps"]) <= set(mistakes)
    assert [steps[n - 1]["next_mistake"] for n in mistakes] == [*mistakes[1:], None]
    for step in steps[:-1]:
        shown = sum(Fraction(term["product"]) for term in step["terms"])
        assert shown + Fraction(step["rest"]) == Fraction(step["sum"])
    go.Figure(last["figures"]["weights"])


def test_large_mail_gets_one_short_window_and_the_server_keeps_nothing(make_app, tmp_path):
    mail = "".join(f"{('ham', 'spam')[n % 2]},word{n} {'long ' * 100}\n" for n in range(600))
    run = post_form(make_app(cache_dir=tmp_path).test_client(), "steps", data=("a.csv", mail)).json
    assert (run["ends"], run["step_count"], len(run["steps"])) == ("cut", 201, 201)
    assert len("".join(text for text, _ in run["steps"][0]["pieces"])) < 200
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and path.stat().st_size]
