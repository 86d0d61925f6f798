#pragma once

#include "reports/front_end.hpp"

namespace muster::app {

/// Words a request as the command that makes it, and an option as its flag.
class CommandLine final : public report::FrontEnd {
public:
    std::string option(const std::string& name) const override { return "--" + name; }
    std::string command(const report::Suggestion& request) const override;
    std::string page_command(const report::Suggestion& request) const override;
    Record request_data(const report::Suggestion& request) const override;
};

} // namespace muster::app
