find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "The Python module needs Python 3.11 or later, with its headers. "
                      "On Debian or Ubuntu: sudo apt install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${sources})
vivace_own_target(_core)
target_link_libraries(_core PRIVATE vivace::vivace)
if(VIVACE_BUILD_VIEWER)
  target_link_libraries(_core PRIVATE vivace_session)
  target_compile_definitions(_core PRIVATE VIVACE_HAS_VIEWER)
endif()
# The library's symbols stay inside, so they cannot meet another copy's in the same process.
target_link_options(_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
# clang-tidy checks whatever is exported, and nanobind's sources are not ours.
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION vivace)
  # The module holds code from these, or is shipped with them. Debian's notices cite the last folder.
  set(licenses ${SKBUILD_METADATA_DIR}/licenses/bundled)
  foreach(package libabsl-dev libasmjit-dev libcadical-dev libcgif-dev libfmt-dev libgmp-dev libhwy-dev libmd-dev
                  libpng-dev libtbb-dev libutfcpp-dev nlohmann-json3-dev zlib1g-dev)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION ${licenses} RENAME ${package} OPTIONAL)
  endforeach()
  file(GLOB notice ${nanobind_ROOT}/../../nanobind-*.dist-info/licenses/LICENSE)
  install(FILES ${notice} DESTINATION ${licenses} RENAME nanobind)
  foreach(name Apache-2.0 GPL-2 GPL-3 LGPL-3)
    install(FILES /usr/share/common-licenses/${name} DESTINATION ${licenses} OPTIONAL)
  endforeach()
else()
  # A whole package, for PYTHONPATH=build/release/python.
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY vivace)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} vivace/*.py*
       vivace/py.typed)
  foreach(file IN LISTS files)
    configure_file(${file} ${file} COPYONLY)
  endforeach()
endif()
