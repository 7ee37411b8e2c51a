"""What a test needs beside Python."""

import os

import pytest


def lacks(what):
    """In CI, a skip would let a run pass that has not tested it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
