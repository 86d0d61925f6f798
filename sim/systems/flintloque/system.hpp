#pragma once

#include "sim/system.hpp"

namespace muster::flintloque {

const System& system();

} // namespace muster::flintloque
