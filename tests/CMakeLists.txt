find_package(doctest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest rapidcheck)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                                            MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(test_main PUBLIC -O0)

# The rules' tests need nothing but core/.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${sources})
target_link_libraries(core_tests PRIVATE test_main muster_core)
target_precompile_headers(core_tests PRIVATE <algorithm> <cmath> <string> <variant> <vector>
                          <doctest/doctest.h>)
add_test(NAME core COMMAND core_tests)

# The other folders share one program, since linking is slow. CTest runs it once for each.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS scenarios/*.cpp sim/*.cpp reports/*.cpp tools/*.cpp
     support/*.cpp)
add_executable(program_tests ${sources})
target_link_libraries(program_tests PRIVATE test_main muster_program nlohmann_json::nlohmann_json)
target_compile_definitions(program_tests PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>")
add_dependencies(program_tests muster)
muster_precompile(program_tests <doctest/doctest.h> <nlohmann/json.hpp>)
foreach(folder scenarios sim reports tools)
  add_test(NAME ${folder} COMMAND program_tests --source-file=*/tests/${folder}/*)
endforeach()
