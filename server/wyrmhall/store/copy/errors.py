class CopyError(Exception):
    """Why a store cannot be copied, in one line for its operator. It holds no password."""
