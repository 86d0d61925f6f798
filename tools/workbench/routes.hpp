#pragma once

#include "reports/html/templates.hpp"
#include "tools/workbench/http_server.hpp"

namespace muster {

/// The files of `tools/workbench/page`, built into the program.
std::span<const HtmlPart> workbench_files();

} // namespace muster

namespace muster::workbench {

/// Answers the page's requests, and programs'. `threads` are those that a study may play on.
HttpServer::Handler routes_for(const std::string& folder, const std::string& token, int threads);

} // namespace muster::workbench
