# Builds each library from its sources in build/sources, as a static library, under the name that the
# project looks for. Only what a target needs is compiled.
enable_language(C)
cmake_path(SET sources NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/sources)
set(generated ${CMAKE_BINARY_DIR}/libraries)

# With this file in place, `find_package(NAME)` succeeds and looks no further.
function(provide name)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${name}Config.cmake)
endfunction()

# from_source(TARGET SOURCES glob... [EXCEPT regex] HEADERS folder... [DEFINE ...] [LINK ...])
function(from_source alias)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" EXCEPT "SOURCES;HEADERS;DEFINE;LINK")
  string(MAKE_C_IDENTIFIER lib_${alias} target)
  list(TRANSFORM _SOURCES PREPEND ${sources}/)
  list(TRANSFORM _HEADERS PREPEND ${sources}/)
  file(GLOB files ${_SOURCES})
  if(_EXCEPT)
    list(FILTER files EXCLUDE REGEX "/(${_EXCEPT})\\.c(pp|c)?$")
  endif()
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
  add_library(${alias} ALIAS ${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 17)
  target_include_directories(${target} SYSTEM PUBLIC ${_HEADERS} ${generated})
  target_compile_definitions(${target} PRIVATE ${_DEFINE})
  target_compile_options(${target} PRIVATE -w)
  target_link_libraries(${target} PUBLIC ${_LINK})
endfunction()

function(headers_only target folder)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${sources}/${folder})
endfunction()

foreach(name absl asmjit benchmark CLI11 fmt GTest nlohmann_json PNG rapidcheck TBB ZLIB)
  provide(${name})
endforeach()

headers_only(CLI11::CLI11 cli11/include)
headers_only(nlohmann_json::nlohmann_json nlohmann-json3/include)
set(VIVACE_JSON_INCLUDE_DIR ${sources}/nlohmann-json3/include)
set(VIVACE_HIGHWAY_INCLUDE_DIR ${sources}/highway)
set(VIVACE_UTFCPP_INCLUDE_DIR ${sources}/utfcpp/source)
file(GLOB VIVACE_BOOST_INCLUDE_DIR ${sources}/boost1.81/libs/*/include
     ${sources}/boost1.81/libs/numeric/*/include)

foreach(name gmp gmpxx)
  add_library(vivace::${name} STATIC IMPORTED GLOBAL)
  set_target_properties(vivace::${name} PROPERTIES
                        IMPORTED_LOCATION ${VIVACE_PLATFORM_DIR}/gmp/.libs/lib${name}.a)
  target_include_directories(vivace::${name} INTERFACE ${VIVACE_PLATFORM_DIR}/gmp/include)
endforeach()

from_source(absl::strings HEADERS abseil EXCEPT "[a-z0-9_]*(_test|_benchmark|cord|pow10)[a-z0-9_]*"
            SOURCES abseil/absl/strings/*.cc abseil/absl/strings/internal/*.cc abseil/absl/numeric/int128.cc
                    abseil/absl/hash/internal/[chl]*.cc abseil/absl/container/internal/raw_hash_set.cc
                    abseil/absl/base/internal/raw_logging.cc abseil/absl/base/internal/throw_delegate.cc)
foreach(name btree cleanup flat_hash_map flat_hash_set inlined_vector node_hash_map)
  add_library(absl::${name} ALIAS lib_absl__strings)
endforeach()

from_source(fmt::fmt SOURCES fmtlib/src/format.cc HEADERS fmtlib/include)

from_source(ZLIB::ZLIB SOURCES zlib/*.c EXCEPT "gz[a-z]*" HEADERS zlib)

configure_file(${sources}/libpng1.6/scripts/pnglibconf.h.prebuilt ${generated}/pnglibconf.h COPYONLY)
from_source(PNG::PNG SOURCES libpng1.6/png*.c EXCEPT pngtest HEADERS libpng1.6
            DEFINE PNG_ARM_NEON_OPT=0 LINK ZLIB::ZLIB)

# With TARGET_OS_MAC defined, these two take macOS for its forerunner.
target_compile_options(lib_ZLIB__ZLIB PRIVATE -fno-define-target-os-macros)
target_compile_options(lib_PNG__PNG PRIVATE -fno-define-target-os-macros)

from_source(vivace::gif SOURCES giflib/?gif_lib.c giflib/gif_err.c giflib/gif_hash.c giflib/gifalloc.c
            giflib/openbsd-reallocarray.c HEADERS giflib)

# Every platform is little-endian. libmd's own header for aliases does not suit macOS, so it is skipped.
file(CONFIGURE OUTPUT ${generated}/md/config.h CONTENT "#define LIBMD_LOCAL_LINK_H\n")
from_source(vivace::md SOURCES libmd/src/md5.c libmd/src/sha2.c HEADERS libmd/include)
target_include_directories(lib_vivace__md PRIVATE ${generated}/md)

from_source(vivace::cadical SOURCES cadical/src/*.cpp EXCEPT "c?cadical|ipasir|mobical" HEADERS cadical/src
            DEFINE NBUILD NUNLOCKED LINK $<$<PLATFORM_ID:Windows>:psapi>)

from_source(asmjit::asmjit SOURCES asmjit/src/asmjit/*/*.cpp HEADERS asmjit/src)
target_compile_definitions(lib_asmjit__asmjit PUBLIC ASMJIT_STATIC ASMJIT_NO_BUILDER ASMJIT_NO_COMPILER
                           ASMJIT_NO_JIT ASMJIT_NO_LOGGING)

from_source(TBB::tbb SOURCES onetbb/src/tbb/*.cpp HEADERS onetbb/include
            DEFINE __TBB_BUILD __TBB_DYNAMIC_LOAD_ENABLED=0 __TBB_SOURCE_DIRECTLY_INCLUDED=1)
if(NOT WIN32)
  # Its coroutines, which Vivace never uses, would otherwise need calls that musl lacks.
  target_compile_definitions(lib_TBB__tbb PRIVATE __TBB_RESUMABLE_TASKS_USE_THREADS=1)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(lib_TBB__tbb PRIVATE -mrtm -mwaitpkg)
endif()

# For the tests and the benchmarks.
from_source(GTest::gtest_main SOURCES googletest/googletest/src/gtest-all.cc
            googletest/googletest/src/gtest_main.cc
            HEADERS googletest/googletest googletest/googletest/include googletest/googlemock/include)
from_source(rapidcheck SOURCES rapidcheck/src/*.cpp rapidcheck/src/*/*.cpp rapidcheck/src/*/*/*.cpp
            HEADERS rapidcheck/include)
from_source(benchmark::benchmark SOURCES benchmark/src/*.cc EXCEPT benchmark_main HEADERS benchmark/include
            DEFINE HAVE_STD_REGEX LINK $<$<PLATFORM_ID:Windows>:shlwapi>)
target_compile_definitions(lib_benchmark__benchmark PUBLIC BENCHMARK_STATIC_DEFINE)
