# Defines nimprove::csv. libcsv comes with no file for CMake or pkg-config.
if(TARGET nimprove::csv)
  return()
endif()
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
add_library(nimprove::csv UNKNOWN IMPORTED GLOBAL)
set_target_properties(nimprove::csv PROPERTIES IMPORTED_LOCATION ${CSV_LIBRARY}
                                               INTERFACE_INCLUDE_DIRECTORIES ${CSV_INCLUDE_DIR})
