"""test_starting.py shows that such an error ends `kavra` with its message alone."""

import re
import runpy
import secrets
import ssl

import kombu
import pytest
from django.core.exceptions import ImproperlyConfigured

from kavra_platform.core.setting_names import unknown_names
from tests.support.site import ROOT

AS_A_COPY = "kavra_platform.copy_of_settings"
CAMPUS = {"OIDC_CLIENT_ID": "kavra", "OIDC_CLIENT_SECRET": "hunter2"}


@pytest.fixture
def load(monkeypatch, tmp_path):
    def load(**variables):
        for name, value in {"HOME": str(tmp_path), **variables}.items():
            monkeypatch.setenv(f"KAVRA_{name}", value)
        return runpy.run_path(ROOT / "platform/kavra_platform/settings.py", run_name=AS_A_COPY)

    return load


@pytest.mark.parametrize(
    ("variables", "hint"),
    [
        ({"SECRET_KEY": "hunter2"}, "50 or more random characters"),
        ({"SECRET_KEY": "ab" * 40}, "too easy to guess"),
        ({"SECRET_KEY_FILE": "/dev/null"}, "which is empty"),
        ({"SECRET_KEY_FILE": "/dev/null", "SECRET_KEY": "hunter2"}, "both set"),
        ({"SIGN_UP": "off"}, "Did you mean KAVRA_SIGNUP?"),
        ({"GUEST": "off"}, "Did you mean KAVRA_GUESTS?"),
        ({"url": "x"}, "Did you mean KAVRA_URL?"),
        ({"DB_URL": "hunter2"}, "Did you mean KAVRA_DATABASE_URL?"),
        ({"SIGNUP": "no"}, "must be on or off"),
        ({"URL": "https://*"}, "must look like https://"),
        ({"URL": "https://.example.org"}, "must look like https://"),
        ({"URL": "https://example.org:port"}, "must look like https://"),
        ({"URL": "https://["}, "must look like https://"),
        ({"URL": "https://example.org?a"}, "must look like https://"),
        ({"URL": "https://üniversite.example"}, "in its xn-- form"),
        ({"URL": "http://lab_7:8000"}, "letters, digits, dots and hyphens"),
        ({"HOME": "~nobody-at-all/kavra"}, "KAVRA_HOME"),
        ({"METRICS_TOKEN": "hunter2" + "ğ" * 16}, "ASCII"),
        ({"DATABASE_URL": "postgres://a:hunter2@db"}, "must look like postgres://"),
        ({"DATABASE_URL": "postgres://a:1/hunter2@db/c"}, "/ as %2F"),
        ({"DATABASE_URL": "postgres://a:hunter2@db/c?ssl=true"}, "sslmode"),
        ({"BROKER_URL": "redis://:hunter2@host/kavra"}, "must look like redis://"),
        ({"BROKER_URL": "redis://host/0?password=hunter2"}, "takes no options but"),
        ({"DATABASE_URL": "postgres://a:hunter2/b@db/c"}, "KAVRA_DATABASE_URL"),
        ({"BROKER_URL": "redis://:hunter2@host:port"}, "KAVRA_BROKER_URL"),
        (CAMPUS, "also needs KAVRA_OIDC_ISSUER."),
        ({"OIDC_ISSUER": "https://example.org"}, "CLIENT_ID and KAVRA_OIDC_CLIENT_SECRET"),
        (CAMPUS | {"OIDC_ISSUER": "login.example.org"}, "must look like https://"),
        (CAMPUS | {"OIDC_ISSUER": "http://login.example.org"}, "must start with https://"),
        (CAMPUS | {"OIDC_ISSUER": "http://127.0.0.1.example.org"}, "must start with https://"),
    ],
)
def test_a_bad_or_unsafe_setting_is_refused_with_a_hint(load, variables, hint):
    with pytest.raises(ImproperlyConfigured, match=re.escape(hint)) as refusal:
        load(**variables)
    assert "hunter2" not in str(refusal.value)


def test_a_home_that_cannot_be_used_is_refused_with_a_hint(load, tmp_path):
    (tmp_path / "secret-key").mkdir()
    with pytest.raises(ImproperlyConfigured, match="KAVRA_HOME cannot be used"):
        load()
    (tmp_path / "kavra.sqlite3").symlink_to(tmp_path / "unmounted/disk")
    with pytest.raises(ImproperlyConfigured, match="KAVRA_HOME cannot be used"):
        load(SECRET_KEY=secrets.token_hex(32))


def test_the_databases_own_options_are_passed_on(load):
    loaded = load(DATABASE_URL="postgres://a:p%2Fw@db/c?sslmode=require&connect_timeout=9")
    config = loaded["DATABASES"]["default"]
    assert (config["PASSWORD"], config["NAME"]) == ("p/w", "c")
    assert config["OPTIONS"].items() >= {"sslmode": "require", "connect_timeout": 9}.items()


@pytest.mark.parametrize(
    ("options", "mode"),
    [
        ("", ssl.CERT_REQUIRED),
        ("?ssl_ca_certs=/ca.pem", ssl.CERT_REQUIRED),
        ("?ssl_cert_reqs=none", ssl.CERT_NONE),
    ],
)
def test_a_brokers_certificate_is_checked_unless_its_url_says_not_to(load, options, mode):
    url = load(BROKER_URL=f"rediss://host/0{options}")["KAVRA_BROKER_URL"]
    assert kombu.Connection(url).ssl["ssl_cert_reqs"] == mode


@pytest.mark.parametrize("ending", ["", "/", "/.well-known/openid-configuration"])
def test_an_issuer_may_be_given_as_providers_show_it(load, ending):
    loaded = load(**CAMPUS, OIDC_ISSUER=f"https://example.org/campus{ending}")
    assert loaded["KAVRA_CAMPUS"].issuer == "https://example.org/campus"


def test_a_name_like_no_setting_does_not_stop_the_start(load):
    load(SERVICE_HOST="192.0.2.1", PORT_8000_TCP="tcp://192.0.2.1:8000")
    assert unknown_names() == ["KAVRA_PORT_8000_TCP", "KAVRA_SERVICE_HOST"]


def test_every_documented_name_is_known(monkeypatch):
    for path in [ROOT / "docker-compose.yml", *ROOT.glob("docs/**/*.md")]:
        for name in re.findall(r"KAVRA_[A-Z_]*[A-Z]\b", path.read_text()):
            monkeypatch.setenv(name, "")
    assert unknown_names() == []
