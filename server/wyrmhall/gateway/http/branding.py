"""Puts the hall's name and logo in the built app's files, so that no page ever shows another."""

import html
import json
import re

from wyrmhall.gateway.http.logo import SVG, Picture, read_logo
from wyrmhall.settings import DEFAULT_NAME, Settings

_SQUARE, _AS_GIVEN = "icons/logo.svg", "icons/logo"
_LINKS = {"icon": _SQUARE, "apple-touch-icon": _AS_GIVEN}
"""An iPhone takes no SVG as an icon, so it gets the operator's own file."""


class Branding:
    def __init__(self, settings: Settings) -> None:
        self._name = settings.hall_name
        self.icons: dict[str, Picture] = {}
        """By address."""
        if settings.hall_logo:
            logo = read_logo(settings.hall_logo)
            self.icons = {_SQUARE: logo.squared(), _AS_GIVEN: logo}

    def apply(self, file: str, text: str) -> str:
        if self._name == DEFAULT_NAME and not self.icons:
            return text
        match file:
            case "index.html":
                return self._page(text)
            case "manifest.webmanifest":
                return self._manifest(text)
            case "sw.js":
                return f"{text}\n;self.hall = {json.dumps(self._for_worker())};\n"
        return text

    def _page(self, page: str) -> str:
        """The app reads its name and logo from the page's head."""
        if self.icons:
            for rel, address in _LINKS.items():
                page = re.sub(f'(?<=<link rel="{rel}" href=")[^"]*', f"/{address}", page)
        return page.replace(DEFAULT_NAME, html.escape(self._name))

    def _manifest(self, text: str) -> str:
        manifest = json.loads(text) | {"name": self._name, "short_name": self._name}
        if self.icons:
            manifest["icons"] = [{"src": f"/{_SQUARE}", "sizes": "512x512", "type": SVG}]
        return json.dumps(manifest)

    def _for_worker(self) -> dict[str, str]:
        """The worker draws the offline screen, and so needs the logo itself."""
        hall = {"name": self._name}
        if self.icons:
            hall["logo"] = self.icons[_AS_GIVEN].data_url()
        return hall
