muster_library(muster_program COLD muster)
target_link_libraries(muster_program PUBLIC muster_reports PRIVATE Boost::program_options)
muster_precompile(muster_program)

add_executable(muster main.cpp)
target_link_libraries(muster PRIVATE muster_program)
muster_optimise(muster COLD)
muster_precompile(muster)

if(MUSTER_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  target_sources(muster PRIVATE mpi_network.cpp)
  target_compile_definitions(muster PRIVATE MUSTER_MPI)
  target_link_libraries(muster PRIVATE MPI::MPI_CXX)
endif()

# For maintainers. CI builds it with the tests.
if(MUSTER_TESTS)
  add_executable(self_play self_play.cpp)
  target_link_libraries(self_play PRIVATE muster_sim)
endif()
