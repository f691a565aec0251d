find_package(GIF REQUIRED)
find_package(PNG REQUIRED)
find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

function(vivace_add_tests target)
  add_executable(${target} ${ARGN})
  vivace_own_target(${target})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE vivace_internal GTest::gtest_main rapidcheck)
  # Test code takes longer to optimise than to run.
  target_compile_options(${target} PRIVATE -O1)
  target_compile_definitions(${target} PRIVATE VIVACE_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
vivace_add_tests(vivace-tests ${test_sources})
if(VIVACE_BUILD_COMMAND)
  target_sources(vivace-tests PRIVATE cli/viewer_test.cpp)
  target_link_libraries(vivace-tests PRIVATE vivace_viewer)
endif()
target_link_libraries(vivace-tests PRIVATE GIF::GIF PNG::PNG)

# A program of its own, because it replaces the global allocator, which ThreadSanitizer forbids.
if(NOT CMAKE_CXX_FLAGS_SANITIZE MATCHES "thread")
  vivace_add_tests(vivace-allocation-test allocation/allocation_test.cpp)
  add_test(NAME allocation COMMAND vivace-allocation-test)
endif()

set(shards 4)
foreach(number RANGE 1 ${shards})
  math(EXPR shard "${number} - 1")
  add_test(NAME library-${number} COMMAND vivace-tests --gtest_brief=1)
  set_tests_properties(library-${number} PROPERTIES ENVIRONMENT
                       "GTEST_TOTAL_SHARDS=${shards};GTEST_SHARD_INDEX=${shard};RC_PARAMS=seed=1")
endforeach()

# It links as a user's program does, so it can reach only the public headers.
add_executable(vivace-release-test release/api_test.cpp)
vivace_own_target(vivace-release-test)
target_link_libraries(vivace-release-test PRIVATE vivace::vivace GTest::gtest_main)
target_compile_options(vivace-release-test PRIVATE -O0)
add_test(NAME release COMMAND vivace-release-test)

include(docs.cmake)
