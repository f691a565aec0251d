# Short names for the CMake presets. Each target first installs whatever it lacks.
#
#   make            build/release/vivace and the library
#   make run        two examples, or the command with ARGS='run acorn -g 1000'
#   make test       the C++ tests, then those of the command, the Python module, vivace-mpi and the viewer
#   make test-lean  the C++ tests, in a build with no AsmJit and no threads
#   make test-windows  the C++ tests and those of the command, built for Windows and run under Wine
#   make test-web   the C++ tests as WebAssembly, and the browser tests on the page that needs no server
#   make sanitize   the C++ tests and the command's under AddressSanitizer and UndefinedBehaviorSanitizer
#   make races      the library's threaded tests under ThreadSanitizer; `races-all` runs the tests of `sanitize` under it
#   make fuzz       fuzz the readers and the rule parser for FUZZ_SECONDS, from FUZZ_SEED if given
#   make lint       check the C++, Python and JavaScript; `make format` fixes their layout
#   make bench      the benchmarks, with ARGS for bench/run.py
#   make dist       an archive in dist/ for each of PLATFORMS; `make check-dist` tries them and the wheel
#   make wheel      a wheel in dist/ for any Linux, and for the version of PYTHON
#   make web        the web page in dist/web, for any static host
#   make install    the command, library and headers, under PREFIX (default /usr/local)
#   make package    a Debian package in dist/; `make check-install ARGS=all` tries every way to install

export JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PLATFORMS ?= linux-x86_64 linux-aarch64 windows-x86_64 macos-arm64
PYTHON ?= python3
# The suites that judge the kernels and the engines.
ENGINE_TESTS := Circuits.*:Board.*:Batch.*:RowStream.*:Dense.*:Plane.*:Tiles.*:Blocks.*:Lifting.*:Rules.*:Grids.*:Universe.*:HashLife*:Automatic.*:Streams.*:Switching.*:Generations.*:RangeRules.*:RuleTables.*:RuleTrees.*:Threads.*:Integers.*:PageArray.*
FUZZ_SECONDS ?= 600
# With 0, libFuzzer picks a seed and prints it.
FUZZ_SEED ?= 0
VIVACE := build/release/vivace
VENV := build/venv/bin
PYTEST = $(VENV)/pytest --numprocesses $(JOBS)
CXX_FILES = $(shell find $(wildcard include src apps python tests bench examples) -name '*.[ch]pp')

# Makes the paths that ccache sees relative, so that other builds find the objects of build/release.
export CCACHE_BASEDIR := $(CURDIR)

# $(call configure,PRESET,TESTS,BENCHMARKS[,PYTHON])
configure = cmake --preset $(1) --log-level=WARNING \
	-DVIVACE_BUILD_TESTS=$(2) -DVIVACE_BUILD_BENCHMARKS=$(3) \
	-DVIVACE_BUILD_PYTHON=$(if $(4),ON -DPython_EXECUTABLE="$(CURDIR)/$(VENV)/python",OFF) \
	-DVIVACE_WARNINGS_AS_ERRORS=$(if $(CI),ON,OFF) \
	-DCMAKE_CXX_COMPILER_LAUNCHER="$$(command -v ccache)" >/dev/null

# $(call cross_ctest,PLATFORM)
cross_ctest = ctest --test-dir build/$(1)/build -j $(JOBS) --output-on-failure --no-tests=error --timeout 1200

# $(call build_and_test,PRESET[,PYTHON])
define build_and_test
	@$(call configure,$(1),ON,OFF,$(2))
	cmake --build --preset $(1) -j $(JOBS)
	ctest --preset $(1) -j $(JOBS)
	VIVACE=build/$(1)/vivace $(PYTEST) tests/cli
endef

.PHONY: all command run test test-lean test-windows test-web sanitize races races-all fuzz lint format bench \
	sources dist wheel web check-dist install package check-install clean
# The targets share build directories. Ninja supplies the parallelism.
.NOTPARALLEL:

all command:
	@scripts/setup.sh build
	@$(call configure,release,OFF,OFF)
	@cmake --build --preset release -j $(JOBS) $(if $(filter command,$@),--target vivace_command)

run: command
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
	PYTHONPATH=build/release/python $(VENV)/pytest -rs tests/gpu
	PYTHONPATH=build/release/python:tests/gpu/host LD_LIBRARY_PATH=build/release/tests/gpu \
	  CUDA_VISIBLE_DEVICES=0 $(PYTEST) tests/gpu -k cupy
	$(PYTEST) tests/mpi
	PYTHONPATH=$(CURDIR)/build/release/python $(PYTEST) tests/browser

test-lean:
	@scripts/setup.sh build test
	@$(call configure,lean,ON,OFF)
	cmake --build --preset lean -j $(JOBS) --target vivace-tests
	ctest --preset lean -j $(JOBS) --tests-regex '^library'

test-windows:
	@scripts/setup.sh cross wine python
	packaging/build.sh windows-x86_64 all
	scripts/with-wine.sh $(call cross_ctest,windows-x86_64)
	VIVACE=build/windows-x86_64/build/vivace.exe scripts/with-wine.sh $(PYTEST) tests/cli

# The page has no SAT solver, which two more tests need. The browser tests check it against the command.
test-web: command
	@scripts/setup.sh cross web test python browser
	packaging/build.sh web vivace-tests
	GTEST_FILTER='-*.Reverses*:TimeLimit.ACallWithAPartialResult*' $(call cross_ctest,web) --tests-regex '^library'
	packaging/web.sh build/web/site
	VIVACE_WEB=build/web/site $(PYTEST) tests/browser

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
	@scripts/setup.sh build test bench python mpi lint cross web
	@$(call configure,lint,ON,ON,ON)
	@clang-format-19 --dry-run --Werror $(CXX_FILES)
	@# These pass through a `long`, which has 32 bits on Windows. vivace/integer.hpp has what to use.
	! grep -nE '\.(get_[su]i|fits_[su]long_p)\(' $(CXX_FILES)
	$(VENV)/ruff format --check
	$(VENV)/ruff check
	$(VENV)/mypy
	tsc --project .
	NODE_PATH=/usr/share/nodejs eslint --format unix --max-warnings 0 apps src tests
	cmake --build build/lint --target vivace_embed_page vivace_embed_player vivace_embed_harness \
	  vivace_embed_report vivace_embed_cuda
	run-clang-tidy-19 -p build/lint -j $(JOBS) -quiet -extra-arg=-Wno-error
	packaging/lint.sh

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

sources:
	@scripts/setup.sh cross
	packaging/fetch-sources.sh

dist: sources
	for platform in $(PLATFORMS); do packaging/archive.sh $$platform || exit; done

wheel: sources
	packaging/wheel.sh $(PYTHON)

web:
	@scripts/setup.sh cross web
	packaging/web.sh dist/web
	@echo "The page is in dist/web. Open its index.html, or copy the whole folder to any static host,"
	@echo "such as GitHub Pages. It needs no special headers. docs/web.md says more."

# The x86-64 tests also stand for macOS, whose compiler and C++ library they share. qemu is slow, so
# it runs only the tests of the kernels and the engines.
check-dist: command
	@scripts/setup.sh cross wine emulators test python
	scripts/check-dist.sh
	packaging/build.sh linux-x86_64 all
	$(call cross_ctest,linux-x86_64)
	VIVACE=build/linux-x86_64/build/vivace $(PYTEST) tests/cli
	packaging/build.sh linux-aarch64 vivace-tests
	GTEST_FILTER='$(ENGINE_TESTS)' $(call cross_ctest,linux-aarch64) --tests-regex '^library'

install: all
	cmake --install build/release $(if $(PREFIX),--prefix $(PREFIX))

package: all
	@scripts/setup.sh package
	@rm -rf build/release/package dist/*.deb
	cpack --config build/release/CPackConfig.cmake
	@mkdir -p dist && cp build/release/package/*.deb dist/

# The module is built as `pip install .` builds it. Its compiler and flags match those of
# build/release, so that ccache already has the objects.
check-install: package
	@scripts/setup.sh python
	@rm -f build/module/*.whl
	CXX="$${CXX:-c++}" CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) \
		CMAKE_CXX_COMPILER_LAUNCHER="$$(command -v ccache)" \
		$(VENV)/pip wheel . --quiet --disable-pip-version-check --no-deps --no-build-isolation \
		--wheel-dir build/module --config-settings build-dir=build/module \
		--config-settings cmake.define.VIVACE_WARNINGS_AS_ERRORS=$(if $(CI),ON,OFF)
	scripts/check-install.sh $(ARGS)

clean:
	rm -rf build
