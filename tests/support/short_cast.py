"""A server on which a cast table's delay may be short, so that no test waits for a real minute."""

SCRIPT = """
import runpy
from wyrmhall.tables import casters

casters.MIN_CAST_DELAY_MS = 300
runpy.run_module("wyrmhall", run_name="__main__")
"""
