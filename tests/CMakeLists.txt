find_package(Boost 1.74 REQUIRED COMPONENTS unit_test_framework)

# One program holds all suites, since each further one costs a link and a copy of the support code.
file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
add_executable(nimprove_tests ${sources})
target_link_libraries(nimprove_tests PRIVATE nimprove::verify nimprove_settings Boost::unit_test_framework hwy::hwy
                                             nlohmann_json::nlohmann_json)
target_compile_definitions(nimprove_tests PRIVATE BOOST_TEST_DYN_LINK)
# The tests spend their time in the library, and compile several times faster unoptimised.
target_compile_options(nimprove_tests PRIVATE -O0)
target_precompile_headers(nimprove_tests PRIVATE ../cmake/precompiled.hpp <boost/test/unit_test.hpp>)
set_source_files_properties(support/main.cpp support/process.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE support/process.cpp PROPERTY COMPILE_DEFINITIONS NIMPROVE_PROGRAM="$<TARGET_FILE:nimprove>"
             NIMPROVE_ROOT="${PROJECT_SOURCE_DIR}")
nimprove_unity(nimprove_tests "([^/]+)/[^/]+$")
configure_file(.clang-tidy .clang-tidy COPYONLY) # clang-tidy seeks it above the files that join a folder's sources.

add_library(nimprove_no_locks MODULE systems/no_locks.cpp)
target_link_libraries(nimprove_no_locks PRIVATE nimprove_settings ${CMAKE_DL_LIBS})
add_dependencies(nimprove_tests nimprove nimprove_no_locks nimprove_arrows)

# tests/FOLDER/NAME_test.cpp holds the suite FOLDER_NAME.
foreach(source IN LISTS sources)
  if(source MATCHES "([^/]+)/([^/]+)_test\\.cpp$")
    add_test(NAME ${CMAKE_MATCH_1}_${CMAKE_MATCH_2} COMMAND nimprove_tests --run_test=${CMAKE_MATCH_1}_${CMAKE_MATCH_2})
  endif()
endforeach()

add_test(NAME proofs COMMAND nimprove regress ${PROJECT_SOURCE_DIR}/proofs)
add_test(NAME slurm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/slurm.sh $<TARGET_FILE:nimprove>)
add_test(NAME editor_neovim COMMAND nvim --headless -n -i NONE -u editors/neovim.lua -c "luafile tests/editor/neovim.lua"
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(editor_neovim PROPERTIES TIMEOUT 600 ENVIRONMENT
                     "PATH=${PROJECT_BINARY_DIR}:$ENV{PATH};XDG_CACHE_HOME=${PROJECT_BINARY_DIR};XDG_STATE_HOME=${PROJECT_BINARY_DIR}")
foreach(way installed deb fetched)
  add_test(NAME packaging_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/check.sh ${way} ${PROJECT_BINARY_DIR})
endforeach()

if(NIMPROVE_PYTHON)
  add_dependencies(nimprove_tests nimprove_python)
  add_test(NAME python COMMAND ${NIMPROVE_INTERPRETER} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python PROPERTIES LABELS system
                       ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;NIMPROVE=$<TARGET_FILE:nimprove>")
endif()

# The linker sees calls. This sees the headers that a layer includes.
get_property(arrows GLOBAL PROPERTY NIMPROVE_ARROWS)
add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/systems/layers.sh ${arrows} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# No sanitizer runs a "system" test: those test the build and its surroundings, cap the address space or preload a
# library. `./dev test` leaves out the "slow" ones.
set_tests_properties(slurm packaging_installed packaging_deb cli_limits systems_cluster layers
                     PROPERTIES SKIP_RETURN_CODE 77 LABELS system)
set_tests_properties(lean_kernel lean_meaning packaging_fetched PROPERTIES LABELS "system;slow")
set_tests_properties(cli_export lean_kernel lean_meaning PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: ")
# The longest start first.
set_tests_properties(lean_kernel packaging_fetched discover_families proofs decide_mutation decide_random decide_prover
                     PROPERTIES COST 100)

# Built here too, so that the warnings and the linter see them.
add_library(nimprove_examples OBJECT packaging/consumer/main.cpp packaging/consumer/figures.cpp ../fuzz/game.cpp
            ../fuzz/published.cpp ../fuzz/theorem.cpp)
target_link_libraries(nimprove_examples PRIVATE nimprove::plot nimprove_settings)
target_compile_options(nimprove_examples PRIVATE -O0)
