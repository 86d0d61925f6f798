#pragma once

#include "sim/battles/identity.hpp"
#include "sim/requests/request.hpp"

namespace muster {

/// What a request asks, apart from how sure the answer must be. The inputs count by what they come
/// to, so that a file may move and a default may be spelt out.
Identity identity_of(const Request& request, const Inputs& inputs);

} // namespace muster
