find_package(nlohmann_json REQUIRED)

muster_library(muster_reports COLD .)
target_link_libraries(muster_reports PUBLIC muster_sim PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(muster_reports PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
muster_precompile(muster_reports)
