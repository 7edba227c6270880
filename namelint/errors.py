"""Failures that a user can act on."""


class NamelintError(Exception):
    """The run cannot do its job. The message names the cause and, where known, the remedy."""


class SourceError(Exception):
    """One file cannot be checked. The message is the reason; other files go on."""
