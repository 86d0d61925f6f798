# The application without its front ends. A build with libc++ can link only this.
add_executable(portable EXCLUDE_FROM_ALL portable/main.cpp)
target_link_libraries(portable PRIVATE muster_app)
if(MUSTER_LIBCXX)
  return()
endif()

find_package(doctest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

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
target_link_libraries(program_tests PRIVATE test_main muster_program nlohmann_json::nlohmann_json
                                            ${ZIP_LIBRARY})
target_compile_definitions(program_tests PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>")
add_dependencies(program_tests muster)
target_precompile_headers(program_tests PRIVATE ${MUSTER_COMMON_HEADERS} <doctest/doctest.h>
                          <nlohmann/json.hpp>)
muster_group_by_folder(core_tests program_tests)
# The longest fits would take many minutes under the sanitizers.
set(left_out "")
if(MUSTER_SANITIZE)
  set(left_out --test-suite-exclude=long)
endif()
foreach(folder scenarios sim reports tools)
  add_test(NAME ${folder} COMMAND program_tests --source-file=*/tests/${folder}/* ${left_out})
endforeach()
# These take half as long under the sanitizers without the watch on frames that have returned.
set_tests_properties(sim reports tools PROPERTIES ENVIRONMENT
                     ASAN_OPTIONS=detect_stack_use_after_return=0:quarantine_size_mb=16)

add_test(NAME digest COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/digest.sh ${PROJECT_SOURCE_DIR})

# All the headers in one file, which does not compile if two of them define the same name.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ../core/*.hpp
     ../scenarios/*.hpp ../sim/*.hpp ../reports/*.hpp ../tools/*.hpp)
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"")
list(JOIN headers "\n" includes)
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}\n")
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_link_libraries(all_headers PRIVATE fmt::fmt Eigen3::Eigen)

if(MUSTER_MPI)
  target_sources(program_tests PRIVATE mpi/ranks_test.cpp)
  add_test(NAME mpi COMMAND program_tests --source-file=*/tests/mpi/*)
endif()

if(MUSTER_SANITIZE)
  target_compile_definitions(program_tests PRIVATE MUSTER_SANITIZE)
else()
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_BINARY_DIR})
endif()

# Other builds compile the fuzz target too, so that lint and the warnings cover it.
add_library(fuzz_target OBJECT fuzz/readers.cpp)
target_link_libraries(fuzz_target PUBLIC muster_sim ${ZIP_LIBRARY})
if(MUSTER_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  target_compile_options(muster_scenarios PRIVATE -fsanitize=fuzzer-no-link)
  # Clang refuses a precompiled header that was built without that flag.
  set_target_properties(muster_scenarios PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  add_executable(fuzz_readers)
  target_link_libraries(fuzz_readers PRIVATE fuzz_target -fsanitize=fuzzer)
  # libFuzzer adds to the first folder, and only reads the others.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/corpus)
  file(GLOB seeds ${PROJECT_SOURCE_DIR}/scenarios/*/catalogues)
  list(TRANSFORM seeds REPLACE "/catalogues$" "")
  add_test(NAME fuzz
           COMMAND fuzz_readers -seed=1 -max_total_time=10 -timeout=20 -max_len=16384
                   -artifact_prefix=${PROJECT_BINARY_DIR}/ ${PROJECT_BINARY_DIR}/corpus
                   ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/sheets
                   ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/cases ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/workbooks
                   ${PROJECT_SOURCE_DIR}/examples ${seeds}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples)
endif()
