# Short names for the CMake presets. Each target first installs whatever it lacks.
#
#   make            build/release/vivace and the library
#   make run        two examples, or the command with ARGS='run acorn -g 1000'
#   make test       the C++ tests, then those of the command, the Python module, vivace-mpi and the viewer
#   make sanitize   the first two under AddressSanitizer and UndefinedBehaviorSanitizer
#   make races      the library's threaded tests under ThreadSanitizer; `races-all` runs the first two
#   make fuzz       fuzz the readers and the rule parser for FUZZ_SECONDS, from FUZZ_SEED if given
#   make lint       check the C++, Python and JavaScript; `make format` fixes their layout
#   make bench      the benchmarks, with ARGS for bench/run.py
#   make wheel      a Python wheel in dist/, with its shared libraries inside
#   make install    the command, library and headers, under PREFIX (default /usr/local)
#   make package    a Debian package in dist/; `make check-install ARGS=all` tries every way to install

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ_SECONDS ?= 600
# With 0, libFuzzer picks a seed and prints it.
FUZZ_SEED ?= 0
VIVACE := build/release/vivace
VENV := build/venv/bin
PYTEST = $(VENV)/pytest --numprocesses $(JOBS)
CXX_FILES = $(shell find $(wildcard include src apps python tests bench examples) -name '*.[ch]pp')

# Makes the paths that ccache sees relative, so that the wheel finds the objects of build/release.
export CCACHE_BASEDIR := $(CURDIR)

# $(call configure,PRESET,TESTS,BENCHMARKS[,PYTHON])
configure = cmake --preset $(1) --log-level=WARNING \
	-DVIVACE_BUILD_TESTS=$(2) -DVIVACE_BUILD_BENCHMARKS=$(3) \
	-DVIVACE_BUILD_PYTHON=$(if $(4),ON -DPython_EXECUTABLE="$(CURDIR)/$(VENV)/python",OFF) \
	-DVIVACE_WARNINGS_AS_ERRORS=$(if $(CI),ON,OFF) \
	-DCMAKE_CXX_COMPILER_LAUNCHER="$$(command -v ccache)" >/dev/null

# $(call build_and_test,PRESET[,PYTHON])
define build_and_test
	@$(call configure,$(1),ON,OFF,$(2))
	cmake --build --preset $(1) -j $(JOBS)
	ctest --preset $(1) -j $(JOBS)
	VIVACE=build/$(1)/vivace $(PYTEST) tests/cli
endef

.PHONY: all run test sanitize races races-all fuzz lint format bench wheel install package \
	check-install clean
# The targets share build directories. Ninja supplies the parallelism.
.NOTPARALLEL:

all:
	@scripts/setup.sh build
	@$(call configure,release,OFF,OFF)
	@cmake --build --preset release -j $(JOBS)

run: all
ifdef ARGS
	@$(VIVACE) $(ARGS)
else
	echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | $(VIVACE) step
	$(VIVACE) run acorn -g 5206
endif

test:
	@scripts/setup.sh build test python mpi browser
	$(call build_and_test,release,ON)
	PYTHONPATH=build/release/python $(VENV)/pytest tests/python
	PYTHONPATH=build/release/python $(VENV)/pytest tests/release
	$(PYTEST) tests/mpi
	PYTHONPATH=$(CURDIR)/build/release/python $(PYTEST) tests/browser

sanitize:
	@scripts/setup.sh build test python sanitize
	$(call build_and_test,sanitize)

races:
	@scripts/setup.sh build test sanitize
	@$(call configure,races,ON,OFF)
	cmake --build --preset races -j $(JOBS) --target vivace-threaded-tests
	ctest --preset races -j $(JOBS) --tests-regex '^threaded'

races-all:
	@scripts/setup.sh build test python sanitize
	$(call build_and_test,races)

fuzz:
	@scripts/setup.sh build test sanitize
	@$(call configure,sanitize,ON,OFF)
	cmake --build --preset sanitize -j $(JOBS) --target vivace-fuzzer
	mkdir -p build/fuzz/corpus
	build/sanitize/tests/fuzz/vivace-fuzzer -max_total_time=$(FUZZ_SECONDS) -seed=$(FUZZ_SEED) \
		-max_len=1024 -timeout=10 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
		-artifact_prefix=build/fuzz/ build/fuzz/corpus tests/fuzz/seeds tests/cases

lint:
	@scripts/setup.sh build test bench python mpi lint
	@$(call configure,lint,ON,ON,ON)
	@clang-format-19 --dry-run --Werror $(CXX_FILES)
	$(VENV)/ruff format --check
	$(VENV)/ruff check
	$(VENV)/mypy
	tsc --project .
	NODE_PATH=/usr/share/nodejs eslint --format unix --max-warnings 0 apps src
	cmake --build build/lint --target vivace_embed_page vivace_embed_player
	run-clang-tidy-19 -p build/lint -j $(JOBS) -quiet -extra-arg=-Wno-error

format:
	@scripts/setup.sh python lint
	@clang-format-19 -i $(CXX_FILES)
	$(VENV)/ruff check --select I --fix
	$(VENV)/ruff format

bench:
	@scripts/setup.sh build bench python mpi
	@$(call configure,release,OFF,ON,ON)
	cmake --build --preset release -j $(JOBS)
	$(VENV)/python bench/run.py $(ARGS)

# The compiler and flags match those of build/release, so that ccache already has the objects.
wheel:
	@scripts/setup.sh build python
	@rm -rf build/wheel/unrepaired dist/*.whl
	CXX="$${CXX:-c++}" CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) \
		CMAKE_CXX_COMPILER_LAUNCHER="$$(command -v ccache)" \
		$(VENV)/pip wheel . --quiet --disable-pip-version-check --no-deps --no-build-isolation \
		--wheel-dir build/wheel/unrepaired --config-settings build-dir=build/wheel \
		--config-settings cmake.define.VIVACE_WARNINGS_AS_ERRORS=$(if $(CI),ON,OFF)
	PATH="$(CURDIR)/$(VENV):$$PATH" auditwheel repair --wheel-dir dist build/wheel/unrepaired/*.whl

install: all
	cmake --install build/release $(if $(PREFIX),--prefix $(PREFIX))

package: all
	@scripts/setup.sh package
	@rm -rf build/release/package dist/*.deb
	cpack --config build/release/CPackConfig.cmake
	@mkdir -p dist && cp build/release/package/*.deb dist/

check-install: package wheel
	scripts/check-install.sh $(ARGS)

clean:
	rm -rf build
