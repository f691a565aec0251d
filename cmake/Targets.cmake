# Flags for the project's own targets. They are private, so none reaches a consumer.
function(vivace_own_target target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                         $<$<BOOL:${VIVACE_WARNINGS_AS_ERRORS}>:-Werror>)
  # GCC 12 sees overlapping copies in plain std::string sums (its bug 105329).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  # In a unity build GCC takes a `.cpp` file for a header, where a private type would be a mistake.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Gives a program the 8 MiB of stack that it would have on Linux. On Windows, it also makes the
# program take its arguments and the names of files in UTF-8.
function(vivace_own_program target)
  if(WIN32)
    target_link_options(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/support/os/windows/utf8.manifest
                        LINKER:--stack,8388608)
  elseif(EMSCRIPTEN)
    # conda-forge's Binaryen is too old for this Emscripten to link at -O2.
    target_link_options(${target} PRIVATE -O1 -sASSERTIONS=0 -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH
                        -sMAXIMUM_MEMORY=4GB -sALLOW_TABLE_GROWTH)
  endif()
endfunction()
