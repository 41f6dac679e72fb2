"""What can be worked out from the rules. Pure, and imports only `rulesets`."""
