"""The individual checks that `check_contract` runs."""
