"""The manual's examples run, its links lead somewhere, and its tables match the code."""

import doctest
import json
import re
import subprocess
from pathlib import Path

import pytest

from kingtut.server.settings import Settings, flag
from scripts.draw_layouts import draw

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("clients/*/*.md"))]


def blocks(page, language, server):
    text = (ROOT / page).read_text().replace("localhost:8080", f"127.0.0.1:{server.http_port}")
    text = text.replace("localhost:50051", server.grpc_address)
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    ("page", "tool"),
    [
        ("README.md", "curl"),
        ("docs/api.md", "curl"),
        ("docs/levels.md", "curl"),
        ("docs/tables.md", "curl"),
        pytest.param("README.md", "grpcurl", marks=pytest.mark.system),
    ],
)
def test_shell_examples_print_what_their_comments_show(server, page, tool):
    check_shell_examples(server, page, tool)


def test_the_sandboxs_shell_examples(sandbox):
    check_shell_examples(sandbox, "docs/sandbox.md", "curl")


def check_shell_examples(server, page, tool):
    script = "".join(b for b in blocks(page, "sh", server) if re.search(rf"\b{tool} -", b))
    shown = [
        part.strip() for line in re.findall(r"^# (.*)", script, re.M) for part in line.split("…")
    ]
    assert any(shown)
    output = subprocess.check_output(["sh", "-ec", "export no_proxy='*'\n" + script], text=True)
    for part in shown:
        assert part in output
        output = output[output.index(part) :]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```pycon" in page.read_text()], ids=lambda page: page.name
)
def test_library_examples(page):
    text = page.read_text().replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


def test_examples_that_assert(server):
    examples = blocks("docs/library.md", "python", server)
    assert examples
    for example in examples:
        exec(example, {})


def test_the_well_known_versions_can_be_dealt(server):
    rows = re.findall(r"\| `([\w-]+)` \| `({.*})` \|", (ROOT / "docs/tables.md").read_text())
    assert rows
    for variant, text in rows:
        house_rules = json.loads(text)
        reply = server.post("/v1/games", {"variant": variant, "houseRules": house_rules}).json()
        assert reply["game"]["rules"].items() >= house_rules.items()


def test_the_receipt_example(server):
    deal = {"number": "1", "houseRules": {"rows": 1, "drawCount": 1}}
    game = server.post("/v1/games", deal).json()["game"]
    moves = [{"draw": {}}, {"remove": {"slots": [0], "waste": True}}]
    won = server.post("/v1/games:applyMoves", {"state": game["state"], "moves": moves}).json()
    names = {"receipt": won["game"]["receipt"]}
    exec(blocks("docs/receipts.md", "python", server)[0], names)
    assert names["claims"]["jti"] == game["id"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_picture_of_the_layouts_is_current():
    assert (ROOT / "docs/images/layouts.svg").read_text().strip() == draw()


def test_every_page_is_in_the_readme():
    readme = (ROOT / "README.md").read_text()
    assert [
        page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme
    ] == []


def test_the_settings_table_has_every_flag_and_its_default():
    rows = re.findall(
        r"^\| `(--.*?)` \| `?(.*?)`? ?\|", (ROOT / "docs/server.md").read_text(), re.M
    )
    assert dict(rows) == {
        flag(name): "" if field.default is None else str(field.default).lower()
        for name, field in Settings.model_fields.items()
        if field.description
    }
