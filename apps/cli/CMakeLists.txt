find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(Threads REQUIRED)

# CLI11 is slow to optimise, and its code runs only once.
set(parser_source ${CMAKE_CURRENT_SOURCE_DIR}/common/command_line.cpp)
add_library(vivace_cli_parser OBJECT ${parser_source})
vivace_own_target(vivace_cli_parser)
set_source_files_properties(common/command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(vivace_cli_parser PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(vivace_cli_parser PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(vivace_cli_parser PRIVATE vivace::vivace fmt::fmt CLI11::CLI11)

# Options, input and output, apart from the commands so that other programs can share them.
file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
list(REMOVE_ITEM common_sources ${parser_source})
add_library(vivace_cli_common STATIC ${common_sources})
vivace_own_target(vivace_cli_common)
target_include_directories(vivace_cli_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
                           ${PROJECT_SOURCE_DIR}/src)  # For support/os.
target_link_libraries(vivace_cli_common PUBLIC vivace::vivace fmt::fmt
                      PRIVATE vivace_cli_parser Threads::Threads)

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
add_library(vivace_commands STATIC ${command_sources})
vivace_own_target(vivace_commands)
target_link_libraries(vivace_commands PUBLIC vivace_cli_common)

if(VIVACE_BUILD_VIEWER)
  target_link_libraries(vivace_commands PRIVATE vivace_server)
else()
  target_sources(vivace_commands PRIVATE absent/view.cpp)
endif()

if(VIVACE_BUILD_PLAY)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(vivace_ncurses IMPORTED_TARGET ncursesw)
  if(NOT vivace_ncurses_FOUND)
    message(FATAL_ERROR "vivace play needs ncursesw. On Debian or Ubuntu:\n"
                        "  sudo apt-get install libncurses-dev\n"
                        "Or leave it out, with -DVIVACE_BUILD_PLAY=OFF.")
  endif()
  # The editor without its terminal, so that tests can drive it.
  file(GLOB viewer_sources CONFIGURE_DEPENDS play/*.cpp)
  list(FILTER viewer_sources EXCLUDE REGEX "/(play|screen)\\.cpp$")
  add_library(vivace_viewer STATIC ${viewer_sources})
  vivace_own_target(vivace_viewer)
  target_link_libraries(vivace_viewer PUBLIC vivace_cli_common Threads::Threads)

  target_sources(vivace_commands PRIVATE play/play.cpp play/screen.cpp)
  target_link_libraries(vivace_commands PRIVATE vivace_viewer PkgConfig::vivace_ncurses)
else()
  target_sources(vivace_commands PRIVATE absent/play.cpp)
endif()

add_executable(vivace_command main.cpp)
vivace_own_program(vivace_command)
vivace_own_target(vivace_command)
target_link_libraries(vivace_command PRIVATE vivace_commands)
set_target_properties(vivace_command PROPERTIES OUTPUT_NAME vivace
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Only an installation has the man page and the completions.
if(NOT VIVACE_INSTALL)
  return()
endif()
add_executable(vivace_manual manual.cpp)
vivace_own_target(vivace_manual)
target_link_libraries(vivace_manual PRIVATE vivace_commands)
add_custom_command(TARGET vivace_manual POST_BUILD BYPRODUCTS vivace.1.gz vivace.bash vivace.fish
                   COMMAND vivace_manual man > vivace.1 COMMAND gzip -9nf vivace.1
                   COMMAND vivace_manual bash > vivace.bash COMMAND vivace_manual fish > vivace.fish)
