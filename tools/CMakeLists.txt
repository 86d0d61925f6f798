find_package(nlohmann_json REQUIRED)
# The header must be read with the options that the library was built with, which only this gives.
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)

# The application answers requests, and needs neither a command line nor a server.
muster_library(muster_app COLD app)
target_link_libraries(muster_app PUBLIC muster_reports)
muster_precompile(muster_app)

muster_library(muster_program COLD muster workbench)
target_link_libraries(muster_program PUBLIC muster_app
                      PRIVATE Boost::program_options nlohmann_json::nlohmann_json PkgConfig::HTTPLIB)
muster_precompile(muster_program)
file(GLOB page CONFIGURE_DEPENDS workbench/page/*)
muster_embed(muster_program page_files.cpp tools/workbench/routes.hpp workbench_files HtmlPart
             ${CMAKE_CURRENT_SOURCE_DIR}/workbench/page ${page})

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
