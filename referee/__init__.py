"""A referee for War of Election, Escape from the Presidential Office and Ghost Island.

The command line is the whole public interface: no Python name here is promised to stay.
"""

__version__ = "2.0.0"
