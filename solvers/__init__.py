"""Solvers work things out from the rules. They do no input or output, and import only `rulesets`."""
