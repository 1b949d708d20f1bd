"""A folder for each question. `question.py` works it out, and `answer.py` is its result."""
