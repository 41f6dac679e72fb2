"""What every game's guide for newcomers shares: its definition, its menus and its layout."""
