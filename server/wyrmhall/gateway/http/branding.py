"""Puts the hall's name and logo in the built app's files, so that no page ever shows another."""

import base64
import html
import json
import re

from wyrmhall.settings import DEFAULT_NAME, Settings

_LOGO = "icons/logo.png"
_FAVICON = re.compile(r'(?<=<link rel="icon" href=")[^"]*')


class Branding:
    def __init__(self, settings: Settings) -> None:
        self._name = settings.hall_name
        self.icons: dict[str, bytes] = {}
        """They replace the app's own, by address."""
        if settings.hall_logo:
            # Only a hall with a logo pays for loading the libraries that draw it.
            from wyrmhall.gateway.http.logo import draw_icons

            self.icons = draw_icons(settings.hall_logo)

    def apply(self, file: str, text: str) -> str:
        if self._name == DEFAULT_NAME and not self.icons:
            return text
        match file:
            case "index.html":
                return self._page(text)
            case "manifest.webmanifest":
                return json.dumps(json.loads(text) | {"name": self._name, "short_name": self._name})
            case "sw.js":
                return f"{text}\n;self.hall = {json.dumps(self._for_worker())};\n"
        return text

    def _page(self, page: str) -> str:
        """The app reads its name and logo from the page's head."""
        if self.icons:
            page = _FAVICON.sub(f"/{_LOGO}", page)
        return page.replace(DEFAULT_NAME, html.escape(self._name))

    def _for_worker(self) -> dict[str, str]:
        """The worker draws the offline screen, and so needs the logo itself."""
        hall = {"name": self._name}
        if self.icons:
            hall["logo"] = "data:image/png;base64," + base64.b64encode(self.icons[_LOGO]).decode()
        return hall
