"""The manual stays true. Its `pycon` examples run as doctests; the others run here."""

import json
import re
from dataclasses import fields
from pathlib import Path

import pytest

from perceptron.lab.experiment import Experiment
from perceptron.learning.presets import PRESETS
from perceptron.limits import COUNTS, DEFAULT_LIMITS
from perceptron.web.settings import HostSettings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def doc(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def test_each_request_in_the_api_page_gets_the_answer_shown(client):
    examples = re.findall(r"curl localhost:8000(\S+) --json '(.*)'\n# (.*)", doc("api"))
    assert len(examples) == doc("api").count("curl ")
    for path, body, shown in examples:
        assert json.loads(shown).items() <= client.post(path, data=body).json.items(), body


def test_the_marking_example_is_marked_as_the_practice_page_says(client):
    body = re.search(r"```json\n(.*?)```", doc("practice"), re.DOTALL)[1]
    marks = client.post("/api/practice/mark", data=body).json["marks"]
    told = [(mark["result"], mark["diagnosis"]) for mark in marks]
    assert told == [("wrong", "bias_not_updated"), ("follows", None)]


def test_every_limit_and_host_setting_is_listed():
    for name, counts in COUNTS.items():
        assert f"| `{name}` | {getattr(DEFAULT_LIMITS, name):,} | {counts} |" in doc("hosting")
    for setting in fields(HostSettings):
        assert setting.name == "limits" or f"`PERCEPTRON_{setting.name.upper()}`" in doc("hosting")


@pytest.mark.parametrize("name", [*Experiment.model_fields, *PRESETS])
def test_every_setting_and_preset_is_documented(name):
    assert f"`{name}`" in doc("conventions") + doc("api")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
