# Installs the licences of the libraries whose code our binaries hold, or are shipped with, and of
# any further Debian packages that are named. Only Debian and its kin have them in a known place.
function(vivace_install_notices destination)
  if(VIVACE_NOTICES)  # A folder of them, for a build whose libraries are not the system's.
    install(DIRECTORY ${VIVACE_NOTICES}/ DESTINATION ${destination})
    return()
  endif()
  foreach(package libabsl-dev libasmjit-dev libcadical-dev libfmt-dev libgif-dev libgmp-dev libhwy-dev libmd-dev
                  libpng-dev libtbb-dev libutfcpp-dev nlohmann-json3-dev zlib1g-dev ${ARGN})
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION ${destination} RENAME ${package} OPTIONAL)
  endforeach()
  # The notices cite these, rather than quote them.
  foreach(name Apache-2.0 GPL-2 GPL-3 LGPL-3)
    install(FILES /usr/share/common-licenses/${name} DESTINATION ${destination} OPTIONAL)
  endforeach()
endfunction()
