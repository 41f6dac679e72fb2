"""Ghost Island's roles, goods and effects as they are typed."""
