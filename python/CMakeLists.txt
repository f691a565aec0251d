find_package(Python 3.11 COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(NOT Python_FOUND)
  message(FATAL_ERROR "The Python module needs Python 3.11 or later, with its headers. "
                      "On Debian or Ubuntu: sudo apt install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# nanobind has the stable ABI from Python 3.12 on, and ignores the wish before that.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
vivace_own_target(_core)
target_link_libraries(_core PRIVATE vivace::vivace)
if(VIVACE_BUILD_VIEWER)
  target_link_libraries(_core PRIVATE vivace_session)
  target_compile_definitions(_core PRIVATE VIVACE_HAS_VIEWER)
endif()
# The library's symbols stay inside, so they cannot meet another copy's in the same process.
if(LINUX)
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: PyInit__core; local: *; };\n")
  target_link_options(_core PRIVATE -Wl,--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()
# clang-tidy checks whatever is exported, and nanobind's sources are not ours.
get_target_property(nanobind_library _core LINK_LIBRARIES)
list(FILTER nanobind_library INCLUDE REGEX "^nanobind")
set_target_properties(${nanobind_library} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
# nanobind relies on Python.h for this header, which the stable ABI leaves out.
target_compile_options(${nanobind_library} PRIVATE -include cstdio)

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION vivace)
  set(licenses ${SKBUILD_METADATA_DIR}/licenses/bundled)
  vivace_install_notices(${licenses})
  file(GLOB notice ${nanobind_ROOT}/../../nanobind-*.dist-info/licenses/LICENSE)
  install(FILES ${notice} DESTINATION ${licenses} RENAME nanobind)
  # nanobind holds this hash table, whose licence is only in its headers.
  file(READ ${nanobind_ROOT}/../ext/robin_map/include/tsl/robin_map.h header)
  string(REGEX MATCH "^[^#]*" notice "${header}")
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/robin-map "${notice}")
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/robin-map DESTINATION ${licenses})
else()
  # A whole package, for PYTHONPATH=build/release/python.
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY vivace)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} vivace/*.py*
       vivace/py.typed)
  foreach(file IN LISTS files)
    configure_file(${file} ${file} COPYONLY)
  endforeach()
endif()
