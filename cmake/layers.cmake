# Each layer of the source is a target of its own, which names its folders and the layers that it may use.

# Settings for all our own code. Users of the libraries see only the headers in include/.
add_library(nimprove_settings INTERFACE)
target_include_directories(nimprove_settings INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(nimprove_settings INTERFACE fmt::fmt Threads::Threads Boost::headers)
# A switch that misses a convention must not compile. GCC 12 reports overlaps in std::string that cannot happen (its
# bug 105329).
target_compile_options(nimprove_settings INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Werror=switch
  -fno-semantic-interposition $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${NIMPROVE_WERROR}>:-Werror>)
# GCC collects its garbage at 128 MB by default, which costs a large unit a tenth of its time.
target_compile_options(nimprove_settings INTERFACE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=655360>)
# Each instruction set costs a copy of every kernel. A processor with SSSE3 but not SSE4 takes the scalar ones.
target_compile_definitions(nimprove_settings INTERFACE HWY_DISABLED_TARGETS=HWY_SSSE3)

# Parsing the standard headers costs more than most of our files do, so they are compiled once for all layers.
add_library(nimprove_headers OBJECT cmake/precompiled.cpp)
target_link_libraries(nimprove_headers PRIVATE nimprove_settings)
target_precompile_headers(nimprove_headers PRIVATE cmake/precompiled.hpp)
set_target_properties(nimprove_headers PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Compiles the sources together, which more than halves the time of a build: most of it goes into headers and templates.
# Sources for which the first group of `pattern` is the same make one unit, and two of those may not share a private name.
# Clang's analyser looks into included sources only if the including file has "UnifiedSource" in its name.
function(nimprove_unity target pattern)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    string(REGEX MATCH "${pattern}" unused ${source})
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP UnifiedSource_${CMAKE_MATCH_1})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# nimprove_layer(NAME [COLD | HOT] FOLDERS folder... [USES layer...] [LIBRARIES target...] [APART file...] [SPLIT_OFF folder])
#
# The layer has all sources in its folders, without their subfolders, and its objects are nimprove_layer_NAME. They
# are one unit, except those below a folder that is SPLIT_OFF, which keeps a rebuild short, and the files APART, which get
# neither the precompiled headers nor the unity build. With the tests, the objects are also linked into a
# shared library that may leave no symbol undefined. So the linker refuses a call into a layer that this one does not
# use, directly or through another. A COLD layer has no loop in which the program spends its time, and is optimised less.
# In a HOT layer GCC may inline as much as it would without the unity build.
function(nimprove_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "COLD;HOT" "SPLIT_OFF" "FOLDERS;USES;LIBRARIES;APART")
  set(objects nimprove_layer_${name})
  foreach(folder IN LISTS layer_FOLDERS)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    string(REGEX REPLACE "/$" "" folder "${folder}")
    file(GLOB own CONFIGURE_DEPENDS "${folder}/*.cpp")
    list(APPEND sources ${own})
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    list(APPEND folders ${folder})
  endforeach()
  add_library(${objects} OBJECT ${sources})
  target_link_libraries(${objects} PRIVATE nimprove_settings ${layer_LIBRARIES})
  set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_precompile_headers(${objects} REUSE_FROM nimprove_headers)
  nimprove_unity(${objects} "/(${layer_SPLIT_OFF})/([^/]+/)?[^/]+$")
  if(layer_COLD)
    target_compile_options(${objects} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:None>:-O0>
                                              $<$<CXX_COMPILER_ID:GNU>:-fno-inline-functions-called-once>)
  elseif(layer_HOT AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
    target_compile_options(${objects} PRIVATE --param=inline-unit-growth=150)
    set_target_properties(${objects} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON) # They would put back GCC's own limit.
  endif()
  foreach(property SKIP_PRECOMPILE_HEADERS SKIP_UNITY_BUILD_INCLUSION)
    set_property(SOURCE ${layer_APART} PROPERTY ${property} ON)
  endforeach()

  set(allowed ${folders})
  foreach(used IN LISTS layer_USES)
    get_target_property(further nimprove_layer_${used} NIMPROVE_ALLOWED) # This fails for a later layer, so no cycle forms.
    list(APPEND allowed ${further})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_property(TARGET ${objects} PROPERTY NIMPROVE_ALLOWED ${allowed})
  list(JOIN folders "," folders)
  list(JOIN allowed "," allowed)
  set_property(GLOBAL APPEND PROPERTY NIMPROVE_ARROWS "${folders}:${allowed}")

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
