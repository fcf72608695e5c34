"""`wyrmhall conformance`: runs someone's client against a scripted server, case by case."""
