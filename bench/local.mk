# Naming the folder itself would make `make dist` run the target below.
EXTRA_DIST += $(wildcard $(srcdir)/bench/*.py) bench/loads bench/peers mypy.ini

# See docs/performance.md. CASES picks cases by name or pattern, and PEERS holds the other tools.
.PHONY: bench
bench: perfolio
	@set -f; PYTHONPATH=$(abs_srcdir) $(PYTHON) -m bench ./perfolio bench-loads $(CASES)

clean-local:
	rm -rf bench-loads
