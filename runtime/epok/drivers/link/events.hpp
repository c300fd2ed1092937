// How the link's events change the game. A linked run and its replay both go through here.
#pragma once

#include "epok/link/event.hpp"
#include "epok/store/values.hpp"

namespace epok::link {

/// Carries an event out, and has it recorded. Call it only between ticks.
void apply(Event event, const store::Values& values);

} // namespace epok::link
