# The tasks are in dev.py, which needs no make.
TASKS := example test lint bench exhaustive installs processors notices

.PHONY: $(TASKS)
$(TASKS):
	python3 dev.py $@
