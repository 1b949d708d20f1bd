"""What every answer has in common: its fields as JSON, and its report."""
