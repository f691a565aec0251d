# Part of Vivace's own build, and also a project of its own that uses an installed Vivace.
cmake_minimum_required(VERSION 3.25)
project(vivace_examples LANGUAGES CXX)

if(NOT TARGET vivace::vivace)
  find_package(vivace CONFIG REQUIRED)
endif()

enable_testing()

function(add_example name expected_output)
  add_executable(${name} ${name}.cpp)
  set_target_properties(${name} PROPERTIES CXX_EXTENSIONS OFF)
  target_link_libraries(${name} PRIVATE vivace::vivace)
  # CTest ignores the exit status of a test whose output it matches, so the shell prints it.
  add_test(NAME example-${name} COMMAND sh -c [["$0" "$@" && echo succeeded]]
           ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${name}>)
  set_tests_properties(example-${name} PROPERTIES
                       PASS_REGULAR_EXPRESSION "^${expected_output}\nsucceeded\n$")
endfunction()

add_example(game_of_life "000\n101\n011\n010")
add_example(own_array "after 32 generations the glider is back")
add_example(far_future "211275100038038233582783867604 cells")
add_example(ash "settles at 1103\n8 block\n6 glider\n.*")
