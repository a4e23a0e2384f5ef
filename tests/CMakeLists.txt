find_package(Boost 1.74 REQUIRED COMPONENTS unit_test_framework)

# One program holds all suites, since each further one costs a link and a copy of the support code.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
add_executable(nimprove_tests ${sources})
target_link_libraries(nimprove_tests PRIVATE nimprove::verify Boost::unit_test_framework fmt::fmt hwy::hwy
                                             nlohmann_json::nlohmann_json)
target_compile_definitions(nimprove_tests PRIVATE BOOST_TEST_DYN_LINK)
# The tests spend their time in the library, and compile several times faster unoptimised.
target_compile_options(nimprove_tests PRIVATE -O0)
set_property(SOURCE support/process.cpp PROPERTY COMPILE_DEFINITIONS NIMPROVE_PROGRAM="$<TARGET_FILE:nimprove>"
             NIMPROVE_ROOT="${PROJECT_SOURCE_DIR}")
nimprove_compile_by_folder(nimprove_tests)
configure_file(.clang-tidy .clang-tidy COPYONLY) # clang-tidy seeks it above the files that join a folder's sources.
add_library(nimprove_no_locks MODULE systems/no_locks.cpp)
target_link_libraries(nimprove_no_locks PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(nimprove_tests nimprove nimprove_no_locks)

# tests/FOLDER/NAME_test.cpp holds the suite FOLDER_NAME.
foreach(source IN LISTS sources)
  if(source MATCHES "([^/]+)/([^/]+)_test\\.cpp$")
    add_test(NAME ${CMAKE_MATCH_1}_${CMAKE_MATCH_2} COMMAND nimprove_tests --run_test=${CMAKE_MATCH_1}_${CMAKE_MATCH_2})
  endif()
endforeach()

set_tests_properties(lean_kernel PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: " LABELS system)

add_test(NAME proofs COMMAND nimprove regress ${PROJECT_SOURCE_DIR}/proofs)

add_test(NAME slurm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/slurm.sh $<TARGET_FILE:nimprove>)
foreach(way installed deb fetched)
  add_test(NAME packaging_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/check.sh ${way} ${PROJECT_BINARY_DIR})
endforeach()
# These test the build and its surroundings, and cli_limits caps the address space, so no sanitizer runs them.
set_tests_properties(slurm packaging_installed packaging_deb packaging_fetched cli_limits systems_cluster
                     PROPERTIES SKIP_RETURN_CODE 77 LABELS system)

# Built here too, so that the warnings and the linter see them.
add_library(nimprove_examples OBJECT packaging/consumer/main.cpp ../fuzz/game.cpp ../fuzz/published.cpp ../fuzz/theorem.cpp)
target_link_libraries(nimprove_examples PRIVATE nimprove::verify)
target_compile_options(nimprove_examples PRIVATE -O0)
