find_package(benchmark CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/plain\\.cpp$")
add_executable(vivace-bench ${sources})
vivace_own_target(vivace-bench)
target_link_libraries(vivace-bench PRIVATE vivace benchmark::benchmark)
set_target_properties(vivace-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

foreach(level 2 3)
  add_library(vivace-bench-O${level} OBJECT plain.cpp)
  vivace_own_target(vivace-bench-O${level})
  target_link_libraries(vivace-bench-O${level} PRIVATE vivace)
  target_compile_options(vivace-bench-O${level} PRIVATE -O${level})
  target_compile_definitions(vivace-bench-O${level} PRIVATE VIVACE_LEVEL=at_o${level}
                             VIVACE_NAMESPACE=life_at_o${level})
  target_link_libraries(vivace-bench PRIVATE vivace-bench-O${level})
endforeach()
