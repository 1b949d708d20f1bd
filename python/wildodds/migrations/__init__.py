"""What opens the games, pay tables and results of earlier releases as the things that they were."""
