find_package(nlohmann_json REQUIRED)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)

muster_library(muster_reports COLD .)
target_link_libraries(muster_reports PUBLIC muster_sim
                      PRIVATE nlohmann_json::nlohmann_json ${XLSXWRITER_LIBRARY} ${ZIP_LIBRARY})
target_compile_definitions(muster_reports PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
muster_precompile(muster_reports)

find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
target_include_directories(muster_reports SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
file(GLOB parts CONFIGURE_DEPENDS html/parts/*)
muster_embed(muster_reports parts.cpp reports/html/templates.hpp html_parts HtmlPart
             ${CMAKE_CURRENT_SOURCE_DIR}/html/parts ${parts})
