# vivace_embed(TARGET NAME FILE...) lets TARGET include "embedded/NAME.hpp", which has each text
# file as a std::string_view named after it: `page.js` is `vivace::embedded::page_js`.
if(CMAKE_SCRIPT_MODE_FILE)
  set(header "#pragma once\n#include <string_view>\nnamespace vivace::embedded {\n")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${file} text)
    string(APPEND header "inline const std::string_view ${name} = R\"vivace(${text})vivace\";\n")
  endforeach()
  file(WRITE ${output} "${header}}\n")
  return()
endif()

function(vivace_embed target name)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set(output ${folder}/embedded/${name}.hpp)
  add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} VERBATIM
                     COMMAND ${CMAKE_COMMAND} "-Dfiles=${ARGN}" -Doutput=${output}
                             -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  # The linter needs the header, and builds nothing else.
  add_custom_target(vivace_embed_${name} DEPENDS ${output})
  add_dependencies(${target} vivace_embed_${name})
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
