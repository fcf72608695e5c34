"""The operator's page and the deployment files name only settings and commands that exist."""

import re
from dataclasses import fields

from tests.operations.settings_table import PAGE, renewed_page
from wyrmhall.cli.admin import admin
from wyrmhall.settings import Settings

DEPLOY = PAGE.parents[1] / "deploy"


def test_the_page_lists_every_setting_with_its_default():
    assert PAGE.read_text() == renewed_page(), "run python -m tests.operations.settings_table"


def test_the_page_lists_every_admin_command():
    commands = {each.callback.__name__.replace("_", "-") for each in admin.registered_commands}
    section = PAGE.read_text().partition("\n## Admin")[2].partition("\n## ")[0]
    assert set(re.findall(r"^\| `([a-z-]+)", section, re.MULTILINE)) == commands


def test_the_deployment_files_set_only_real_settings():
    files = [DEPLOY / "Dockerfile", DEPLOY / "wyrmhall.service", *DEPLOY.glob("*/compose.yaml")]
    for file in files:
        used = set(re.findall(r"WYRMHALL_([A-Z_]+)", file.read_text()))
        assert used and used <= {each.name.upper() for each in fields(Settings)}, file
