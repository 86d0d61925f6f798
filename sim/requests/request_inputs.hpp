#pragma once

#include "sim/requests/request.hpp"

// Reading the inputs that a request names, and refusing those that do not suit it.
namespace muster {

Inputs read_inputs(const StudyRequest& request, const std::shared_ptr<Documents>& documents);
/// The list to start from, if there is one, comes before the opponents.
Inputs read_inputs(const TuneRequest& request, const std::shared_ptr<Documents>& documents);
Inputs read_inputs(const ReportRequest& request, const std::shared_ptr<Documents>& documents);
Inputs read_inputs(const ReplayRequest& request, const std::shared_ptr<Documents>& documents);

/// The inputs without a scenario, since a catalogue need not have the terrain of the default one.
Inputs catalogue_inputs(const InputNames& names, const std::shared_ptr<Documents>& documents);

} // namespace muster
