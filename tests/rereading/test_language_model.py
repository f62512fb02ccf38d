"""--llm, against a server on this machine."""

import os
import socket
import stat
from pathlib import Path

import pytest

from ocrfix.documents import parse_document
from ocrfix.errors import InputError, UsageError
from ocrfix.rereading import Rereading
from ocrfix.rereading.address import base_address, key_for

PAGE = "Tbe bouts lay in the harbour all night, and page {} went ashore.\n"
AT_ONCE = {"retry-after-ms": "1"}


@pytest.fixture
def pages(tmp_path):
    paths = [tmp_path / f"p{k}.txt" for k in range(8)]
    for k, path in enumerate(paths):
        path.write_text(PAGE.format(k))
    return paths


def make(server, documents, **options):
    [made] = Rereading(llm=server.address, llm_model="tiny", **options).make(documents)
    return made


def texts(made):
    return {Path(name).name: Path(file).read_text() for name, file in made.files.items()}


def kept_text(store):
    return "".join(path.read_text() for path in store.rglob("*") if path.is_file())


def test_nothing_is_asked_twice_and_a_larger_sample_holds_the_smaller(server, pages):
    server.answer = lambda passage, _: passage.replace("bouts", "boats")
    assert set(texts(make(server, pages, sample=3))) == {"p2.txt", "p4.txt", "p6.txt"}
    made = make(server, pages)
    assert texts(made)["p5.txt"] == PAGE.format(5).replace("bouts", "boats")
    times = [Path(file).stat().st_mtime_ns for file in made.files.values()]
    os.utime(pages[0], (0, 0))
    assert make(server, pages) == made
    assert [Path(file).stat().st_mtime_ns for file in made.files.values()] == times
    assert sorted(server.passages) == [PAGE.format(k).strip() for k in range(8)]
    assert (made.name, made.notices) == ("tiny", ())


def test_what_is_kept_is_private_and_goes_with_its_document(server, pages, store):
    pages[0].write_text("\f".join(PAGE.format(word) for word in ("secret", "public")))
    pages[0].chmod(0o600)
    made = make(server, pages[:3])
    assert stat.S_IMODE(store.stat().st_mode) == 0o700
    assert stat.S_IMODE(Path(made.files[str(pages[0])]).stat().st_mode) == 0o600
    pages[0].write_text(PAGE.format("public"))
    pages[1].unlink()
    pages[2].write_text("Something else.\n")
    n_asked = len(server.requests)
    make(server, pages[:1])
    assert len(server.requests) == n_asked
    assert [w for w in ("secret", "public", "page 1", "page 2") if w in kept_text(store)] == [
        "public"
    ]


def test_a_long_text_goes_in_passages_and_a_string_leaves_nothing(server, store):
    text = "".join(PAGE.format(k) for k in range(300)) + "word " * 500
    rereading = Rereading(llm=server.address, llm_model="tiny")
    [(_, reading, notices)] = rereading.of_document(parse_document(text.encode(), "text"))
    assert (reading.split(), notices) == (text.split(), ())
    assert max(map(len, server.passages)) <= 1000
    assert not store.exists()


def endless(passage, handler):
    handler.send_response(200)
    handler.end_headers()
    while True:
        handler.wfile.write(b'{"choices": ' * 1000)


def broken_off(passage, handler):
    handler.send_response(200)
    handler.send_header("Content-Length", "1000")
    handler.end_headers()
    handler.wfile.write(b'{"choices"')


def silent(passage, handler):
    handler.server.closing.wait()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda *_: (429, {}, AT_ONCE), "status 429"),
        (lambda *_: (500, "<html>", AT_ONCE), "status 500"),
        (lambda *_: (400, {"error": {"message": "too\nlong"}}, {}), "400 (too long)"),
        (lambda *_: (200, {"choices": []}, {}), "no whole chat completion"),
        (endless, "no whole chat completion"),
        (broken_off, "no whole chat completion"),
        (silent, "no answer within 0.5 seconds"),
    ],
)
def test_a_failed_passage_costs_no_other_and_is_asked_again(
    server, pages, monkeypatch, fault, cause
):
    if fault is silent:
        monkeypatch.setenv("OCRFIX_LLM_TIMEOUT", "0.5")
    server.answer = lambda text, handler: fault(text, handler) if "page 1" in text else text
    made = make(server, pages[:3])
    assert set(texts(made)) == {"p0.txt", "p2.txt"}
    [notice] = made.notices
    assert notice.startswith("1 passage got no reading from tiny")
    assert cause in notice
    server.answer, server.requests = lambda text, _: text, []
    assert len(make(server, pages[:3]).files) == 3
    assert server.passages == [PAGE.format(1).strip()]


def test_a_rate_limit_is_waited_out(server, pages):
    server.answer = lambda text, _: text if len(server.requests) > 2 else (429, {}, AT_ONCE)
    assert texts(make(server, pages[:1])) == {"p0.txt": PAGE.format(0)}


def test_a_server_that_keeps_failing_is_left_alone(server, pages):
    server.answer = lambda *_: (503, {}, AT_ONCE)
    made = make(server, pages)
    assert not made.files
    assert len(set(server.passages)) < len(pages)
    assert any("5 times in a row" in notice for notice in made.notices)


def test_a_useless_reply_is_named_and_not_paid_for_again(server, pages):
    server.answer = lambda *_: (200, {"choices": [{"message": {"content": None}}]}, {})
    assert "empty, or too far from the text" in make(server, pages[:1]).notices[0]
    assert not make(server, pages[:1]).files
    assert len(server.requests) == 1


def test_settings_that_a_model_refuses_are_dropped(server, pages):
    def answer(text, handler):
        refused = [name for name in ("max_tokens", "temperature") if name in handler.body]
        return (400, {"error": {"param": refused[0]}}, {}) if refused else text

    server.answer = answer
    assert make(server, pages[:1]).files
    assert "max_completion_tokens" in server.requests[-1][0]


def test_a_wrong_key_or_model_stops_the_run_and_the_key_is_never_shown_or_kept(
    server, pages, monkeypatch, store
):
    monkeypatch.setenv("OCRFIX_LLM_KEY", "sesame")
    server.answer = lambda *_: (401, {"error": {"message": "sesame is wrong"}}, {})
    with pytest.raises(InputError, match=r"401 \(… is wrong\); put its key in OCRFIX_LLM_KEY"):
        make(server, pages)
    assert server.requests[0][1]["Authorization"] == "Bearer sesame"
    server.answer = lambda *_: (404, {}, {})
    with pytest.raises(InputError, match="check --llm-model"):
        make(server, pages)
    server.answer = lambda text, _: text
    assert make(server, pages).files
    assert "sesame" not in kept_text(store)


def test_a_server_that_is_not_running_is_named(pages, monkeypatch):
    monkeypatch.setattr("ocrfix.rereading.language_model._RETRIES", 0)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{unused.getsockname()[1]}/v1"
        with pytest.raises(InputError, match=f"cannot reach {address}"):
            Rereading(llm=address, llm_model="tiny").make(pages)


def test_nothing_goes_to_a_proxy_a_redirect_or_the_environments_address(
    servers, pages, monkeypatch
):
    named, other = servers(), servers()
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_BASE_URL"):
        monkeypatch.setenv(name, other.address)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(name, "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: private\nAuthorization: private")
    assert make(named, pages[:1]).files
    assert "private" not in str(named.requests[0][1])
    named.answer = lambda *_: (307, {}, {"Location": f"{other.address}/chat/completions"})
    with pytest.raises(InputError, match="status 307"):
        make(named, pages[1:2])
    assert not other.requests


def test_the_key_for_openai_goes_to_no_other_provider(monkeypatch):
    """No request is made: these addresses are only text."""
    monkeypatch.setenv("OPENAI_API_KEY", "theirs")
    assert key_for("https://api.openai.com/v1") == key_for("http://localhost:1/v1") == "theirs"
    for host in ("https://llm.invalid", "http://api.openai.com", "https://api.openai.co"):
        assert key_for(f"{host}/v1") == ""
    monkeypatch.setenv("OPENAI_BASE_URL", "https://llm.invalid/v1")
    assert (key_for("https://llm.invalid/v1"), key_for("https://api.openai.com")) == ("theirs", "")
    monkeypatch.setenv("OCRFIX_LLM_KEY", "ours")
    assert key_for("https://llm.invalid/v1") == "ours"


@pytest.mark.parametrize("ending", ["", "/", "/v1/", "/v1/chat/completions"])
def test_an_address_is_taken_as_servers_print_it(ending):
    assert base_address(f"http://localhost:8080{ending}") == "http://localhost:8080/v1"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"llm": "http://localhost:1"}, "needs --llm-model"),
        ({"llm_model": "tiny"}, "no default address"),
        ({"llm": "", "llm_model": "tiny"}, "whole address"),
        ({"llm": "localhost:8080", "llm_model": "tiny"}, "whole address"),
        ({"llm": "http://localhost:port", "llm_model": "tiny"}, "whole address"),
        ({"llm": "http://me:sesame@localhost", "llm_model": "tiny"}, "no password"),
        ({"sample": 3}, "--sample limits"),
        ({"reread": "eng", "sample": 0}, "at least 1"),
        ({"images": "scans"}, "add --reread"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, message):
    with pytest.raises(UsageError, match=message):
        Rereading(**options)
