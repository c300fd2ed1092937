cmake_minimum_required(VERSION 3.21)
project(host CXX)

if(GENERATOR)
  include(Psxtask.cmake)
  psxtask_add_library(classes MANIFEST ../Cargo.toml COMMAND "${GENERATOR}")
else()
  add_subdirectory(../library library)
endif()

add_executable(host main.cpp)
target_link_libraries(host PRIVATE game)
