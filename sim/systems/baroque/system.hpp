#pragma once

#include "sim/system.hpp"

namespace muster::baroque {

const System& system();

} // namespace muster::baroque
