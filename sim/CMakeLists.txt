find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)

muster_library(muster_sim COLD .)
target_link_libraries(muster_sim PUBLIC muster_scenarios PRIVATE TBB::tbb)
muster_precompile(muster_sim)

set(moved "")
# Moves the files that match the patterns, and have not moved yet, to a part of the library that has another heat.
function(muster_sim_part name heat)
  file(GLOB own CONFIGURE_DEPENDS ${ARGN})
  get_target_property(rest muster_sim SOURCES)
  list(REMOVE_ITEM own ${moved})
  set(moved ${moved} ${own} PARENT_SCOPE)
  list(REMOVE_ITEM rest ${own})
  set_target_properties(muster_sim PROPERTIES SOURCES "${rest}")
  add_library(${name} OBJECT ${own})
  muster_optimise(${name} ${heat})
  muster_group_by_folder(${name})
  target_link_libraries(${name} PUBLIC muster_scenarios)
  target_link_libraries(muster_sim PRIVATE ${name})
endfunction()

# Commanders, matches and tallies run for every battle, and pricing weighs millions of lists.
muster_sim_part(
  muster_play HOT systems/*/commanders/*.cpp systems/*/match.cpp systems/common/adapted_weights.cpp
  systems/training.cpp training/learners.cpp battles/tally.cpp statistics/paired_regression.cpp
  lists/strength_model.cpp lists/list_draw.cpp lists/pricing/list_pool.cpp)
muster_sim_part(muster_fits WARM battles/*.cpp statistics/*.cpp lists/*.cpp lists/*/*.cpp training/*.cpp)
target_link_libraries(muster_fits PRIVATE Boost::headers Eigen3::Eigen)
muster_precompile(muster_fits)

# Checkpoints and ranks tell builds apart by a digest, for which the script chooses among these.
file(GLOB_RECURSE candidates CONFIGURE_DEPENDS ../core/*.?pp ../scenarios/*.?pp ../scenarios/*.toml
     *.?pp)
add_custom_command(
  OUTPUT source_digest.cpp
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DROOT=${PROJECT_SOURCE_DIR} -P
          ${PROJECT_SOURCE_DIR}/cmake/digest.cmake
  DEPENDS ${candidates} ${PROJECT_SOURCE_DIR}/cmake/digest.cmake
  VERBATIM)
target_sources(muster_sim PRIVATE source_digest.cpp)
