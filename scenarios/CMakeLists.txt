find_package(tomlplusplus REQUIRED)
find_package(Iconv REQUIRED)
find_package(pugixml REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

muster_library(muster_scenarios COLD reader)
target_link_libraries(
  muster_scenarios
  PUBLIC muster_core ${MUSTER_FMT}
  PRIVATE $<$<NOT:$<BOOL:${MUSTER_LIBCXX}>>:tomlplusplus::tomlplusplus>
          Iconv::Iconv pugixml::pugixml ${ZIP_LIBRARY} ${CSV_LIBRARY}
          ${UTF8PROC_LIBRARY})
muster_precompile(muster_scenarios)

file(GLOB shipped CONFIGURE_DEPENDS */*/*.toml */*/*.csv)
muster_embed(muster_scenarios shipped.cpp scenarios/reader/loader/shipped.hpp shipped_files ShippedFile
             ${CMAKE_CURRENT_SOURCE_DIR} ${shipped})
