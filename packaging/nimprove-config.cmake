# The libraries are static, so whoever links them needs what they were linked with.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(SQLite3)
find_dependency(SQLiteCpp)
find_package(PNG QUIET) # Only nimprove::plot needs it.
include(${CMAKE_CURRENT_LIST_DIR}/nimprove-libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/nimprove-z3.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/nimprove-targets.cmake)
