find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)
set(NIMPROVE_INTERPRETER ${Python_EXECUTABLE} PARENT_SCOPE)

pybind11_add_module(nimprove_python NO_EXTRAS core.cpp interruptible.cpp values.cpp)
target_link_libraries(nimprove_python PRIVATE nimprove::plot nimprove_settings)
target_compile_definitions(nimprove_python PRIVATE NIMPROVE_VERSION="${PROJECT_VERSION}")
target_link_options(nimprove_python PRIVATE LINKER:--exclude-libs,ALL) # So that no other module meets our symbols.
set_target_properties(nimprove_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY nimprove)

nimprove_unity(nimprove_python "(python)")

if(SKBUILD)
  install(TARGETS nimprove_python DESTINATION nimprove)
else()
  # With these links, the package can be imported from the build.
  file(GLOB sources CONFIGURE_DEPENDS nimprove/*.py nimprove/*.pyi nimprove/py.typed)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/nimprove)
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK ${source} ${CMAKE_CURRENT_BINARY_DIR}/nimprove/${name} SYMBOLIC)
  endforeach()
endif()
