"""The address of a language model's server, and which key may go there."""

import os
from urllib.parse import urlsplit

from ocrfix.errors import UsageError

KEY_VARIABLE = "OCRFIX_LLM_KEY"
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def check_address(address: str) -> None:
    """Refuse what is no plain web address, without repeating a key that it may hold."""
    try:
        parts = urlsplit(address)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or not address.isprintable() or " " in address:
        raise UsageError("--llm takes a whole address, such as http://localhost:8080/v1")
    if "@" in parts.netloc or parts.query:
        raise UsageError(f"--llm takes no password or query; put a key in {KEY_VARIABLE}")


def base_address(address: str) -> str:
    """The address to which the API's paths are added, from the forms in which servers print it."""
    parts = urlsplit(address)
    path = (
        parts.path.rstrip("/").removesuffix("/chat/completions") if parts.path.strip("/") else "/v1"
    )
    return f"{parts.scheme}://{parts.netloc}{path}"


def key_for(address: str) -> str:
    """The key in the environment that is meant for this server, or an empty string.

    ``OPENAI_API_KEY`` is often set for other programs. It goes only where they would send it
    too, or stays on this machine.
    """
    server, its_own = urlsplit(address), os.environ.get("OPENAI_BASE_URL", "https://api.openai.com")
    is_meant = f"{its_own}/".startswith(f"{server.scheme}://{server.netloc}/")
    key = os.environ.get(KEY_VARIABLE)
    if key is None and (is_meant or server.hostname in _THIS_MACHINE):
        key = os.environ.get("OPENAI_API_KEY")
    key = (key or "").strip()
    if not (key.isascii() and key.isprintable()):
        raise UsageError(f"the key in {KEY_VARIABLE} or OPENAI_API_KEY has characters no key has")
    return key
