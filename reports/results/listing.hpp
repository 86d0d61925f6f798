#pragma once

#include "reports/files/starter_project.hpp"
#include "reports/front_end.hpp"
#include "reports/page.hpp"

namespace muster::report {

/// What `list` can show. The first four are in the order of `FileKind`.
Names list_topics();

/// Nothing, if the request's topic is not one of those.
std::optional<Page> topic_page(const std::string& asked, const System* system,
                               const std::function<Inputs()>& read);

/// Says which files a new project has, and what to try with them.
Page starter_page(const std::string& folder, const StarterProject& project,
                  const FrontEnd& front_end);

} // namespace muster::report
