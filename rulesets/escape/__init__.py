"""Escape from the Presidential Office (逃出總統府): rules S1 to S5."""
