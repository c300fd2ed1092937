#include "epok/navigation/agent.hpp"

#include "epok/core/reload.hpp"
#include "epok/core/report.hpp"
#include "epok/core/system.hpp"
#include "epok/graphics3d/raw.hpp"
#include "epok/physics/body.hpp"
#include "epok/services/math.hpp"
#include "epok/services/placement.hpp"

namespace epok {

using namespace navigation;

/// Moves the agents, and gives each its turn at the search.
struct Navigator {
    /// The work of one tick, and what its parts count for. A unit is about 30 cycles.
    static constexpr int32_t work_per_tick = 800, per_polygon_searched = 24, per_edge_pulled = 6;

    List<NavigationAgent, &NavigationAgent::link_> agents;
    Level level;
    /// The agent whose turn it is or was last, and whether its search is under way.
    NavigationAgent* served = nullptr;
    bool is_searching = false;
    Vec goal{};
    bool is_reachable = false;
    /// Below 0 after a tick that did more than its share.
    int32_t work_left = 0;

    void tick(Fixed delta_seconds) {
        if (const Level now = Level::current(); now != level) {
            level = now;
            for (NavigationAgent& agent : agents) agent.forget_way();
        }
        work_left = lesser(work_left, 0) + work_per_tick;
        while (work_left > 0 && (is_searching || begin_search())) continue_search();
        for (NavigationAgent& agent : agents) {
            if (agent.moving && agent.is_enabled()) agent.advance(level, delta_seconds);
        }
    }

    /// The next agent after `served` that wants a turn.
    NavigationAgent* next_waiting() const {
        NavigationAgent* const last = served ? served : agents.last();
        for (NavigationAgent* agent = last; agent;) {
            agent = agent->link_.next ? agent->link_.next : agents.first();
            if (agent->moving && agent->until_replan_ <= 0 && agent->is_enabled()) return agent;
            if (agent == last) break;
        }
        return nullptr;
    }

    Mesh::Nearest locate(const Vec& position, uint32_t island = Mesh::any_island) {
        const Mesh::Nearest nearest = level.mesh->nearest(position - level.offset, island);
        work_left -= nearest.visited;
        return nearest;
    }

    bool begin_search() {
        NavigationAgent* const agent = level.mesh ? next_waiting() : nullptr;
        if (!agent) return false;
        served = agent;
        const Vec feet =
            Vec::of(agent->owner().transform.position) - Vec{0, agent->height.raw(), 0};
        const Place start = agent->place_ = locate(feet).place;
        goal = Vec::of(agent->destination);
        Mesh::Nearest end = locate(goal);
        is_reachable = level.mesh->leads_to(start, end);
        const uint32_t island = level.mesh->polygons[start.polygon].island;
        if (level.mesh->polygons[end.place.polygon].island != island) end = locate(goal, island);
        search::begin(*level.mesh, end.place, start.point);
        agent->is_outdated_ = false;
        agent->until_replan_ = math::max(agent->replan_seconds, Fixed(1, Fixed::RAW));
        return is_searching = true;
    }

    void continue_search() {
        NavigationAgent& agent = *served;
        for (; !search::has_reached(agent.place_.polygon); work_left -= per_polygon_searched) {
            if (work_left <= 0) return;
            if (!search::step()) return agent.forget_way();
        }
        uint32_t visited = 0;
        agent.way_ = search::corners_from(agent.place_, visited);
        work_left -= visited * per_edge_pulled;
        agent.next_corner_ = 0;
        agent.planned_for_ = goal;
        agent.is_reachable_ = is_reachable;
        ++agent.plans;
        is_searching = false;
    }
};

namespace {

constinit Navigator navigator;
constinit System system{.name = "navigation",
                        .stage = Stage::Scripts,
                        .tick = [](Fixed delta_seconds) { navigator.tick(delta_seconds); },
                        .end_scene = [] { navigator.level = {}, navigator.work_left = 0; }};

constexpr int32_t metre = q12::one;

} // namespace

EPOK_KEPT(navigation_agents) = reload::objects<NavigationAgent>();

/// The mesh may have been edited, so it finds its way anew.
void NavigationAgent::restore_from(const NavigationAgent&) { forget_way(); }

void NavigationAgent::on_register() {
    reload::keep(epok_kept_navigation_agents);
    system.enable();
    navigator.agents.append(*this);
    body_ = owner().component<Body3D>();
}

void NavigationAgent::on_unregister() {
    forget_way();
    if (navigator.served == this) navigator.served = link_.previous;
    navigator.agents.remove(*this);
}

waits::Wait<bool> NavigationAgent::move_to(Vector3 point) {
    const bool is_same = !target.bits && point == destination;
    target = nullptr;
    destination = point;
    return set_out(is_same);
}

waits::Wait<bool> NavigationAgent::chase(ActorRef actor) {
    if (!actor.object_or_queued()) return stop(), arrived = false;
    const bool is_same = actor == target;
    target = actor;
    destination = world_position(actor);
    return set_out(is_same);
}

/// It keeps to the old way until it has the new one, so a script may call it in every tick.
waits::Wait<bool> NavigationAgent::set_out(bool is_same) {
    if (!moving || !is_same) {
        if (moving) waits::notify(signal(), false);
        moving = is_outdated_ = true;
        arrived = false;
        until_replan_ = 0;
    }
    return waits::until(signal());
}

void NavigationAgent::finish(bool has_arrived) {
    if (!moving) return;
    moving = false;
    arrived = has_arrived;
    target = nullptr;
    forget_way();
    halt();
    waits::notify(signal(), has_arrived);
}

void NavigationAgent::forget_way() {
    if (navigator.served == this) navigator.is_searching = false;
    place_ = {};
    way_.count = next_corner_ = 0;
    until_replan_ = 0;
}

void NavigationAgent::halt() {
    if (body_) body_->velocity.x = body_->velocity.z = 0;
}

/// Follows the actor to where a body or a script has moved it. It is false if that is too far.
bool NavigationAgent::keep_track(const Level& level) {
    const Point point = level.mesh->point_at(Vec::of(owner().transform.position) - level.offset);
    if (point == place_.point) return true;
    if ((point - place_.point).length() > Mesh::margin) return false;
    level.mesh->slide(place_, point);
    return true;
}

void NavigationAgent::advance(const Level& level, Fixed delta_seconds) {
    if (!level.mesh) [[unlikely]] {
        warn_once({}, Message() << owner().class_info().name
                                << " cannot find its way: the scene has no NavigationSurface");
        return stop();
    }
    if (target.bits) {
        if (!target.object_or_queued()) return stop();
        destination = world_position(target);
    }
    until_replan_.value -= until_replan_ > 0 ? delta_seconds.raw() : 0;
    if (way_.count == 0) return halt();
    if (!keep_track(level)) return forget_way(), halt();

    const Vec position = Vec::of(owner().transform.position) - level.offset;
    const int32_t reach = raw::clamp(raw::product(speed.raw(), delta_seconds.raw()), 0, metre / 2);
    for (;; ++next_corner_) {
        if (next_corner_ == way_.count) return until_replan_ = 0, halt();
        Vec way = level.mesh->position_of(way_.points[next_corner_], 0) - position;
        const bool is_last = way_.is_whole && next_corner_ + 1 == way_.count;
        // The last leg follows a destination that has moved since the way was found.
        const Vec drift = is_last ? Vec::of(destination) - planned_for_ : Vec{};
        if (is_reachable_) way = way + drift;
        const int32_t distance = raw::length(way.x, 0, way.z);
        if (!is_last && distance <= metre / 32) continue;

        if (is_last && distance <= greater(stop_distance.raw(), metre / 32)) {
            if (is_reachable_ && magnitude(drift.y) < metre) return finish(true);
            const bool is_being_planned = navigator.is_searching && navigator.served == this;
            if (drift.span() > metre / 2 || is_outdated_ || is_being_planned)
                return until_replan_ = is_being_planned ? until_replan_ : 0, halt();
            return finish(false);
        }
        const int32_t share = physics::fraction(lesser(reach, distance), distance);
        return stride(level, physics::part_of(way.x, share), physics::part_of(way.z, share),
                      delta_seconds);
    }
}

/// Goes by so much along x and z, as far as the mesh allows.
void NavigationAgent::stride(const Level& level, int32_t x, int32_t z, Fixed delta_seconds) {
    Transform& transform = owner().transform;
    if (turn_speed > 0 && (x | z) != 0) {
        const Fixed heading = math::atan2(raw::fixed(-x), raw::fixed(-z));
        transform.rotation.y =
            math::turn_toward(transform.rotation.y, heading, turn_speed * delta_seconds);
    }

    const Mesh& mesh = *level.mesh;
    const Vec from = Vec::of(transform.position) - level.offset;
    Place place = place_;
    if (!mesh.slide(place, mesh.point_at(from + Vec{x, 0, z}))) {
        // One that has been pushed off the mesh walks back, and does not jump.
        const Vec way = mesh.position_of(place.point, 0) - from;
        const int32_t reach = physics::rough_length(x, z), length = raw::length(way.x, 0, way.z);
        const int32_t share = length > reach ? physics::fraction(reach, length) : physics::whole;
        x = physics::part_of(way.x, share), z = physics::part_of(way.z, share);
    }
    if (body_) {
        body_->velocity.x = raw::fixed(x * 60), body_->velocity.z = raw::fixed(z * 60);
        return;
    }
    place_ = place;
    const int32_t ground = mesh.polygons[place.polygon].height_at(place.point);
    transform.position =
        (Vec{from.x + x, ground + height.raw(), from.z + z} + level.offset).vector3();
}

} // namespace epok
