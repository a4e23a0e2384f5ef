cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(NIMPROVE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(nimprove GIT_REPOSITORY ${NIMPROVE_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(nimprove)
else()
  find_package(nimprove 0.2 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE nimprove::solver nimprove::verify)

add_executable(figures figures.cpp)
target_link_libraries(figures PRIVATE nimprove::plot)
