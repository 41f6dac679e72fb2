"""War of Election (選舉之戰): rules E1 to E13."""
