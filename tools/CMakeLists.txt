muster_library(muster_program COLD muster)
target_link_libraries(muster_program PUBLIC muster_reports PRIVATE Boost::program_options)
muster_precompile(muster_program)

add_executable(muster main.cpp)
target_link_libraries(muster PRIVATE muster_program)

# For maintainers. CI builds it with the tests.
if(MUSTER_TESTS)
  add_executable(self_play self_play.cpp)
  target_link_libraries(self_play PRIVATE muster_sim)
endif()
