find_package(GTest CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

function(vivace_add_tests target)
  add_executable(${target} ${ARGN})
  vivace_own_target(${target})
  vivace_own_program(${target})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE vivace_internal nlohmann_json::nlohmann_json GTest::gtest_main rapidcheck)
  # Test code takes longer to optimise than to run.
  target_compile_options(${target} PRIVATE -O1)
  target_compile_definitions(${target} PRIVATE VIVACE_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
                             VIVACE_JIT=$<BOOL:${VIVACE_JIT}>)
  if(EMSCRIPTEN)
    target_link_options(${target} PRIVATE -sNODERAWFS -sEXIT_RUNTIME
                        --js-library=${CMAKE_CURRENT_SOURCE_DIR}/support/node.js)
  endif()
endfunction()

# Runs a program's tests in four shards, so that CTest can run them side by side.
function(vivace_add_shards name)
  foreach(number RANGE 1 4)
    math(EXPR shard "${number} - 1")
    add_test(NAME ${name}-${number} COMMAND ${ARGN} --gtest_brief=1)
    set_tests_properties(${name}-${number} PROPERTIES ENVIRONMENT
                         "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard};RC_PARAMS=seed=1")
  endforeach()
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(FILTER test_sources EXCLUDE REGEX "^(allocation|cli|release)/")
if(WIN32)
  # Golly's command is run through a POSIX shell.
  list(FILTER test_sources EXCLUDE REGEX "^(os/posix/|os/linux/|golly_)")
elseif(EMSCRIPTEN)
  list(FILTER test_sources EXCLUDE REGEX "^(os/.*/|golly_|threads_)")
elseif(APPLE)
  list(FILTER test_sources EXCLUDE REGEX "^os/(windows|linux)/")
else()
  list(FILTER test_sources EXCLUDE REGEX "^os/windows/")
endif()
if(NOT VIVACE_BUILD_SAT)
  list(FILTER test_sources EXCLUDE REGEX "^search_")
endif()
if(NOT VIVACE_THREADS)
  list(FILTER test_sources EXCLUDE REGEX "refused_threads")
endif()
# Only these depend on the build's options. Apart from them, each build finds the tests in ccache.
set_source_files_properties(support/oracle.cpp os/linux/refused_threads_test.cpp PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON)
vivace_add_tests(vivace-tests ${test_sources} ${support_sources})
vivace_add_shards(library vivace-tests)
if(TARGET vivace_viewer)
  file(GLOB viewer_sources CONFIGURE_DEPENDS cli/*_test.cpp)
  target_sources(vivace-tests PRIVATE ${viewer_sources})
  target_link_libraries(vivace-tests PRIVATE vivace_viewer)
endif()

if(CMAKE_CXX_FLAGS_SANITIZE MATCHES "thread")
  # The tests that start threads, which are all that `make races` builds.
  list(FILTER test_sources INCLUDE REGEX "(census|editor|engine|hashlife|search|ships|task|threads|workers)_test")
  vivace_add_tests(vivace-threaded-tests ${test_sources} ${support_sources})
  set(threaded *Thread* *Editor* Workers.* Census.Agrees* Census.GoesOn* Dense.*Bands Dense.Agrees*)
  list(JOIN threaded ":" threaded)
  vivace_add_shards(threaded vivace-threaded-tests --gtest_filter=${threaded})
else()
  # A program of its own, because it replaces the global allocator, which ThreadSanitizer forbids.
  file(GLOB allocation_sources CONFIGURE_DEPENDS allocation/*.cpp)
  vivace_add_tests(vivace-allocation-test ${allocation_sources})
  add_test(NAME allocation COMMAND vivace-allocation-test)
endif()

# A build for another system has no compiler that could build the kernels as its tests run.
if(LINUX AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(gpu)
endif()

# The pinned program calls POSIX, and takes a `long` for 64 bits.
if(LINUX)
  # It links as a user's program does, so it can reach only the public headers.
  file(GLOB_RECURSE release_sources CONFIGURE_DEPENDS release/*_test.cpp)
  add_executable(vivace-release-test ${release_sources})
  vivace_own_target(vivace-release-test)
  target_link_libraries(vivace-release-test PRIVATE vivace::vivace GTest::gtest_main)
  # These files never change, so their private names cannot be kept apart.
  set_target_properties(vivace-release-test PROPERTIES UNITY_BUILD OFF)
  target_compile_options(vivace-release-test PRIVATE -O0)
  add_test(NAME release COMMAND vivace-release-test)
endif()

configure_file(${PROJECT_SOURCE_DIR}/include/vivace/life.hpp alone/life.hpp COPYONLY)
add_executable(vivace-header-test header/alone.cpp)
vivace_own_target(vivace-header-test)
set_target_properties(vivace-header-test PROPERTIES CXX_STANDARD 17)
target_include_directories(vivace-header-test PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone)
target_compile_options(vivace-header-test PRIVATE -Wconversion -Wsign-conversion)
add_test(NAME header COMMAND vivace-header-test)

include(docs.cmake)
