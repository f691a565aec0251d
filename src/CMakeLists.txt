include(${PROJECT_SOURCE_DIR}/cmake/Dependencies.cmake)
# Only Highway's headers are used: kernel/targets.cpp says why.
find_path(VIVACE_HIGHWAY_INCLUDE_DIR hwy/highway.h)
vivace_expect(VIVACE_HIGHWAY_INCLUDE_DIR libhwy-dev)
find_path(VIVACE_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp)
vivace_expect(VIVACE_UTFCPP_INCLUDE_DIR libutfcpp-dev)
find_path(VIVACE_JSON_INCLUDE_DIR nlohmann/json.hpp)
vivace_expect(VIVACE_JSON_INCLUDE_DIR nlohmann-json3-dev)
if(vivace_missing)
  list(JOIN vivace_missing " " vivace_missing)
  message(FATAL_ERROR "Vivace needs some system libraries. On Debian or Ubuntu, install them with:\n"
                      "  sudo apt-get install ${vivace_missing}")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(private_libraries absl::btree absl::cleanup absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
                      absl::node_hash_map absl::strings fmt::fmt ZLIB::ZLIB PNG::PNG vivace::gif vivace::md)

# An optional library serves one file, which has a stand-in.
macro(use_if option library file stand_in)
  if(${option})
    list(APPEND private_libraries ${library})
    list(FILTER sources EXCLUDE REGEX "/${stand_in}\\.cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "/${file}\\.cpp$")
  endif()
endmacro()
use_if(VIVACE_BUILD_SAT vivace::cadical cadical no_solver)
if(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/(no_)?assembly\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/wasm_assembly\\.cpp$")
  use_if(VIVACE_JIT asmjit::asmjit assembly no_assembly)
endif()
use_if(VIVACE_THREADS TBB::tbb thread_pool no_thread_pool)
use_if(LINUX dl library no_library)

if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/os/(posix|linux|macos|web)/")
  list(APPEND private_libraries advapi32 ws2_32)
elseif(APPLE)
  list(FILTER sources EXCLUDE REGEX "/os/(windows|linux|web)/")
elseif(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/os/(windows/|linux/|macos/|posix/(child|memory|process))")
else()
  list(FILTER sources EXCLUDE REGEX "/os/(windows|macos|web)/")
endif()

add_library(vivace ${sources})
add_library(vivace::vivace ALIAS vivace)
vivace_own_target(vivace)
if(NOT EMSCRIPTEN)
  set_target_properties(vivace PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
target_compile_features(vivace PUBLIC cxx_std_20)
# A consumer that names no build type should not get an engine that is fifty times slower.
target_compile_options(vivace PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition> $<$<CONFIG:>:-O3>)
target_include_directories(vivace PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(vivace SYSTEM PRIVATE ${VIVACE_HIGHWAY_INCLUDE_DIR}
                           ${VIVACE_UTFCPP_INCLUDE_DIR} ${VIVACE_JSON_INCLUDE_DIR})
target_compile_definitions(vivace PRIVATE ZLIB_CONST $<$<PLATFORM_ID:Windows>:NOMINMAX WIN32_LEAN_AND_MEAN>)
target_link_libraries(vivace PUBLIC vivace::gmpxx vivace::gmp PRIVATE ${private_libraries})
set_source_files_properties(version.cpp PROPERTIES
                            COMPILE_DEFINITIONS VIVACE_VERSION="${PROJECT_VERSION}")
file(GLOB player_files CONFIGURE_DEPENDS render/player/*)
vivace_embed(vivace player ${player_files})
vivace_embed(vivace report ${CMAKE_CURRENT_SOURCE_DIR}/search/census/report.html
             ${CMAKE_CURRENT_SOURCE_DIR}/search/census/report.css)
file(GLOB harness_files CONFIGURE_DEPENDS check/harness/*)
vivace_embed(vivace harness ${harness_files} ${PROJECT_SOURCE_DIR}/python/vivace/_harness.py)
file(GLOB cuda_files CONFIGURE_DEPENDS cuda/kernels/*)
vivace_embed(vivace cuda ${cuda_files})

# A unity build joins each folder's files, but for the kernels, which include themselves.
# `support/os` stays apart too, so that no other file sees a system's macros.
file(GLOB kernels CONFIGURE_DEPENDS kernel/*.cpp)
list(FILTER kernels EXCLUDE REGEX "/(circuit|flips_job)\\.cpp$")
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(vivace PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REGEX MATCH "^support/os|^[^/.]+" folder ${path})
  string(MAKE_C_IDENTIFIER ${folder} folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# AVX2 if this machine has it, and otherwise the compiler's baseline.
if(VIVACE_ONE_TARGET)
  include(CheckCXXSourceRuns)
  check_cxx_source_runs([[int main() { return !__builtin_cpu_supports("x86-64-v3"); }]]
                        VIVACE_HAS_AVX2)
  set_property(SOURCE ${kernels} APPEND PROPERTY COMPILE_OPTIONS -DHWY_COMPILE_ONLY_STATIC
               $<$<BOOL:${VIVACE_HAS_AVX2}>:-march=x86-64-v3>)
endif()

# Coverage guides the fuzzer. That of the kernels would only slow it, and the tests too.
if(VIVACE_BUILD_FUZZER)
  target_compile_options(vivace PRIVATE -fsanitize=fuzzer-no-link)
  set_property(SOURCE ${kernels} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
endif()

# ThreadSanitizer cannot see the packaged oneTBB pass its tasks between threads. This file alone
# touches those tasks, so it goes unwatched and declares their order; the work inside is watched.
if(CMAKE_CXX_FLAGS_SANITIZE MATCHES "thread")
  set_source_files_properties(support/thread_pool.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread
                              COMPILE_DEFINITIONS VIVACE_THREAD_SANITIZER)
endif()

# For the project's own programs that reach below the public API.
add_library(vivace_internal INTERFACE)
target_include_directories(vivace_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(vivace_internal INTERFACE vivace ${private_libraries})
