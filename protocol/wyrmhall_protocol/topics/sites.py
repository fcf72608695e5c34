"""What a site's backend asks with its API key, and what its webhooks are sent."""

from typing import Annotated

from msgspec import Meta

Sub = Annotated[str, Meta(min_length=1, max_length=255)]
