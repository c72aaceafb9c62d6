"""The TypeScript client, packed and installed in an empty folder, against real servers."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.contract.setups import API_KEY
from tests.deploy.cluster import nginx_with_replicas

pytestmark = pytest.mark.system

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "clients/typescript"
WITH_KINGTUT = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}


def run(*command, cwd, **env):
    env = os.environ | WITH_KINGTUT | env
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def readme_blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", (PACKAGE / "README.md").read_text(), re.DOTALL)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    run("npm", "pack", "--pack-destination", folder, cwd=PACKAGE)
    (folder / "package.json").write_text('{"type": "module"}')
    jose = json.loads((ROOT / "package.json").read_text())["devDependencies"]["jose"]
    run("npm", "install", "--prefer-offline", *folder.glob("*.tgz"), f"jose@{jose}", cwd=folder)
    shutil.copytree(PACKAGE / "test", folder / "test")
    return folder


@pytest.fixture
def readme_example():
    return "".join(readme_blocks("js"))


@pytest.mark.parametrize("name", sorted(path.name for path in PACKAGE.glob("test/*.test.js")))
def test_the_installed_client(project, server, secured, name):
    env = {"SERVER_URL": server.url, "TLS_SERVER_URL": secured.url, "API_KEY": API_KEY}
    run("node", f"test/{name}", cwd=project, NODE_EXTRA_CA_CERTS=secured.ca_file, **env)


def test_the_readme_example_prints_what_it_says(project, server, readme_example):
    (project / "readme.js").write_text(readme_example.replace("http://127.0.0.1:8080", server.url))
    printed = run("node", "readme.js", cwd=project, NO_COLOR="1")
    assert printed.splitlines() == re.findall(r"; // (.*)", readme_example)


def test_the_installed_types_take_good_use_and_refuse_misuse(project, readme_example):
    (project / "readme.ts").write_text(readme_example)
    options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
    run(ROOT / "node_modules/.bin/tsc", *options, "readme.ts", "test/types.ts", cwd=project)


def test_the_readme_recipe_starts_a_server_for_node_tests(project):
    (project / "recipe.test.js").write_text(*readme_blocks("javascript"))
    assert "# pass 1" in run("node", "--test-reporter=tap", "recipe.test.js", cwd=project)


def test_the_example_of_a_frontends_tests_passes(project):
    example = shutil.copytree(ROOT / "clients/examples/frontend-tests", project / "frontend")
    assert "# pass 5" in run("npm", "test", "--", "--test-reporter=tap", cwd=example)


def test_forty_deals_at_once_pass_the_shipped_rate_limit(project):
    script = """
        import { KingTutClient } from "kingtut-client";
        const client = new KingTutClient(process.env.SERVER_URL);
        await Promise.all(Array.from({ length: 40 }, () => client.newGame()));
    """
    with nginx_with_replicas(exempt=False) as proxy:
        proxy.replicas[0].restart()
        run("node", "--input-type=module", "-e", script, cwd=project, SERVER_URL=proxy.url)
        assert "limiting requests" in proxy.log_file.read_text()
