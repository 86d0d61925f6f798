muster_library(muster_program COLD muster)
target_link_libraries(muster_program PUBLIC muster_reports PRIVATE Boost::program_options)
muster_precompile(muster_program)

add_executable(muster main.cpp)
target_link_libraries(muster PRIVATE muster_program)
