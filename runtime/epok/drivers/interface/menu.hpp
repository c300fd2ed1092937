// Draws menu components.
#pragma once

#include "epok/interface/menu.hpp"

namespace epok {

Drawable::Painter paint_menu;

/// The room that the menu needs.
Pixels measure_menu(const MenuComponent& menu);

} // namespace epok
