"""Text in and out: numbers, amounts and files as people write them. It knows no poker."""
