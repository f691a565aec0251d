find_package(benchmark CONFIG REQUIRED)

add_executable(vivace-bench board.cpp dense.cpp limit.cpp main.cpp)
vivace_own_target(vivace-bench)
target_link_libraries(vivace-bench PRIVATE vivace benchmark::benchmark)
set_target_properties(vivace-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
