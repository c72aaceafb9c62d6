import gzip

import pytest

from kingtut.server.secrets import parse_entries
from kingtut.server.settings import SettingsError
from kingtut.trust.tenants import parse_api_key

KEY = "0123456789abcdef"


@pytest.mark.parametrize("tenant", ["BMW", "MZ-games", "OTTO"])
def test_a_tenant_may_start_as_a_binary_file_does(tenant):
    entry = f"{tenant}:{KEY}"
    assert parse_entries(entry.encode(), parse_api_key, "keys") == [parse_api_key(entry)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-32"])
def test_a_comment_may_have_accents(encoding):
    data = f"# Clé d’été\r\nshop:{KEY}\r\n".encode(encoding)
    assert parse_entries(data, parse_api_key, "keys") == [parse_api_key(f"shop:{KEY}")]


def test_a_comment_in_another_encoding_spoils_no_key():
    data = f"# 鍵、本番用\nshop:{KEY}\n".encode("shift-jis")
    assert parse_entries(data, parse_api_key, "keys") == [parse_api_key(f"shop:{KEY}")]


def test_an_entry_that_an_encoding_has_spoilt_gets_advice():
    with pytest.raises(SettingsError, match=r"entry 1: .* as UTF-8"):
        parse_entries(f"店:{KEY}".encode("shift-jis"), parse_api_key, "keys")


@pytest.mark.parametrize(
    ("zipped_at", "advice"),
    # The time in a gzip header can make so short a file pass for text, whose entry is then bad.
    [(0, "Save it as UTF-8"), (1_800_000_000, "entry 1: .* as UTF-8")],
)
def test_a_file_that_is_not_text_is_refused(zipped_at, advice):
    with pytest.raises(SettingsError, match=advice):
        parse_entries(gzip.compress(f"shop:{KEY}".encode(), mtime=zipped_at), parse_api_key, "keys")
