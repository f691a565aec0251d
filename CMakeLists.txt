cmake_minimum_required(VERSION 3.25)
project(vivace VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "An exact and fast engine for Conway's Game of Life")

option(VIVACE_BUILD_COMMAND "Build the vivace command" ${PROJECT_IS_TOP_LEVEL})
option(VIVACE_BUILD_TESTS "Build the tests" OFF)
option(VIVACE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(VIVACE_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

include(cmake/Warnings.cmake)

add_subdirectory(src)
if(VIVACE_BUILD_COMMAND)
  add_subdirectory(apps/cli)
endif()
if(VIVACE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(VIVACE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
