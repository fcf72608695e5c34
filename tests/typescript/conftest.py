import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
WEB = ROOT / "clients" / "web"
MODULES = WEB / "node_modules"


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def example(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A user's project, with the packed SDK installed, and programs compiled against its types."""
    if not (shutil.which("npm") and MODULES.is_dir()):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("it needs Node, and `npm ci` in clients/web")
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    # A copy, because packing builds, and another test process may be packing too.
    web = tmp_path_factory.mktemp("web")
    shutil.copytree(WEB / "sdk", web / "sdk", ignore=shutil.ignore_patterns("dist", "node_modules"))
    shutil.copy(WEB / "tsconfig.base.json", web)
    (web / "node_modules").symlink_to(MODULES)
    run("npm", "pack", "--pack-destination", folder, cwd=web / "sdk")
    # Only what the SDK declares, and from the checkout, so that no registry is needed.
    for name in json.loads((WEB / "sdk" / "package.json").read_text())["dependencies"]:
        shutil.copytree(MODULES / name, folder / "vendor" / name)
    dependencies = [path.parent for path in folder.glob("vendor/*/package.json")]
    dependencies += [path.parent for path in folder.glob("vendor/@*/*/package.json")]
    flags = ["--offline", "--ignore-scripts", "--no-audit", "--install-links"]
    run("npm", "install", *flags, *folder.glob("*.tgz"), *dependencies, cwd=folder)

    for program in HERE.glob("*.ts"):
        shutil.copy(program, folder)
    (folder / "bot.ts").write_text(example("typescript-sdk.md", "ts"))
    (folder / "conformance.js").write_text(example("conformance.md", "js"))
    options = {"strict": True, "module": "nodenext", "target": "es2022", "types": ["node"]}
    options |= {"typeRoots": [str(MODULES / "@types")]}
    (folder / "tsconfig.json").write_text(
        json.dumps({"compilerOptions": options, "include": ["*.ts"]})
    )
    run(MODULES / ".bin" / "tsc", cwd=folder)
    return folder
