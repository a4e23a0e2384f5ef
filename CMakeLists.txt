cmake_minimum_required(VERSION 3.22)
project(nimprove VERSION 0.2.0 DESCRIPTION "Proof assistant's companion for subtraction games" LANGUAGES CXX)

option(NIMPROVE_PROGRAM "Build and install the program, not only the libraries" ${PROJECT_IS_TOP_LEVEL})
option(NIMPROVE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(NIMPROVE_BENCHMARKS "Build the benchmarks" OFF)
option(NIMPROVE_FUZZERS "Build the fuzzers, with Clang" OFF)
option(NIMPROVE_UNITY "Compile the files of a folder together" ON)
option(NIMPROVE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# GCC 12 reports overlaps in std::string that cannot happen (its bug 105329).
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
                    $<$<BOOL:${NIMPROVE_WERROR}>:-Werror>)

find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(nlohmann_json REQUIRED)
include(packaging/nimprove-z3.cmake)
include(GNUInstallDirs)

# Our own code sees every header. Users of the libraries see only those in include/.
include_directories(${PROJECT_SOURCE_DIR})

# Parsing the standard headers costs more than most of our files do, so those of one folder are compiled together.
# Clang's analyser looks into included sources only if the including file has "UnifiedSource" in its name.
function(nimprove_compile_by_folder target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "/(request|number)\\.cpp$") # They include CLI11 and Boost.Multiprecision.
  foreach(source IN LISTS sources)
    string(REGEX MATCH "([^/]+)/[^/]+$" unused ${source})
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP UnifiedSource_${CMAKE_MATCH_1})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${NIMPROVE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# A library of all the sources in a folder.
function(nimprove_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|smt/session)\\.cpp$")
  add_library(nimprove_${name} STATIC ${sources})
  add_library(nimprove::${name} ALIAS nimprove_${name})
  set_property(TARGET nimprove_${name} PROPERTY EXPORT_NAME ${name})
  target_include_directories(nimprove_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_compile_features(nimprove_${name} PUBLIC cxx_std_20)
  target_link_libraries(nimprove_${name} PRIVATE fmt::fmt Threads::Threads ${ARGN})
  if(NOT name STREQUAL "solver") # Highway has each kernel include itself.
    nimprove_compile_by_folder(nimprove_${name})
  endif()
endfunction()

nimprove_library(solver hwy::hwy)
nimprove_library(verify SQLiteCpp $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                 PUBLIC nimprove::solver)

# The fixed parts of an exported Lean file are compiled in.
foreach(part vocabulary lemmas checker words)
  file(READ verify/lean/prelude/${part}.lean lean_${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS verify/lean/prelude/${part}.lean)
endforeach()
configure_file(verify/lean/prelude.cpp.in lean_prelude.cpp @ONLY)
target_sources(nimprove_verify PRIVATE ${PROJECT_BINARY_DIR}/lean_prelude.cpp)

# Z3's headers reach this one file, so that another Z3 costs one compilation and brings no other headers with it.
add_library(nimprove_z3 OBJECT verify/smt/session.cpp)
target_link_libraries(nimprove_z3 PRIVATE nimprove::solver fmt::fmt nimprove::z3)
target_sources(nimprove_verify PRIVATE $<TARGET_OBJECTS:nimprove_z3>)
target_link_libraries(nimprove_verify INTERFACE $<LINK_ONLY:nimprove::z3>)

if(NIMPROVE_PROGRAM)
  find_package(CLI11 REQUIRED)
  find_package(PNG REQUIRED)
  nimprove_library(cli CLI11::CLI11 PNG::PNG Boost::headers nlohmann_json::nlohmann_json PUBLIC nimprove::verify)
  set_property(SOURCE cli/request.cpp PROPERTY COMPILE_DEFINITIONS NIMPROVE_VERSION="${PROJECT_VERSION}")
  add_executable(nimprove cli/main.cpp)
  target_link_libraries(nimprove PRIVATE nimprove::cli)
  include(packaging/install.cmake)
endif()

if(NIMPROVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(NIMPROVE_BENCHMARKS)
  find_package(benchmark REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(nimprove_bench ${sources})
  target_link_libraries(nimprove_bench PRIVATE nimprove::verify benchmark::benchmark_main)
  target_compile_definitions(nimprove_bench PRIVATE NIMPROVE_PROOFS="${PROJECT_SOURCE_DIR}/proofs")
endif()

if(NIMPROVE_FUZZERS)
  foreach(name theorem game published)
    add_executable(fuzz_${name} fuzz/${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE nimprove::verify -fsanitize=fuzzer)
  endforeach()
endif()
