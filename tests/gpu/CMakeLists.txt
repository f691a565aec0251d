# With this folder of the build in LD_LIBRARY_PATH, the kernels of the GPU run on the host.
add_library(vivace-host-driver SHARED host/driver.cpp)
vivace_own_target(vivace-host-driver)
set_target_properties(vivace-host-driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
file(CREATE_LINK libcuda.so.1 ${CMAKE_CURRENT_BINARY_DIR}/libnvrtc.so.99 SYMBOLIC)
target_include_directories(vivace-host-driver PRIVATE ${PROJECT_SOURCE_DIR}/src/cuda/kernels)
target_compile_features(vivace-host-driver PRIVATE cxx_std_20)
target_compile_options(vivace-host-driver PRIVATE -Wno-unknown-pragmas)
# As with the real driver, a caller's types for handles are not the function's own.
target_compile_options(vivace-host-driver PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
target_link_libraries(vivace-host-driver PRIVATE ${CMAKE_DL_LIBS})

# The kernels are built with the sanitizers of this build, if it has any.
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
string(REGEX MATCHALL "-f(no-)?sanitize[^ ]*" flags "${CMAKE_CXX_FLAGS_${type}}")
list(JOIN flags " " flags)
set(compiler "'${CMAKE_CXX_COMPILER}' -std=c++17 -O1 -w -I. ${flags} -include '${CMAKE_CURRENT_SOURCE_DIR}/host/primitives.hpp'")
target_compile_definitions(vivace-host-driver PRIVATE VIVACE_COMPILER="${compiler}")

add_test(NAME gpu-on-host COMMAND vivace-tests --gtest_filter=Gpu.*)
set_tests_properties(gpu-on-host PROPERTIES FAIL_REGULAR_EXPRESSION SKIPPED ENVIRONMENT
                     "LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR};CUDA_VISIBLE_DEVICES=0")
