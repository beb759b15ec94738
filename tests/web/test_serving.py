import gzip
import json
import re

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from perceptron.limits import Limits
from perceptron.web.settings import from_environment

AND = {"inputs": [[1, 1], [1, 0], [0, 1], [0, 0]], "targets": [1, 0, 0, 0]}


@pytest.mark.parametrize(
    "path", ["/", "/logic", "/data", "/spam", "/lesson", "/practice", "/healthz"]
)
def test_a_page_has_a_strict_policy_that_allows_framing_and_sets_no_cookie(client, path):
    response = client.get(path)
    policy = response.headers["Content-Security-Policy"]
    assert response.status_code == 200
    assert policy.startswith("default-src 'self';")
    assert "frame-ancestors" not in policy
    assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize("name", ["a.joined", "site+missing.js", "base", "..:..:app.js", ".css"])
def test_files_that_cannot_be_joined_are_not_found(client, name):
    assert client.get(f"/static/0/joined/{name}").status_code == 404


def test_plotly_is_served_compressed_and_cached_for_good(client):
    address = re.search(r'data-plotly="(.*?)"', client.get("/").text)[1]
    response = client.get(address, headers={"Accept-Encoding": "gzip"})
    assert "immutable" in response.headers["Cache-Control"]
    assert b"plotly.js" in gzip.decompress(response.data)[:200]


@pytest.mark.parametrize("path", ["/lab/logic", "/logic"])
def test_a_prefix_works_whether_or_not_the_proxy_strips_it(make_app, path):
    page = make_app(prefix="/lab/").test_client().get(path).text
    addresses = re.findall(r'(?:href|src)="(.*?)"', page)
    assert len(addresses) > 8
    assert all(address.startswith("/lab/") for address in addresses)


def test_settings_and_limits_come_from_the_environment():
    found = from_environment({"PERCEPTRON_MAX_EPOCHS": "5", "PERCEPTRON_HEAVY_JOBS": "7"})
    assert (found.limits.epochs, found.heavy_jobs, found.limits.rows) == (5, 7, 100_000)
    with pytest.raises(SystemExit, match="PERCEPTRON_HEAVY_JOBS"):
        from_environment({"PERCEPTRON_HEAVY_JOBS": "many"})


def test_a_limit_that_does_not_exist_is_pointed_out(capsys):
    from_environment({"PERCEPTRON_MAX_EPOCS": "5"})
    assert "PERCEPTRON_MAX_EPOCS is ignored" in capsys.readouterr().err


def test_json_with_too_many_values_is_refused_unread(make_app):
    client = make_app(limits=Limits(cells=20)).test_client()
    assert "20 cells" in client.post("/api/train", data="[" + "[]," * 30).json["error"]["message"]


def test_a_hosts_limits_are_enforced_and_named(make_app):
    client = make_app(limits=Limits(epochs=5, upload_bytes=200)).test_client()
    assert (
        "5 epochs" in client.post("/api/train", json=AND | {"epochs": 6}).json["error"]["message"]
    )
    assert "5 epochs" in client.post("/api/train", json=AND).json["error"]["message"]
    response = client.post("/api/train", data=" " * 201)
    assert (response.status_code, response.json["error"]["message"]) == (
        413,
        "The limit is 200 bytes in an upload.",
    )


@pytest.mark.parametrize(
    "body",
    [b"", b'{"inputs": [[1]', b"\xff\xfe{", b"[" * 100_000, b"1" * 5000, b"[]", b"null"],
    ids=range(7),
)
def test_broken_json_is_refused_on_every_route(client, body):
    paths = client.get("/api/openapi.json").json["paths"]
    for path in (path for path in paths if "post" in paths[path]):
        response = client.post(
            path.replace("{kind}", "csv"), data=body, content_type="application/json"
        )
        assert 400 <= response.status_code < 500, path
        assert response.json["error"]["message"], path


def test_a_wrong_address_is_json_for_a_program_and_a_page_for_a_person(client):
    assert client.get("/api/train").json["error"]["message"].startswith("The method is not allowed")
    assert "Go to the first page" in client.get("/nowhere").text


def test_openapi_describes_the_fixed_routes_and_every_reference_resolves(client):
    described = client.get("/api/openapi.json").json
    assert {"/api/train", "/api/spam/train", "/api/spam/classify", "/api/practice/mark"} <= set(
        described["paths"]
    )
    referred = set(re.findall(r"#/components/schemas/(\w+)", json.dumps(described)))
    assert referred == set(described["components"]["schemas"])


def test_the_openapi_document_is_valid(client):
    assert list(OpenAPIV31SpecValidator(client.get("/api/openapi.json").json).iter_errors()) == []
