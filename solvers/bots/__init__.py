"""Players. A bot is given one seat's sight and a source of chance, and returns an action: it can see nothing else."""

KINDS = ("greedy", "random")  # the default first
