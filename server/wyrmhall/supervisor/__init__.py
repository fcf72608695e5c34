"""`wyrmhall serve --processes N`: one process that opens the port, and N nodes that share it.

No request passes through the supervisor. It starts and stops nodes, and adds up their metrics.
"""
