#include "epok/interface/menu.hpp"

#include "epok/audio/audio_component.hpp"
#include "epok/core/reload.hpp"
#include "epok/core/world.hpp"
#include "epok/drivers/interface/menu.hpp"

namespace epok {

namespace {

/// A held direction repeats after this many ticks, and then at this interval.
constexpr uint32_t repeat_delay = 24, repeat_interval = 6;

int32_t clamp(int32_t value, int32_t low, int32_t high) {
    return value > high ? high : value < low ? low : value;
}

/// From -1 to 1 on each axis, by the D-pad or the left stick.
Pixels held_direction(uint32_t port) {
    const auto sign = [](Fixed tilt) { return int32_t(tilt > 0.5) - int32_t(tilt < -0.5); };
    const int32_t y = sign(input::axis(Axis::LeftY, Button::Up, Button::Down, port));
    return {y ? 0 : sign(input::axis(Axis::LeftX, Button::Left, Button::Right, port)), y};
}

/// The place that is one step from the cursor's. Rows and columns wrap round.
int32_t neighbour(const MenuComponent::Grid& grid, Pixels step) {
    const int32_t row = (grid.cursor / grid.columns + step.y + grid.rows) % grid.rows;
    const int32_t length = clamp(grid.count - row * grid.columns, 1, grid.columns);
    const int32_t column = clamp(grid.cursor % grid.columns, 0, length - 1);
    return row * grid.columns + (column + step.x + length) % length;
}

} // namespace

constinit decltype(MenuComponent::menus_) MenuComponent::menus_;
constinit System MenuComponent::system_ = {
    .name = "menus",
    .stage = Stage::Input,
    .tick = tick_menus,
    .ticks_when_paused = true,
};

EPOK_KEPT(menus) = reload::objects<MenuComponent>();

void MenuComponent::on_register() {
    reload::keep(epok_kept_menus);
    system_.enable();
    menus_.append(*this);
    canvas::add(drawable_, *this, layer, EPOK_DRIVER(paint_menu));
}

void MenuComponent::on_unregister() {
    menus_.remove(*this);
    canvas::remove(drawable_);
}

MenuComponent::Grid MenuComponent::grid() const {
    Grid grid = {};
    for (uint32_t index = 0; index < capacity; ++index) {
        if (!items[index]) continue;
        if (int32_t(index) < focus) grid.cursor = grid.count;
        grid.indices[grid.count++] = uint8_t(index);
    }
    grid.columns = clamp(columns, 1, grid.count ? grid.count : 1);
    grid.rows = (grid.count + grid.columns - 1) / grid.columns;
    grid.shown_rows = rows > 0 && rows < grid.rows ? rows : grid.rows;
    const int32_t row = grid.cursor / grid.columns;
    const int32_t in_view = clamp(state_.first_row, row - grid.shown_rows + 1, row);
    grid.first_row = clamp(in_view, 0, grid.rows - grid.shown_rows);
    return grid;
}

waits::Wait<int32_t> MenuComponent::choose() {
    if (grid().count == 0) {
        finish(0);
        return 0;
    }
    uint32_t deepest = 0;
    for (const MenuComponent& menu : menus_)
        if (menu.is_open && menu.state_.depth > deepest) deepest = menu.state_.depth;
    state_.depth = deepest + 1;
    state_.opened_in_pause = world::state.pause_wanted;
    ignore_held_direction();
    is_open = true;
    choice = 0;
    return waits::until(signal());
}

void MenuComponent::finish(int32_t result) {
    is_open = false;
    choice = result;
    waits::notify(signal(), result);
}

void MenuComponent::tick_menus(Fixed) {
    MenuComponent* tops[Pads::port_count] = {};
    for (MenuComponent& menu : menus_) {
        if (!menu.is_open || !menu.is_enabled() || menu.port >= Pads::port_count) continue;
        if (world::state.paused && !menu.state_.opened_in_pause && !menu.ticks_when_paused())
            continue;
        MenuComponent*& top = tops[menu.port];
        if (!top || menu.state_.depth > top->state_.depth) top = &menu;
    }
    for (MenuComponent& menu : menus_)
        if (menu.is_open && menu.port < Pads::port_count && &menu != tops[menu.port])
            menu.ignore_held_direction();
    for (MenuComponent* top : tops)
        if (top) top->read_pad();
}

/// A direction that is held from before the menu had the pad must not move the cursor at once.
void MenuComponent::ignore_held_direction() {
    state_.held = held_direction(port);
    state_.held_ticks = 0;
}

void MenuComponent::read_pad() {
    const Grid before = grid();
    if (before.count == 0) return finish(0);
    const int32_t cursor = neighbour(before, step());
    if (cursor != before.cursor && move_sound) audio::play(move_sound);
    focus = before.indices[cursor] + 1;
    state_.first_row = grid().first_row;

    if (take_press(Button::Cross) && !disabled[focus - 1]) {
        if (choose_sound) audio::play(choose_sound);
        finish(focus);
    } else if (can_cancel && (take_press(Button::Circle) || take_press(Button::Triangle) ||
                              take_press(Button::Start))) {
        finish(0);
    }
}

/// The way in which the cursor is to move on this tick, if any.
Pixels MenuComponent::step() {
    const Pixels held = held_direction(port);
    const bool is_new = held.x != state_.held.x || held.y != state_.held.y;
    state_.held = held;
    const uint32_t ticks = state_.held_ticks = is_new ? 0 : state_.held_ticks + 1;
    const bool repeats = ticks >= repeat_delay && (ticks - repeat_delay) % repeat_interval == 0;
    return is_new || repeats ? held : Pixels{0, 0};
}

/// Uses the press up, so that the scripts of this tick do not also jump or pause on it.
bool MenuComponent::take_press(Button button) const {
    if (!input::pressed(button, port)) return false;
    input::previous.ports[port].buttons |= 1 << uint32_t(button);
    return true;
}

} // namespace epok
