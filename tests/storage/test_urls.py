"""The URLs that hosted PostgreSQL services hand out."""

import asyncio
import contextlib
import re
import shutil
import ssl
import subprocess
from importlib import util

import pytest
from sqlalchemy import text

from bot.errors import SetupError
from bot.storage.database import Database, parse_url
from bot.storage.maintenance.migrate import migrate
from bot.storage.urls import for_asyncpg
from tests.conftest import needs_postgres, spelled

needs_asyncpg = pytest.mark.skipif(not util.find_spec("asyncpg"), reason="needs the postgres extra")
HOSTED = "postgres://me:hunter2@db.example/fear?"


@pytest.fixture(autouse=True)
def no_settings_of_this_machine(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("PGSSLMODE", "PGSSLROOTCERT"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("sslmode=require&channel_binding=require", "channel_binding=require"),
        ("gssencmode=require", "gssencmode=require"),
        ("pgbouncer=true", "'pgbouncer'"),
        ("require_auth=scram-sha-256", "'require_auth'"),
        ("connect_timeout=soon", "connect_timeout"),
        ("sslmode=requir", "sslmode"),
        ("sslmode=verify-full&sslmode=disable", "sslmode twice"),
        ("sslmode=verify-full&ssl=disable", "twice"),
        ("sslmode=require&sslrootcert=system", "sslrootcert=system"),
        ("sslrootcert=system&sslcert=mine.pem", "sslcert"),
        ("sslmode=verify-full&sslrootcert=missing.pem", "sslrootcert=missing.pem"),
        (f"sslmode=prefer&sslrootcert={__file__}", "sslrootcert, which would go unchecked"),
        ("sslpassword=hunter2&dsn=postgresql://", "dsn"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(query, named):
    with pytest.raises(SetupError, match=re.escape(named)) as refusal:
        parse_url(HOSTED + query)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("query", "seconds"), [("", 10), ("connect_timeout=3", 3), ("connect_timeout=0", None)]
)
def test_connect_timeout_is_read_as_libpq_reads_it(query, seconds):
    assert for_asyncpg(parse_url(HOSTED + query), 10)[1]["timeout"] == seconds


def test_the_drivers_own_parameters_still_reach_it():
    url, arguments = for_asyncpg(parse_url(HOSTED + "ssl=verify_ca&host=a:1&host=b:2&command_timeout=5"))
    assert url.query == {"host": ("a:1", "b:2"), "command_timeout": "5"} and arguments["ssl"] == "verify-ca"


@needs_postgres
async def test_the_server_gets_its_settings(empty_url):
    query = "application_name=fear%20bot&connect_timeout=5&channel_binding=prefer&options=-c%20geqo%3Doff"
    url = parse_url(f"{spelled(empty_url)}?{query}")
    await migrate(url)
    database = Database(url)
    async with database.read() as connection:
        names = ("application_name", "geqo", "lock_timeout")
        settings = [await connection.scalar(text(f"SHOW {name}")) for name in names]
    await database.close()
    assert settings == ["fear bot", "off", "10s"]


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """Self-signed, so that each is its own authority."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    folder = tmp_path_factory.mktemp("tls")
    for name, host in (("ours", "IP:127.0.0.1"), ("misnamed", "DNS:db.example")):
        command = (
            f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} "
            f"-addext subjectAltName={host} -keyout {name}.key -out {name}.pem"
        )
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder


@needs_asyncpg
@pytest.mark.parametrize(
    ("shown", "query", "trusted"),
    [
        ("ours", "sslmode=verify-full&sslrootcert=ours.pem", True),
        ("ours", "sslmode=require&sslrootcert=misnamed.pem", False),
        ("ours", "sslrootcert=misnamed.pem", False),
        ("ours", "sslrootcert=system", True),
        ("misnamed", "sslmode=verify-ca&sslrootcert=misnamed.pem", True),
        ("misnamed", "sslmode=verify-full&sslrootcert=misnamed.pem", False),
        ("misnamed", "sslmode=verify-full&sslrootcert=system", False),
        ("misnamed", "sslmode=require", True),
        (None, "sslmode=disable", True),
        (None, "sslmode=require", False),
        (None, "ssl=true", False),
        (None, "sslrootcert=ours.pem", False),
        (None, "sslrootcert=system", False),
    ],
)
async def test_the_login_goes_only_to_a_server_that_the_url_trusts(
    certificates, monkeypatch, shown, query, trusted
):
    """The server plays PostgreSQL's opening, with the certificate shown or with no TLS, and hangs up."""
    monkeypatch.chdir(certificates)
    monkeypatch.setenv("SSL_CERT_FILE", f"{shown or 'ours'}.pem")  # the system's authorities
    heard = []

    async def greet(reader, writer):
        with contextlib.suppress(OSError), contextlib.closing(writer):
            said = await reader.read(1000)
            if len(said) == 8:  # the request for TLS
                writer.write(b"S" if shown else b"N")
                if shown:
                    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
                    context.load_cert_chain(f"{shown}.pem", f"{shown}.key")
                    await writer.start_tls(context)
                said = await reader.read(1000)
            heard.append(said)

    async with await asyncio.start_server(greet, "127.0.0.1") as server:
        port = server.sockets[0].getsockname()[1]
        with pytest.raises(SetupError, match="Cannot use the database"):
            await migrate(parse_url(f"postgresql://hans@127.0.0.1:{port}/fear?{query}"))
    assert any(b"user\0hans" in said for said in heard) == trusted
