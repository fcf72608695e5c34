"""A password keeps its salt for life, so the salt shows whether it has been changed."""


def salt_of(password_hash: str | None) -> str:
    """A hash ends in `$salt$digest`. Someone without a password has an empty salt."""
    return (password_hash or "").rsplit("$", 2)[-2:][0]
