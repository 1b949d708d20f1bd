# The tasks are in dev.py, which needs no make.
TASKS := example test lint page bench exhaustive installs processors order notices

.PHONY: $(TASKS)
$(TASKS):
	python3 dev.py $@
