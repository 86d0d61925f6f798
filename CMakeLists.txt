cmake_minimum_required(VERSION 3.22)
project(
  Muster
  VERSION 2.0.0
  DESCRIPTION "Monte Carlo balance simulator for tabletop wargames"
  LANGUAGES CXX)

option(MUSTER_TESTS "Build the tests" OFF)
option(MUSTER_MPI "Let --mpi spread a study over a cluster" OFF)
option(MUSTER_WERROR "Treat warnings as errors" OFF)
option(MUSTER_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
set(MUSTER_LIBCXX "" CACHE PATH "The folder of a libc++ to build with, in place of the usual library")

include(cmake/compiler.cmake)

include(cmake/embed.cmake)

find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)

add_subdirectory(core)
add_subdirectory(scenarios)
add_subdirectory(sim)
add_subdirectory(reports)
add_subdirectory(tools)

include(cmake/install.cmake)

if(MUSTER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
