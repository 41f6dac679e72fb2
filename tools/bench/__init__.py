"""`make bench`: whole processes, timed beside a floor or a peer in the same run."""
