#pragma once

#include "sim/requests/request.hpp"

namespace muster {

/// The likely slips in a request: in its inputs, its variants and the troops that it names. So it
/// reads every file that the request needs, and throws `InputError` if one is bad.
Names warnings_of(const Request& request, const Inputs& inputs);

} // namespace muster
