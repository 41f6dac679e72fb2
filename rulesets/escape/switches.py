"""The readings of S5, the rule of capture."""

from rulesets.switches import Switch

SWITCHES = (
    Switch("beside", "S5", ("edge", "side", "row")),
    Switch("caught", "S5", ("on-move", "always")),
    Switch("exit", "S5", ("guarded", "safe")),
)
