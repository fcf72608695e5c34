"""From a fresh checkout to a user's program, with the SDK's dependencies from the registry."""

import json
import subprocess

import pytest

from tests.typescript.conftest import MODULES, ROOT, example, run

pytestmark = [pytest.mark.long, pytest.mark.timeout(600)]

PLAIN = """
import { connect } from "wyrmhall-client";

const client = await connect(process.argv[2]);
const table = await client.create({ game: "dragonheart", seats: 2 });
await table.addBot("easy");
await table.play(({ moves }) => moves[0]);
console.log(await table.isCurrent(), (await table.verify()).verdict);
client.close();
"""


def output(*command, cwd):
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_the_packed_sdk_works_in_plain_node_and_under_tsc(tmp_path, server):
    checkout, project = tmp_path / "checkout", tmp_path / "project"
    files = output("git", "ls-files", "clients/web", cwd=ROOT).splitlines()
    run("git", "checkout-index", f"--prefix={checkout}/", *files, cwd=ROOT)
    web = checkout / "clients" / "web"
    packed = web / output("npm", "pack", "--silent", "--workspace", "sdk", cwd=web).strip()

    project.mkdir()
    run("npm", "init", "--yes", cwd=project)
    run("npm", "install", "--no-audit", packed, "@types/node@20", cwd=project)
    installed = json.loads((project / "node_modules/wyrmhall-client/package.json").read_text())
    assert installed["license"] == "MIT"

    (project / "plain.mjs").write_text(PLAIN)
    assert output("node", "plain.mjs", server.url, cwd=project) == "true fair\n"
    (project / "bot.mts").write_text(example("typescript-sdk.md", "ts"))
    flags = "--strict --module nodenext --target es2022 --lib es2022 --types node"
    run(MODULES / ".bin" / "tsc", *flags.split(), "bot.mts", cwd=project)
    assert output("node", "bot.mjs", server.url, cwd=project).endswith("} fair\n")
