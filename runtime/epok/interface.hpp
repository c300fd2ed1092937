// Menus, panels, bars, their layout, fades and translations.
#pragma once

#include "epok/interface/bar.hpp"
#include "epok/interface/fade.hpp"
#include "epok/interface/layout.hpp"
#include "epok/interface/menu.hpp"
#include "epok/interface/panel.hpp"
#include "epok/services/translation.hpp"
