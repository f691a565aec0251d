find_program(VIVACE_ESBUILD esbuild)
find_package(nlohmann_json CONFIG QUIET)
if(NOT VIVACE_ESBUILD OR NOT nlohmann_json_FOUND)
  message(FATAL_ERROR "The viewer needs esbuild and nlohmann/json. On Debian or Ubuntu:\n"
                      "  sudo apt-get install esbuild nlohmann-json3-dev\n"
                      "Or leave it out, with -DVIVACE_BUILD_VIEWER=OFF.")
endif()
find_package(fmt CONFIG REQUIRED)

# The page, bundled for the server and for the notebook.
file(GLOB page_files CONFIGURE_DEPENDS page/*)
set(bundles ${CMAKE_CURRENT_BINARY_DIR}/browser.js ${CMAKE_CURRENT_BINARY_DIR}/widget.js)
add_custom_command(OUTPUT ${bundles} DEPENDS ${page_files} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
                   COMMAND ${VIVACE_ESBUILD} page/browser.js page/widget.js --bundle --format=esm
                           --loader:.html=text --log-level=warning --outdir=${CMAKE_CURRENT_BINARY_DIR})

# What the page talks to, through the server, the notebook or a Web Worker.
file(GLOB session_sources CONFIGURE_DEPENDS session/*.cpp)
add_library(vivace_session STATIC ${session_sources})
vivace_own_target(vivace_session)
if(NOT EMSCRIPTEN)
  set_target_properties(vivace_session PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
target_include_directories(vivace_session PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
                           PRIVATE ${PROJECT_SOURCE_DIR}/src)  # For support/os.
target_link_libraries(vivace_session PUBLIC vivace::vivace PRIVATE nlohmann_json::nlohmann_json)
vivace_embed(vivace_session page ${bundles} ${CMAKE_CURRENT_SOURCE_DIR}/page/index.html
             ${CMAKE_CURRENT_SOURCE_DIR}/page/viewer.css)

if(EMSCRIPTEN)
  # packaging/web.sh bundles it with the page.
  add_executable(vivace_worker worker/main.cpp)
  vivace_own_target(vivace_worker)
  vivace_own_program(vivace_worker)
  set_target_properties(vivace_worker PROPERTIES OUTPUT_NAME library SUFFIX .js)
  target_link_libraries(vivace_worker PRIVATE vivace_session nlohmann_json::nlohmann_json)
  target_link_options(vivace_worker PRIVATE --no-entry -sMODULARIZE -sENVIRONMENT=worker
                      -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8)
endif()

if(VIVACE_BUILD_COMMAND)
  find_path(VIVACE_BOOST_INCLUDE_DIR boost/beast/http.hpp)
  if(NOT VIVACE_BOOST_INCLUDE_DIR)
    message(FATAL_ERROR "vivace view needs the headers of Boost. On Debian or Ubuntu:\n"
                        "  sudo apt-get install libboost-dev\n"
                        "Or leave it out, with -DVIVACE_BUILD_VIEWER=OFF.")
  endif()
  file(GLOB server_sources CONFIGURE_DEPENDS server/*.cpp)
  add_library(vivace_server STATIC ${server_sources})
  vivace_own_target(vivace_server)
  target_include_directories(vivace_server SYSTEM PRIVATE ${VIVACE_BOOST_INCLUDE_DIR})
  target_link_libraries(vivace_server PRIVATE vivace_session vivace_cli_common
                        $<$<PLATFORM_ID:Windows>:mswsock>)
  # Boost's templates are slow to optimise, and take no noticeable part of a request's time.
  set_source_files_properties(server/http_server.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O0>)
endif()
