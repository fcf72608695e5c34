import sys

# PettingZoo does not install on 3.15, so the extra `dev` leaves it out there.
collect_ignore_glob = ["*"] if sys.version_info >= (3, 15) else []
