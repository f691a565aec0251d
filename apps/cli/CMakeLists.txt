find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(vivace_ncurses REQUIRED IMPORTED_TARGET ncursesw)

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
target_include_directories(vivace_cli_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(vivace_cli_common PUBLIC vivace::vivace fmt::fmt
                      PRIVATE vivace_cli_parser Threads::Threads)

# The viewer without its terminal, so that tests can drive it.
file(GLOB viewer_sources CONFIGURE_DEPENDS play/*.cpp)
list(FILTER viewer_sources EXCLUDE REGEX "/screen\\.cpp$")
add_library(vivace_viewer STATIC ${viewer_sources})
vivace_own_target(vivace_viewer)
target_link_libraries(vivace_viewer PUBLIC vivace_cli_common Threads::Threads)

file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
add_library(vivace_commands STATIC play/screen.cpp ${command_sources})
vivace_own_target(vivace_commands)
target_link_libraries(vivace_commands PUBLIC vivace_cli_common
                      PRIVATE vivace_viewer PkgConfig::vivace_ncurses)

add_executable(vivace_command main.cpp)
vivace_own_target(vivace_command)
target_link_libraries(vivace_command PRIVATE vivace_commands)
set_target_properties(vivace_command PROPERTIES OUTPUT_NAME vivace
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(vivace_manual manual.cpp)
vivace_own_target(vivace_manual)
target_link_libraries(vivace_manual PRIVATE vivace_commands)
add_custom_command(TARGET vivace_manual POST_BUILD BYPRODUCTS vivace.1.gz vivace.bash vivace.fish
                   COMMAND vivace_manual man > vivace.1 COMMAND gzip -9nf vivace.1
                   COMMAND vivace_manual bash > vivace.bash COMMAND vivace_manual fish > vivace.fish)
