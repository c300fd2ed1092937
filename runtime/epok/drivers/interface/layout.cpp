// Layout takes two passes over the tree of UI actors. `measure` works upward, and gives each side
// of zero the length of its contents. `place` works downward, and lines up and anchors the
// children.
#include "epok/drivers/interface/layout.hpp"

#include "epok/core/viewpoint.hpp"
#include "epok/core/world.hpp"
#include "epok/drivers/graphics2d/sheet_brush.hpp"
#include "epok/drivers/graphics2d/text.hpp"
#include "epok/drivers/interface/menu.hpp"
#include "epok/graphics2d/image.hpp"
#include "epok/interface/bar.hpp"
#include "epok/interface/layout.hpp"
#include "epok/interface/panel.hpp"

namespace epok {

namespace {

using Side = int32_t Pixels::*;

template <class T> const T* as(const Object* object) {
    const bool is_one = object && object->class_info().is_a(class_of<T>());
    return is_one ? static_cast<const T*>(object) : nullptr;
}

/// The UI actors that are attached to one, for a range-based `for`.
struct Children {
    const UIActor* child;

    explicit Children(const UIActor& base) : child(Arrangement::of(base).first_child) {}

    Children begin() const { return *this; }
    const UIActor* end() const { return nullptr; }
    const UIActor& operator*() const { return *child; }
    void operator++() { child = Arrangement::of(*child).next; }
    bool operator==(const UIActor* other) const { return child == other; }
};

Pixels size_of(const UIActor& actor) {
    return Pixels::nearest(actor.rect_size) + Arrangement::of(actor).growth;
}

/// The side along which a stack grows, and the other.
struct Sides {
    Side along, across;

    explicit Sides(const StackComponent& stack) {
        const bool is_row = stack.direction == StackDirection::Row;
        along = is_row ? &Pixels::x : &Pixels::y;
        across = is_row ? &Pixels::y : &Pixels::x;
    }
};

/// Whether a stack lines the actor up. An anchored one keeps to its anchor.
bool is_stacked(const UIActor& actor) {
    return actor.is_enabled() && !actor.component<AnchorComponent>();
}

/// A picture keeps its proportions, so a stack does not stretch it.
const ImageComponent* picture_of(const UIActor& actor) {
    const ImageComponent* image = actor.component<ImageComponent>();
    return image && image->texture ? image : nullptr;
}

/// The room that an actor's own components need, with text wrapped at `width` unless that is zero.
Pixels measure_components(const UIActor& actor, int32_t width) {
    Pixels size = {0, 0};
    for (const ActorComponent* it = actor.next_component(); it; it = it->next_component()) {
        if (const auto* text = as<TextComponent>(it))
            size = Pixels::max(size, measure_text(*text, width));
        else if (const auto* menu = as<MenuComponent>(it))
            size = Pixels::max(size, measure_menu(*menu));
        else if (as<BarComponent>(it))
            size = Pixels::max(size, BarComponent::usual_size);
    }
    const ImageComponent* picture = picture_of(actor);
    return picture && !picture->tiled ? Pixels::max(size, image_size(picture->texture)) : size;
}

Pixels measure(const UIActor& actor, int32_t room);

/// An actor that comes out empty, such as a closed menu, takes no gap.
Pixels measure_stack(const UIActor& actor, const StackComponent& stack, int32_t width) {
    const auto [along, across] = Sides(stack);
    Pixels size = {0, 0};
    for (const UIActor& child : Children(actor)) {
        if (!is_stacked(child)) continue;
        const bool fills_width = across == &Pixels::x && !picture_of(child);
        const Pixels own = measure(child, fills_width ? width : 0);
        if (own.*along == 0) continue;
        size.*along += own.*along + (size.*along != 0 ? stack.gap : 0);
        size.*across = Pixels::max(size, own).*across;
    }
    return size;
}

/// `room` is the width for an actor that has none, or zero to leave that to its contents.
Pixels measure(const UIActor& actor, int32_t room) {
    Arrangement& arrangement = Arrangement::of(actor);
    if (const auto* panel = actor.component<PanelComponent>()) arrangement.padding = panel->padding;
    const int32_t margins = 2 * arrangement.padding;
    const Pixels given = Pixels::nearest(actor.rect_size);
    const int32_t width = given.x != 0 ? given.x : room;
    const int32_t inner_width = width > margins ? width - margins : 0;

    const auto* stack = actor.component<StackComponent>();
    Pixels contents = stack ? measure_stack(actor, *stack, inner_width) : Pixels{0, 0};
    if (width == 0 || given.y == 0)
        contents = Pixels::max(contents, measure_components(actor, inner_width));
    // A panel round nothing is not drawn.
    if (contents.x != 0 || contents.y != 0) contents = contents + Pixels{margins, margins};
    const Pixels size = {width != 0 ? width : contents.x, given.y != 0 ? given.y : contents.y};
    arrangement.growth = size - given;
    return size;
}

void place_children(const UIActor& actor);

/// Places an actor that no stack lines up, within the inner area of its base.
void place_freely(const UIActor& actor, const Area& within) {
    Pixels& shift = Arrangement::of(actor).shift = within.corner;
    if (actor.is_enabled()) {
        const auto* anchor = actor.component<AnchorComponent>();
        if (anchor || actor.component<PanelComponent>() || actor.component<StackComponent>())
            measure(actor, 0);
        if (anchor) {
            const Area room = within.inset(anchor->margin);
            const Pixels spare = room.size - size_of(actor);
            const auto index = int32_t(anchor->anchor);
            shift = room.corner + Pixels{spare.x * (index % 3) / 2, spare.y * (index / 3) / 2};
        }
    }
    place_children(actor);
}

/// Puts an actor at the start of what is left of a stack, and takes its length from that.
void place_in_stack(const UIActor& actor, const StackComponent& stack, Area& left) {
    const auto [along, across] = Sides(stack);
    Arrangement& arrangement = Arrangement::of(actor);
    if (Pixels::nearest(actor.rect_size).*across == 0 && !picture_of(actor))
        arrangement.growth.*across = left.size.*across;
    const Pixels size = size_of(actor);
    arrangement.shift = left.corner;
    arrangement.shift.*across += (left.size.*across - size.*across) * int32_t(stack.alignment) / 2;
    if (size.*along != 0) left.corner.*along += size.*along + stack.gap;
    place_children(actor);
}

void place_children(const UIActor& actor) {
    if (!Arrangement::of(actor).first_child) return;
    const Area inner = Area{{0, 0}, size_of(actor)}.inset(Arrangement::of(actor).padding);
    const auto* stack = actor.is_enabled() ? actor.component<StackComponent>() : nullptr;
    Area left = inner;
    for (const UIActor& child : Children(actor))
        stack&& is_stacked(child) ? place_in_stack(child, *stack, left)
                                  : place_freely(child, inner);
}

/// Links each UI actor to its base, and gives the first of those that have none.
const UIActor* build_tree() {
    const UIActor *reversed = nullptr, *roots = nullptr;
    // Actors of one class come in runs, so the last answer usually holds.
    const ClassInfo* other = nullptr;
    for (const Actor* actor = world::first_actor(); actor; actor = actor->next_actor()) {
        if (&actor->class_info() == other) continue;
        if (const auto* found = as<UIActor>(actor)) {
            Arrangement::of(*found) = {.next = reversed};
            reversed = found;
        } else {
            other = &actor->class_info();
        }
    }
    while (const UIActor* actor = reversed) {
        const auto* base = as<UIActor>(actor->attached_to());
        const UIActor*& first = base ? Arrangement::of(*base).first_child : roots;
        reversed = Arrangement::of(*actor).next;
        Arrangement::of(*actor).next = first;
        first = actor;
    }
    return roots;
}

} // namespace

void arrange_interface() {
    for (const UIActor* root = build_tree(); root; root = Arrangement::of(*root).next)
        place_freely(*root, {{0, 0}, players::view_size()});
}

} // namespace epok
