find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)

muster_library(muster_sim COLD .)

# Commanders, matches and tallies run for every battle, and `balance` searches millions of lists, so
# those are built apart, and for speed.
file(GLOB hot CONFIGURE_DEPENDS systems/*/commanders/*.cpp systems/*/match.cpp
     systems/common/adapted_weights.cpp
     systems/training.cpp training/learners.cpp battles/tally.cpp lists/pricing/draft_search.cpp
     lists/pricing/strength_model.cpp lists/pricing/price_solver.cpp lists/pricing/imbalance.cpp
     lists/pricing/move_costs.cpp)
get_target_property(cold muster_sim SOURCES)
list(REMOVE_ITEM cold ${hot})
set_target_properties(muster_sim PROPERTIES SOURCES "${cold}")
add_library(muster_play OBJECT ${hot})
muster_optimise(muster_play HOT)
target_link_libraries(muster_play PUBLIC muster_scenarios)

target_link_libraries(muster_sim PUBLIC muster_scenarios
                                 PRIVATE muster_play Boost::headers Eigen3::Eigen TBB::tbb)
muster_precompile(muster_sim)
muster_group_by_folder(muster_sim muster_play)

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
