"""The parts of the contract. `wyrmhall.engine.contract` runs them."""
