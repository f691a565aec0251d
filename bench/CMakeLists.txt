find_package(benchmark CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(vivace-bench ${sources})
vivace_own_target(vivace-bench)
target_link_libraries(vivace-bench PRIVATE vivace benchmark::benchmark)
set_target_properties(vivace-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
