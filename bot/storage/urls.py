"""Database URLs, as hosts write them and as the drivers need them.

Hosted PostgreSQL services hand out URLs with libpq's parameters. Each is honoured or refused by name.
"""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, exc, make_url

from bot.errors import SetupError

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_ALIASES = {"sslmode": "ssl", "dbname": "database", "timeout": "connect_timeout"}
_TLS_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # weakest first
_TLS_FILES = ("sslrootcert", "sslcrl", "sslcert", "sslkey")
# asyncpg reads these only from a connection string.
_IN_DSN = (*_TLS_FILES, "sslpassword", "ssl_min_protocol_version", "ssl_max_protocol_version")
_FOR_SERVER = ("application_name", "options")
# asyncpg has neither, so it can honour only a setting that lets it do without.
_LACKING = ("channel_binding", "gssencmode")
_OURS = (*_IN_DSN, *_FOR_SERVER, *_LACKING, "ssl", "connect_timeout")
_DRIVERS_OWN = (
    *("host", "port", "user", "password", "passfile", "database", "dsn", "service", "servicefile"),
    *("target_session_attrs", "krbsrvname", "gsslib", "direct_tls"),
    *("command_timeout", "prepared_statement_cache_size"),
)


def parse_url(text: str) -> URL:
    advice = "A database URL looks like sqlite:///path/to/fearbot.db or postgresql://user:password@host/name."
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (exc.ArgumentError, ValueError, KeyError):
        raise SetupError(f"That database URL cannot be used. {advice}") from None
    if not is_sqlite(url):
        url = url.set(query=_parameters(url))
        for_asyncpg(url)  # to refuse it now, before anything has been done
        return url
    if url.database in (None, "", ":memory:"):
        raise SetupError(f"An in-memory database would lose every campaign. {advice}")
    return url.set(database=str(file_of(url).expanduser().absolute()))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def file_of(url: URL) -> Path:
    return Path(url.database or "")


def describe(url: URL) -> str:
    """Return the database's path or URL, without its password."""
    shown = url.set(drivername="postgresql", query={})
    return str(url.database) if is_sqlite(url) else shown.render_as_string()


def for_asyncpg(url: URL, timeout: int | None = None, **settings: str) -> tuple[URL, dict[str, Any]]:
    """Return the URL without the parameters that asyncpg rejects, and the arguments that replace them."""
    given = {name: str(value) for name, value in url.query.items() if name in _OURS}
    for name in _LACKING:
        if given.get(name, "prefer") not in ("prefer", "disable"):
            raise _refusal(
                f"{name}={given[name]}, which fearbot's driver cannot do. Take it out, and have the "
                "server's certificate checked instead: sslmode=verify-full&sslrootcert=system, or the "
                "service's own certificate file in place of system"
            )
    if seconds := given.get("connect_timeout"):
        if not seconds.removeprefix("-").isdecimal():
            raise _refusal("a connect_timeout that is not a whole number of seconds")
        timeout = int(seconds) if int(seconds) > 0 else None
    settings |= {name: given[name] for name in _FOR_SERVER if name in given}
    arguments = {"timeout": timeout, "server_settings": settings, **_tls(given)}
    if "dsn" in arguments and "dsn" in url.query:
        raise _refusal("TLS settings beside a dsn. Put them inside it")
    return url.difference_update_query(_OURS), arguments


def _parameters(url: URL) -> dict[str, tuple[str, ...] | str]:
    found: dict[str, tuple[str, ...] | str] = {}
    for spelling, value in url.query.items():
        name = _ALIASES.get(spelling, spelling)
        if name not in _OURS + _DRIVERS_OWN:
            raise _refusal(f"the parameter {spelling!r}, which fearbot cannot honour. Take it out")
        if name in found or (isinstance(value, tuple) and name != "host"):
            raise _refusal(f"{spelling} twice. Keep one")
        if value:
            found[name] = value
    return found


def _tls(given: dict[str, str]) -> dict[str, Any]:
    details = {name: given[name] for name in _IN_DSN if name in given}
    mode = given.get("ssl", os.environ.get("PGSSLMODE", "")).replace("_", "-")
    mode = "require" if mode == "true" else mode  # as libpq reads JDBC's ssl=true
    if mode and mode not in _TLS_MODES:
        raise _refusal(f"an sslmode that is none of {', '.join(_TLS_MODES)}")
    if details.get("sslrootcert") == "system":
        if mode not in ("", "verify-full"):
            raise _refusal(f"sslrootcert=system, which needs sslmode=verify-full, not {mode}")
        if others := sorted(details.keys() - {"sslrootcert"}):
            raise _refusal(f"{others[0]} beside sslrootcert=system. Name a certificate file instead")
        return {"ssl": True}  # the system's authorities, and the host's name checked
    for name in _TLS_FILES:
        if name in details and not os.access(details[name], os.R_OK):
            raise _refusal(f"{name}={details[name]}, which is not a file that this user can read")
    if checks := [name for name in ("sslrootcert", "sslcrl") if name in details]:
        mode = mode or "verify-ca"
        if mode in _TLS_MODES[: _TLS_MODES.index("require")]:  # where asyncpg would not look at the file
            raise _refusal(f"{checks[0]}, which would go unchecked with sslmode={mode}. Use verify-full")
    arguments = {"ssl": mode, "dsn": details and f"postgresql://?{urlencode(details)}"}
    return {name: value for name, value in arguments.items() if value}


def _refusal(fault: str) -> SetupError:
    return SetupError(f"The database URL has {fault}.")
