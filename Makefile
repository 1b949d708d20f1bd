# The tasks are in dev.py, which needs no make.
TASKS := example test lint page prepare bench exhaustive installs processors order notices

.PHONY: $(TASKS)
$(TASKS):
	python3 dev.py $@
