"""The rulings of War of Election that a table may read otherwise."""

from rulesets.switches import Switch

SWITCHES = (
    Switch("targets", "E6", ("district", "one", "any")),
    Switch("independents", "E10", ("separate", "party")),
    Switch("council-check", "E11", ("council", "winner")),
)
