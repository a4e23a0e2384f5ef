# Each layer of the source is a target of its own, which lists its files and the layers that it may use.

# Settings for all our own code. Users of the libraries see only the headers in include/.
add_library(nimprove_settings INTERFACE)
target_include_directories(nimprove_settings INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(nimprove_settings INTERFACE fmt::fmt Threads::Threads)
# A switch that misses a convention must not compile. GCC 12 reports overlaps in std::string that cannot happen (its
# bug 105329).
target_compile_options(nimprove_settings INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Werror=switch
  -fno-semantic-interposition $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${NIMPROVE_WERROR}>:-Werror>)

# Parsing the standard headers costs more than most of our files do, so they are compiled once for all layers.
add_library(nimprove_headers OBJECT cmake/precompiled.cpp)
target_link_libraries(nimprove_headers PRIVATE nimprove_settings)
target_precompile_headers(nimprove_headers PRIVATE cmake/precompiled.hpp)
set_target_properties(nimprove_headers PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Under NIMPROVE_UNITY, compiles the files of each folder together. Clang's analyser looks into included sources only if
# the including file has "UnifiedSource" in its name.
function(nimprove_allow_unity target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    string(REGEX MATCH "([^/]+)/[^/]+$" unused ${source})
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP UnifiedSource_${CMAKE_MATCH_1})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${NIMPROVE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# nimprove_layer(NAME SOURCES file... [USES layer...] [LIBRARIES target...] [SEPARATELY])
#
# The layer's objects are nimprove_layer_NAME. SEPARATELY keeps its files from the precompiled headers and from a unity
# build. With the tests, the objects are also linked into a shared library that may leave no symbol undefined. So the
# linker refuses a call into a layer that this one does not use, directly or through another.
function(nimprove_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer SEPARATELY "" "SOURCES;USES;LIBRARIES")
  set(objects nimprove_layer_${name})
  add_library(${objects} OBJECT ${layer_SOURCES})
  target_link_libraries(${objects} PRIVATE nimprove_settings ${layer_LIBRARIES})
  set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(NOT layer_SEPARATELY)
    target_precompile_headers(${objects} REUSE_FROM nimprove_headers)
    nimprove_allow_unity(${objects})
  endif()

  set(allowed ${name})
  foreach(used IN LISTS layer_USES)
    get_target_property(further nimprove_layer_${used} NIMPROVE_ALLOWED) # This fails for a later layer, so no cycle forms.
    list(APPEND allowed ${further})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_property(TARGET ${objects} PROPERTY NIMPROVE_ALLOWED ${allowed})

  if(NIMPROVE_TESTS)
    add_library(nimprove_linked_${name} SHARED $<TARGET_OBJECTS:${objects}>)
    list(TRANSFORM layer_USES PREPEND nimprove_linked_)
    target_link_libraries(nimprove_linked_${name} PUBLIC ${layer_USES} PRIVATE nimprove_settings ${layer_LIBRARIES})
    target_link_options(nimprove_linked_${name} PRIVATE LINKER:--no-undefined)
    add_dependencies(nimprove_arrows nimprove_linked_${name})
  endif()
endfunction()

# A static library of some layers, as users link it. `ARGN` is what it passes on to them.
function(nimprove_library name layers)
  list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:nimprove_layer_\\0>")
  add_library(nimprove_${name} STATIC ${layers})
  add_library(nimprove::${name} ALIAS nimprove_${name})
  set_target_properties(nimprove_${name} PROPERTIES EXPORT_NAME ${name} ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(nimprove_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_compile_features(nimprove_${name} PUBLIC cxx_std_20)
  target_link_libraries(nimprove_${name} PRIVATE fmt::fmt Threads::Threads ${ARGN})
endfunction()

if(NIMPROVE_TESTS)
  add_custom_target(nimprove_arrows)
endif()
