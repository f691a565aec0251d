# The part of a toolchain file that is the same for every platform. toolchain.sh writes the rest.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  set(EMSCRIPTEN ON)
else()
  set(CMAKE_EXE_LINKER_FLAGS_INIT -s)
endif()
set(CMAKE_MODULE_LINKER_FLAGS_INIT -s)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
# CMake insists on this tool for macOS, though only shared libraries need it.
set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-19)

# No header or library of the machine that builds may get in.
set(CMAKE_FIND_ROOT_PATH ${VIVACE_PLATFORM_DIR})
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)

set(CMAKE_PROJECT_vivace_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
