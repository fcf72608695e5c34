"""Installs as users make them: into a new environment, and run from outside the checkout."""

import json
import os
import pty
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.servers import Server
from tests.support.web import turn_to_build
from tests.support.workbench import running_dev

ROOT = Path(__file__).parents[2]
pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sdist, and the wheel that was made from it."""
    folder = tmp_path_factory.mktemp("dist")
    with turn_to_build():
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))


def packages_needed_by(requirements, extras=()):
    """The installed packages that these requirements name, and all that those need in turn."""
    for wanted in map(Requirement, requirements):
        marker = wanted.marker
        if not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            package = distribution(wanted.name)
            yield package
            yield from packages_needed_by(package.requires or (), wanted.extras)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """A new environment that has the declared dependencies and nothing else.

    They are linked from this environment, which pip filled under the same constraints. That saves
    downloading and compiling them again, and an import that is not declared still fails.
    """
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    site = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    links = {
        name: package.locate_file(name)
        for package in packages_needed_by(project["dependencies"])
        for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}
    }
    for name, target in links.items():
        (site / name).symlink_to(target)
    return folder


def install(environment, *arguments, **options):
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python"]
    run(*pip, "uninstall", "--yes", "wyrmhall")
    run(*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", *arguments, **options)
    return [str(environment / "bin" / "wyrmhall")]


def test_the_sdist_and_the_wheel_carry_the_app_and_the_schema(built):
    with tarfile.open(built[0]) as sdist, zipfile.ZipFile(built[1]) as wheel:
        for names in (sdist.getnames(), wheel.namelist()):
            assert [name for name in names if name.endswith("gateway/static/index.html")]
            assert [name for name in names if name.endswith("spec/asyncapi.json")]
            assert not [name for name in names if "node_modules" in name]


def test_the_wheel_has_its_licence_and_the_notices_of_the_apps_libraries(built):
    with zipfile.ZipFile(built[1]) as wheel:
        (metadata,) = (name for name in wheel.namelist() if name.endswith("/METADATA"))
        assert "\nLicense-Expression: MIT\n" in wheel.read(metadata).decode()
        notices = wheel.read("wyrmhall/gateway/static/notices.txt").decode()
    entries = dict(re.findall(r"^## (\S+) - .*\n([\s\S]*?)(?=^## \S+ - |\Z)", notices, re.M))
    assert {"preact", "@msgpack/msgpack"} <= entries.keys() and "vitest" not in entries
    assert all("Copyright" in text for text in entries.values())


def test_every_package_declares_the_licence():
    for name in run("git", "ls-files", "*package.json", "*pyproject.toml", cwd=ROOT).split():
        text = (ROOT / name).read_text()
        package = json.loads(text) if name.endswith(".json") else tomllib.loads(text)["project"]
        assert package.get("license") == "MIT", name


async def test_the_wheel_plays_a_match_and_serves_the_app(built, environment, tmp_path, http):
    command = install(environment, "--no-index", built[1])

    assert "Fair deal verified" in run(*command, "demo", cwd=tmp_path)
    with Server(tmp_path, command=command) as server:
        assert "/assets/" in (await http.get(server.url)).text
        assert len((await http.get(f"{server.url}/api/games")).json()["games"]) == 6

    run(*command, "new-game", "chests", cwd=tmp_path)
    assert (tmp_path / "chests/.gitignore").is_file()
    with running_dev("chests", None, tmp_path, command) as url:
        assert "wyrmhall dev" in (await http.get(url)).text
        assert "mount" in (await http.get(f"{url}/plug-ins/chests/any/table.js")).text


@pytest.fixture
def without_node(tmp_path):
    """The variables of a machine whose Node.js is too old."""
    old_node = tmp_path / "bin" / "node"
    old_node.parent.mkdir()
    old_node.write_text("#!/bin/sh\necho v12.0.0\n")
    old_node.chmod(0o755)
    path = f"{old_node.parent}{os.pathsep}{os.environ['PATH']}"
    assert shutil.which("node", path=path) == str(old_node)
    return os.environ | {"PATH": path}


@pytest.mark.parametrize(
    "builder",
    [
        "build --no-isolation --wheel --outdir",
        pytest.param("build --no-isolation --sdist --outdir", marks=pytest.mark.long),
        pytest.param(
            "pip wheel --no-deps --no-build-isolation --wheel-dir", marks=pytest.mark.long
        ),
    ],
)
def test_a_release_cannot_be_built_without_node(builder, without_node, tmp_path):
    command = [sys.executable, "-m", *builder.split(), tmp_path / "dist", ROOT]
    done = subprocess.run(command, env=without_node, capture_output=True, text=True)
    assert done.returncode and "needs Node.js" in done.stdout + done.stderr
    assert not list(tmp_path.glob("dist/*"))


@pytest.mark.long
def test_a_wheel_without_the_app_can_be_asked_for(without_node, tmp_path):
    command = [sys.executable, "-m", "build", "--no-isolation", "--wheel", "-o", tmp_path, ROOT]
    run(*command, env=without_node | {"WYRMHALL_WITHOUT_APP": "1"})
    assert list(tmp_path.glob("*.whl"))


@pytest.mark.long
def test_an_install_without_node_warns_on_the_terminal(without_node, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    reader, terminal = pty.openpty()
    try:
        command = ["setsid", "--ctty", "--wait", *pip, "--no-compile", "--target", tmp_path, ROOT]
        run(*command, env=without_node, stdin=terminal)
        os.set_blocking(reader, False)
        assert b"without its browser app" in os.read(reader, 4096)
    finally:
        os.close(reader)
        os.close(terminal)


@pytest.mark.long
async def test_a_git_install_without_node_plays_and_says_how_to_get_the_app(
    environment, without_node, tmp_path, http
):
    # With an index and without --no-deps, pip could replace a linked package in this environment.
    source = f"git+{ROOT.as_uri()}"
    command = install(environment, "--no-deps", source, env=without_node)

    assert "Fair deal verified" in run(*command, "demo", cwd=tmp_path)
    with Server(tmp_path, command=command) as server:
        assert "Node.js" in (await http.get(server.url)).text
        assert "without its browser app" in server.log
