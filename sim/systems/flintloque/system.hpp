#pragma once

#include "sim/interface/system.hpp"

namespace muster::flintloque {

const System& system();

} // namespace muster::flintloque
