add_executable(vivace-fuzzer read_fuzzer.cpp)
vivace_own_target(vivace-fuzzer)
target_link_libraries(vivace-fuzzer PRIVATE vivace_internal)
target_link_options(vivace-fuzzer PRIVATE -fsanitize=fuzzer)
