# The flags that every target shares, and the function that makes a folder a target.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile the files of each folder as one")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include_directories(${PROJECT_SOURCE_DIR})
if(MUSTER_TESTS OR MUSTER_WERROR)
  add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers)
else()
  # A user's build is quicker without warnings, and without checking each format string again.
  add_compile_definitions(FMT_CONSTEVAL=)
endif()
# GCC notes old changes to how vectors are passed. Ours are passed only within one build.
add_compile_options(-Wno-psabi)
# Without fused multiply-adds every compiler and processor rounds alike, so plays alike.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" AND NOT CMAKE_OSX_ARCHITECTURES)
  add_compile_options(-mpopcnt) # which has been in these processors since 2008
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC then spends less of its time collecting its own garbage, for up to 1 GB a file.
  add_compile_options(--param=ggc-min-heapsize=500000)
endif()
if(MUSTER_WERROR)
  add_compile_options(-Werror)
endif()
if(MUSTER_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -gline-tables-only)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
set(MUSTER_FMT fmt::fmt)
if(MUSTER_LIBCXX)
  # The system's C++ libraries were built for the usual one, so only their headers can be used.
  add_compile_options(-nostdinc++ "SHELL:-isystem ${MUSTER_LIBCXX}/include/c++/v1")
  add_link_options(-stdlib=libc++ -L${MUSTER_LIBCXX}/lib -Wl,-rpath,${MUSTER_LIBCXX}/lib)
  set(MUSTER_FMT fmt::fmt-header-only)
  add_compile_definitions(BOOST_NO_CXX98_FUNCTION_BASE) # Boost 1.74 does not see that it has gone
endif()

# The standard headers that nearly every file outside core/ reads. They are compiled once.
set(MUSTER_COMMON_HEADERS
    <algorithm> <array> <atomic> <chrono> <cmath> <condition_variable> <deque> <filesystem>
    <functional> <map> <memory> <mutex> <numeric> <optional> <set> <span> <string>
    <unordered_map> <variant> <vector> <fmt/core.h>)

# A new user's first command includes the build. So only code that plays battles (HOT) is optimised
# fully, and across files. Code that runs for each list or tally (WARM) is optimised lightly, and code
# that runs for each request (COLD) hardly at all.
function(muster_optimise target heat)
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
  endif()
  if(heat STREQUAL "COLD")
    target_compile_options(${target} PRIVATE -Og)
  elseif(heat STREQUAL "WARM")
    target_compile_options(${target} PRIVATE -O1)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # The branches for special rules make small functions look too large to inline. They are seldom
    # taken, so the limits are raised.
    set(flags -flto=auto --param=max-inline-insns-auto=160 --param=max-inline-insns-single=300
              --param=inline-unit-growth=200 --param=large-function-growth=300
              --param=large-stack-frame=4096)
    target_compile_options(${target} PRIVATE ${flags})
    target_link_options(${target} PUBLIC ${flags})
  endif()
endfunction()

# muster_library(name HOT|WARM|COLD folder...): every source file under the folders.
function(muster_library name heat)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  list(TRANSFORM patterns REPLACE "^\\./" "") # so that a path has one spelling
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} STATIC ${sources})
  muster_optimise(${name} ${heat})
  muster_group_by_folder(${name})
endfunction()

# Not for HOT targets. GCC keeps some -O1 settings in the header, and hot code that shares it loses
# its vzeroupper instructions and nearly half its speed on AMD processors.
function(muster_precompile target)
  if(NOT TARGET muster_headers)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/headers.cpp CONTENT "")
    add_library(muster_headers OBJECT ${PROJECT_BINARY_DIR}/headers.cpp)
    target_link_libraries(muster_headers PRIVATE ${MUSTER_FMT})
    target_precompile_headers(muster_headers PRIVATE ${MUSTER_COMMON_HEADERS})
    muster_optimise(muster_headers WARM)
  endif()
  target_precompile_headers(${target} REUSE_FROM muster_headers)
endfunction()

# Each folder's files are compiled as one, so that headers are read and templates are instantiated
# once. Small folders share a group. No two files of a group may define one name.
function(muster_group_by_folder)
  foreach(target IN LISTS ARGN)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^/") # those that a glob found
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(REGEX REPLACE "^scenarios/reader/(document|formats|sheets|loader)$" "reader" folder ${folder})
      string(REGEX REPLACE "^scenarios/reader/schema.*" "schema" folder ${folder})
      string(REGEX REPLACE "^sim/(platform|inputs|systems|systems/common)$" "sim" folder ${folder})
      string(REGEX REPLACE "^sim/(battles|lists|lists/pricing|training)$" "lists" folder ${folder})
      string(REGEX REPLACE "^sim/studies/fixes$" "sim/studies" folder ${folder})
      string(REGEX REPLACE "^reports$" "reports/results" folder ${folder})
      string(REGEX REPLACE "^reports/(files|html|print)$" "reports/formats" folder ${folder})
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endforeach()
endfunction()
