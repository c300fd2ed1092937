#include "epok/graphics2d/canvas.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/viewpoint.hpp"
#include "epok/drivers/graphics2d/canvas.hpp"

namespace epok::canvas {

View (*find_view)();
void (*arrange)();
uint32_t clock;

namespace {

/// Both ends of the circular list.
constinit Drawable ends = {.next = &ends, .previous = &ends};
uint32_t added;

constinit System system = {
    .name = "2D",
    .stage = Stage::Graphics2D,
    .tick = [](Fixed) { ++clock; },
    .end_scene =
        [] {
            clock = added = 0;
            arrange = nullptr;
        },
    .driver = EPOK_DRIVER(canvas_driver),
};

void insert_after(Drawable& before, Drawable& place) {
    place.previous = &before;
    place.next = before.next;
    before.next->previous = &place;
    before.next = &place;
}

bool is_in_front(const Drawable& a, const Drawable& b) {
    return *a.layer != *b.layer ? *a.layer > *b.layer : a.order > b.order;
}

bool is_sorted() {
    int32_t layer_before = INT32_MIN;
    uint32_t order_before = 0;
    for (const Drawable* place = ends.next; place != &ends; place = place->next) {
        const int32_t layer = *place->layer;
        if (layer < layer_before || (layer == layer_before && place->order < order_before))
            return false;
        layer_before = layer;
        order_before = place->order;
    }
    return true;
}

/// An insertion sort, since the list is nearly in order already.
void sort() {
    for (Drawable *place = ends.next, *next; place != &ends; place = next) {
        next = place->next;
        Drawable* before = place->previous;
        while (before != &ends && is_in_front(*before, *place)) before = before->previous;
        if (before != place->previous) {
            remove(*place);
            insert_after(*before, *place);
        }
    }
}

} // namespace

EPOK_KEPT(canvas_clock) = reload::plain(clock);

void enable() {
    reload::keep(epok_kept_canvas_clock);
    system.enable();
}

void add(Drawable& place, const ActorComponent& component, const int32_t& layer,
         Drawable::Painter* paint) {
    enable();
    place = {.component = &component, .layer = &layer, .order = added++, .paint = paint};
    insert_after(*ends.previous, place);
}

void remove(Drawable& place) {
    place.previous->next = place.next;
    place.next->previous = place.previous;
}

void paint(Frame& frame) {
    if (arrange) arrange();
    if (!is_sorted()) sort();
    for (const Drawable* place = ends.next; place != &ends;) {
        if (players::are_used && !players::is_on_canvas(place->component->owner())) {
            place = place->next;
        } else if (place->paint_run) {
            place = place->paint_run(place, frame);
        } else {
            if (place->component->is_enabled()) place->paint(*place->component, frame);
            place = place->next;
        }
    }
}

Area rect(const ActorComponent& component) {
    const auto& actor = static_cast<const UIActor&>(component.owner());
    Vector2 position = actor.rect_position;
    Pixels shift = Arrangement::of(actor).shift;
    for (const Actor* base = actor.attached_to(); base; base = base->attached_to()) {
        if (!base->class_info().is_a(class_of<UIActor>())) continue;
        position += static_cast<const UIActor*>(base)->rect_position;
        shift = shift + Arrangement::of(*static_cast<const UIActor*>(base)).shift;
    }
    return {Pixels::nearest(position) + shift,
            Pixels::nearest(actor.rect_size) + Arrangement::of(actor).growth};
}

} // namespace epok::canvas
