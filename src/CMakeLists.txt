include(${PROJECT_SOURCE_DIR}/cmake/Dependencies.cmake)
find_package(nlohmann_json CONFIG QUIET)
vivace_expect(nlohmann_json_FOUND nlohmann-json3-dev)
# Only Highway's headers are used: kernel/targets.cpp says why.
find_path(VIVACE_HIGHWAY_INCLUDE_DIR hwy/highway.h)
vivace_expect(VIVACE_HIGHWAY_INCLUDE_DIR libhwy-dev)
if(vivace_missing)
  list(JOIN vivace_missing " " vivace_missing)
  message(FATAL_ERROR "Vivace needs some system libraries. On Debian or Ubuntu, install them with:\n"
                      "  sudo apt-get install ${vivace_missing}")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(vivace ${sources})
add_library(vivace::vivace ALIAS vivace)
vivace_own_target(vivace)
set_target_properties(vivace PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(vivace PUBLIC cxx_std_20)
# A consumer that names no build type should not get an engine that is fifty times slower.
target_compile_options(vivace PRIVATE -fno-semantic-interposition $<$<CONFIG:>:-O3>)
target_include_directories(vivace PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(vivace SYSTEM PRIVATE ${VIVACE_HIGHWAY_INCLUDE_DIR})
target_compile_definitions(vivace PRIVATE ZLIB_CONST)
set(private_libraries absl::flat_hash_map absl::flat_hash_set absl::strings fmt::fmt TBB::tbb
                      ZLIB::ZLIB PNG::PNG PkgConfig::vivace_cgif)
target_link_libraries(vivace PUBLIC PkgConfig::vivace_gmp
                      PRIVATE ${private_libraries} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# A unity build joins each folder's files, but for the kernels, which include themselves.
set_target_properties(vivace PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REGEX MATCH "^[a-z]+" folder ${path})
  if(NOT folder STREQUAL "kernel")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endif()
endforeach()
set_source_files_properties(version.cpp PROPERTIES
                            COMPILE_DEFINITIONS VIVACE_VERSION="${PROJECT_VERSION}")
# ThreadSanitizer cannot see the packaged oneTBB pass its tasks between threads. This file alone
# touches those tasks, so only its atomics are watched; the work inside the tasks is watched in full.
if(CMAKE_CXX_FLAGS_SANITIZE MATCHES "thread")
  set_source_files_properties(support/workers.cpp PROPERTIES
                              COMPILE_FLAGS
    "-mllvm -tsan-instrument-memory-accesses=0 -mllvm -tsan-instrument-memintrinsics=0")
endif()

# For the project's own programs that reach below the public API.
add_library(vivace_internal INTERFACE)
target_include_directories(vivace_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(vivace_internal INTERFACE vivace ${private_libraries})
