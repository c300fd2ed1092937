// The life of a link: finding the other console, agreeing on a start, lockstep, and the end.
//
// Two consoles that have been through different menus differ in more than a script can set: in
// handles, in the order of pools, in the variables of the game's own C++. So once they have agreed
// on a scene, a seed and a store, both restart the program and keep nothing else.
//
// Only the host's memory card is used. How a save or a load ended is sent with the pads.
#pragma once

#include "epok/drivers/link/hooks.hpp"
#include "epok/link/checksum.hpp"
