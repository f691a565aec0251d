# The C interface is all that is used, and the old C++ bindings do not compile cleanly.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI 3 QUIET COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
  message(STATUS "vivace-mpi is left out, as MPI was not found (Debian: libopenmpi-dev)")
  return()
endif()
find_package(fmt CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(vivace_mpi ${sources})
vivace_own_target(vivace_mpi)
target_link_libraries(vivace_mpi PRIVATE vivace_cli_common vivace_internal MPI::MPI_CXX)
set_target_properties(vivace_mpi PROPERTIES OUTPUT_NAME vivace-mpi
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
