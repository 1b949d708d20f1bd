"""Cards, the names for groups of them, and the categories of hand."""
