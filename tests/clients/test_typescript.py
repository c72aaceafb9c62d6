"""The TypeScript client, packed and installed in an empty folder, against real servers."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.contract.setups import API_KEY, secured_server

pytestmark = pytest.mark.system

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "clients/typescript"


def run(*command, cwd, **env):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | env, capture_output=True, text=True, timeout=240
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    run("npm", "pack", "--pack-destination", folder, cwd=PACKAGE)
    (folder / "package.json").write_text('{"type": "module"}')
    jose = json.loads((ROOT / "package.json").read_text())["devDependencies"]["jose"]
    run("npm", "install", "--prefer-offline", *folder.glob("*.tgz"), f"jose@{jose}", cwd=folder)
    return folder


@pytest.fixture
def readme_example():
    return re.search(r"```js\n(.*?)```", (PACKAGE / "README.md").read_text(), re.DOTALL)[1]


def test_the_installed_client(project, server, tmp_path):
    shutil.copytree(PACKAGE / "test", project / "test")
    with secured_server(tmp_path) as keyed:
        env = {"SERVER_URL": server.url, "TLS_SERVER_URL": keyed.url, "API_KEY": API_KEY}
        run("node", "test/client.test.js", cwd=project, NODE_EXTRA_CA_CERTS=keyed.ca_file, **env)


def test_the_readme_example_prints_what_it_says(project, server, readme_example):
    (project / "readme.js").write_text(readme_example.replace("http://127.0.0.1:8080", server.url))
    printed = run("node", "readme.js", cwd=project, NO_COLOR="1")
    assert printed.splitlines() == re.findall(r"; // (.*)", readme_example)


def test_the_installed_types_check_the_readme_example(project, readme_example):
    misuse = "// @ts-expect-error\nremove('foundation');\n"
    (project / "readme.ts").write_text(readme_example + misuse)
    options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
    run(ROOT / "node_modules/.bin/tsc", *options, "readme.ts", cwd=project)
