# Defines nimprove::csv, nimprove::gmp and nimprove::gmpxx. These libraries come with no file for CMake.
function(nimprove_import name header)
  if(TARGET nimprove::${name})
    return()
  endif()
  find_path(NIMPROVE_${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(NIMPROVE_${name}_LIBRARY ${name} REQUIRED)
  add_library(nimprove::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(nimprove::${name} PROPERTIES IMPORTED_LOCATION ${NIMPROVE_${name}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${NIMPROVE_${name}_INCLUDE_DIR} INTERFACE_LINK_LIBRARIES "${ARGN}")
endfunction()

nimprove_import(csv csv.h)
nimprove_import(gmp gmp.h)
nimprove_import(gmpxx gmpxx.h nimprove::gmp)
