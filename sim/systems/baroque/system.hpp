#pragma once

#include "sim/interface/system.hpp"

namespace muster::baroque {

const System& system();

} // namespace muster::baroque
