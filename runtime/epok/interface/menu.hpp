// Lists to choose from with the pad.
#pragma once

#include "epok/core/input.hpp"
#include "epok/core/wait.hpp"
#include "epok/graphics2d/text.hpp"

namespace epok {

/// A list or a grid of texts, shown while it is open. The D-pad moves its focus, and Cross chooses.
class EPOK_CLASS(Owners = UI) MenuComponent : public ActorComponent {
public:
    static constexpr uint32_t capacity = 16;

    /// What there is to choose. An empty item is left out, and the others keep their numbers.
    EPOK_PROPERTY(EditAnywhere) Array<TextRef, capacity> items;
    /// The items that are greyed and cannot be chosen.
    EPOK_PROPERTY(EditAnywhere) Array<bool, capacity> disabled = {};
    /// The number of the item that has the cursor, from 1.
    EPOK_PROPERTY(EditAnywhere) int32_t focus = 1;
    /// Whether Circle, Triangle and Start close it with no choice.
    EPOK_PROPERTY(EditAnywhere) bool can_cancel = false;
    /// The items in a row.
    EPOK_PROPERTY(EditAnywhere) int32_t columns = 1;
    /// The most rows that are shown at once; the others scroll into view. Zero is all of them.
    EPOK_PROPERTY(EditAnywhere) int32_t rows = 0;
    /// The pad that works it: 0 or 1.
    EPOK_PROPERTY(EditAnywhere) uint32_t port = 0;
    /// As for a text component.
    EPOK_PROPERTY(EditAnywhere) FontRef font = "default";
    /// Magnifies the font, from 1 to 16 times.
    EPOK_PROPERTY(EditAnywhere) int32_t scale = 1;
    /// Where each item lies across its column.
    EPOK_PROPERTY(EditAnywhere) TextAlignment alignment = TextAlignment::Left;
    /// The colour of the items.
    EPOK_PROPERTY(EditAnywhere) Vector3 color = {1, 1, 1};
    /// The colour of the cursor and its item.
    EPOK_PROPERTY(EditAnywhere) Vector3 focus_color = {1, 0.88, 0.35};
    /// Played when the cursor moves.
    EPOK_PROPERTY(EditAnywhere) AudioClipRef move_sound;
    /// Played when an item is chosen.
    EPOK_PROPERTY(EditAnywhere) AudioClipRef choose_sound;
    /// Higher layers are in front. Within a layer, later actors are.
    EPOK_PROPERTY(EditAnywhere) int32_t layer = 0;
    /// Whether it is shown and waits for a choice.
    EPOK_PROPERTY(VisibleAnywhere) bool is_open = false;
    /// What `choose` last gave, or 0 while it is open.
    EPOK_PROPERTY(VisibleAnywhere) int32_t choice = 0;

    /// Opens the menu, and waits for the number of the chosen item. That is 0 if the menu was
    /// cancelled or closed, or has no items.
    EPOK_FUNCTION(BlueprintCallable, Since = 2) waits::Wait<int32_t> choose();
    /// Closes the menu with no choice.
    EPOK_FUNCTION(BlueprintCallable, Since = 2) void close() { finish(0); }

    /// The items that are not empty, in their places.
    struct Grid {
        /// The index in `items` of each.
        uint8_t indices[capacity];
        int32_t count, columns, rows;
        /// The place of the focus.
        int32_t cursor;
        /// The rows that are in view.
        int32_t first_row, shown_rows;
    };
    Grid grid() const;

    void on_register() override;
    void on_unregister() override;
    void restore_from(const MenuComponent& before) { state_ = before.state_; }

private:
    static void tick_menus(Fixed delta_seconds);
    void ignore_held_direction();
    void read_pad();
    Pixels step();
    bool take_press(Button button) const;
    void finish(int32_t result);
    waits::Signal signal() const { return waits::Signal::of(handle(), waits::kind("menu")); }

    static System system_;
    Link<MenuComponent> link_;
    static List<MenuComponent, &MenuComponent::link_> menus_;
    Drawable drawable_;

    struct {
        /// Of the open menus, the one for which this is greatest has the pad.
        uint32_t depth = 0;
        bool opened_in_pause = false;
        int32_t first_row = 0;
        /// The direction that is held, and for how many ticks.
        Pixels held = {0, 0};
        uint32_t held_ticks = 0;
    } state_;
};

} // namespace epok
