include(${PROJECT_SOURCE_DIR}/cmake/Dependencies.cmake)
# Only Highway's headers are used: kernel/targets.cpp says why.
find_path(VIVACE_HIGHWAY_INCLUDE_DIR hwy/highway.h)
vivace_expect(VIVACE_HIGHWAY_INCLUDE_DIR libhwy-dev)
find_path(VIVACE_UTFCPP_INCLUDE_DIR utf8cpp/utf8.h)
vivace_expect(VIVACE_UTFCPP_INCLUDE_DIR libutfcpp-dev)
find_path(VIVACE_JSON_INCLUDE_DIR nlohmann/json.hpp)
vivace_expect(VIVACE_JSON_INCLUDE_DIR nlohmann-json3-dev)
if(vivace_missing)
  list(JOIN vivace_missing " " vivace_missing)
  message(FATAL_ERROR "Vivace needs some system libraries. On Debian or Ubuntu, install them with:\n"
                      "  sudo apt-get install ${vivace_missing}")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(VIVACE_BUILD_SAT)
  list(FILTER sources EXCLUDE REGEX "/no_solver\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/cadical\\.cpp$")
endif()
add_library(vivace ${sources})
add_library(vivace::vivace ALIAS vivace)
vivace_own_target(vivace)
set_target_properties(vivace PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(vivace PUBLIC cxx_std_20)
# A consumer that names no build type should not get an engine that is fifty times slower.
target_compile_options(vivace PRIVATE -fno-semantic-interposition $<$<CONFIG:>:-O3>)
target_include_directories(vivace PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(vivace SYSTEM PRIVATE ${VIVACE_HIGHWAY_INCLUDE_DIR}
                           ${VIVACE_UTFCPP_INCLUDE_DIR} ${VIVACE_JSON_INCLUDE_DIR})
target_compile_definitions(vivace PRIVATE ZLIB_CONST)
set(private_libraries absl::btree absl::cleanup absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
                      absl::node_hash_map absl::strings
                      asmjit::asmjit fmt::fmt TBB::tbb ZLIB::ZLIB PNG::PNG PkgConfig::vivace_cgif
                      PkgConfig::vivace_md)
if(VIVACE_BUILD_SAT)
  list(APPEND private_libraries vivace::cadical)
endif()
target_link_libraries(vivace PUBLIC PkgConfig::vivace_gmp
                      PRIVATE ${private_libraries})
set_source_files_properties(version.cpp PROPERTIES
                            COMPILE_DEFINITIONS VIVACE_VERSION="${PROJECT_VERSION}")
file(GLOB player_files CONFIGURE_DEPENDS render/player/*)
vivace_embed(vivace player ${player_files})

# A unity build joins each folder's files, but for the kernels, which include themselves.
file(GLOB kernels CONFIGURE_DEPENDS kernel/*.cpp)
list(FILTER kernels EXCLUDE REGEX "/circuit\\.cpp$")
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(vivace PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REGEX MATCH "^[^/.]+" folder ${path})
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
  set_source_files_properties(support/workers.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)
  set_source_files_properties(support/workers.cpp support/page_array.cpp PROPERTIES
                              COMPILE_DEFINITIONS VIVACE_THREAD_SANITIZER)
endif()

# For the project's own programs that reach below the public API.
add_library(vivace_internal INTERFACE)
target_include_directories(vivace_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(vivace_internal INTERFACE vivace ${private_libraries})
