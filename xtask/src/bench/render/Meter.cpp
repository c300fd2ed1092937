#include "Meter.hpp"

#include "epok-config.hh"
#include "epok/drivers/debug/mailbox.hpp"
#include "epok/drivers/graphics3d/loops.hpp"
#include "nugget/clock.hpp"

/// The host reads these words in this order.
struct Readings {
    uint32_t frames, vblanks;
    uint32_t triangles, fewest_triangles, cycles;
    uint32_t baseline_triangles, baseline_cycles;
    uint32_t dropped;
};
extern "C" {
Readings readings;
/// The host sets this to have the scene's last mesh drawn a second way in the next frame, and
/// timed.
volatile uint32_t wants_baseline;
}

namespace {

using namespace epok;
using namespace epok::mesh;
using gte::Data;
using Polygon = gpu::ShadedTexturedPolygon<3>;

constexpr uint32_t packet_words = 1 + sizeof(Polygon) / 4;

/// The baseline is the usual loop for this hardware: each triangle holds all that it needs, ready
/// for the registers, and takes one projection, one winding test, one depth and one lighting
/// command. It neither culls by the view nor clips, subdivides or fogs.
struct Triangle {
    uint32_t positions[6], normals[6], uvs[3];
};

constexpr uint32_t max_triangles = 1000;
Triangle triangles[max_triangles];
uint32_t packets[max_triangles * packet_words];
uint32_t table[1024];

void load_three_vectors(const uint32_t (&words)[6]) {
    asm volatile("lwc2 $0, 0(%0); lwc2 $1, 4(%0); lwc2 $2, 8(%0);"
                 "lwc2 $3, 12(%0); lwc2 $4, 16(%0); lwc2 $5, 20(%0)" ::"r"(words),
                 "m"(words));
}

[[gnu::noinline]] uint32_t* draw_plainly(const Triangle* triangle, const Triangle* end) {
    constexpr auto light3 = gte::Command(0x118043f);
    gte::write<gte::Control::average3_scale>(4096 / 3 / 64);
    gte::write<Data::rgbc>(Polygon::code | 0x808080);
    uint32_t* tag = packets;
    for (; triangle != end; ++triangle) {
        load_three_vectors(triangle->positions);
        gte::run<gte::Command::project3>();
        gte::run<gte::Command::winding>();
        if (gte::read<Data::mac0>() >= 0) continue;
        gte::run<gte::Command::average_depth3>();
        auto& [a, b, c] = reinterpret_cast<Polygon*>(tag + 1)->corners;
        gte::store<Data::sxy0>(a.xy);
        gte::store<Data::sxy1>(b.xy);
        gte::store<Data::sxy2>(c.xy);
        const uint32_t depth = gte::read<Data::otz>();
        load_three_vectors(triangle->normals);
        gte::run<light3>();
        a.uv = triangle->uvs[0], b.uv = triangle->uvs[1], c.uv = triangle->uvs[2];
        Frame::link(table[depth], tag, packet_words - 1);
        gte::store<Data::rgb0>(a.color);
        gte::store<Data::rgb1>(b.color);
        gte::store<Data::rgb2>(c.color);
        tag += packet_words;
    }
    return tag;
}

void time_baseline(const Triangle* end) {
    const uint32_t start = nugget::cycles();
    readings.baseline_triangles += (draw_plainly(triangles, end) - packets) / packet_words;
    readings.baseline_cycles += nugget::cycles() - start;
}

/// The GTE still holds the last mesh's transform. Normals and UVs stay zero, which takes as long.
void measure_baseline() {
    MeshRef last;
    for (const MeshComponent& component : scene3d.meshes) last = component.mesh;
    const Header& cooked = *assets::find_data<Header>(last);
    Triangle* end = triangles;
    for (const Chunk& chunk : cooked) {
        if (end + chunk.face_count > triangles + max_triangles) time_baseline(end), end = triangles;
        const Vertex* vertices = cooked.vertices(chunk);
        const auto* face = reinterpret_cast<const Face*>(vertices + chunk.vertex_count);
        for (uint32_t left = chunk.face_count; left != 0; --left, ++face, ++end) {
            for (int corner = 0; corner < 3; ++corner) {
                const Vertex& vertex = vertices[face->vertex(corner)];
                end->positions[2 * corner] = vertex.xy;
                end->positions[2 * corner + 1] = vertex.z_normal;
            }
        }
    }
    time_baseline(end);
}

/// Every mesh here is textured and has no haze, so a quad is known by its length.
uint32_t count_triangles(const uint32_t* tag, const uint32_t* end) {
    constexpr uint32_t quad_words = sizeof(gpu::ShadedTexturedPolygon<4>) / 4;
    uint32_t count = 0;
    for (; tag != end; tag += 1 + (*tag >> 24)) count += *tag >> 24 == quad_words ? 2 : 1;
    return count;
}

uint32_t seen, vblank, previous_vblank, started, dropped_at_first;
const uint32_t* first_word;

void start(Frame& frame) {
    first_word = frame.reserve(0, 0);
    previous_vblank = vblank;
    vblank = nugget::vblanks();
    started = nugget::cycles();
}

void stop(Frame& frame) {
    const uint32_t cycles = nugget::cycles() - started;
    if (wants_baseline) measure_baseline();
    wants_baseline = false;
    if (++seen == 1) return;

    const uint32_t drawn = count_triangles(first_word, frame.reserve(0, 0));
    // A frame is known to be late when the next one starts.
    if (seen == 2) {
        dropped_at_first = epok_mailbox.dropped_frames;
        previous_vblank = vblank - 60 / EPOK_FRAME_RATE;
    }
    readings.dropped = epok_mailbox.dropped_frames - dropped_at_first;
    readings.frames += 1;
    readings.vblanks += vblank - previous_vblank;
    readings.triangles += drawn;
    readings.cycles += cycles;
    if (seen == 2 || drawn < readings.fewest_triangles) readings.fewest_triangles = drawn;
}

constexpr Driver start_driver{.draw = start}, stop_driver{.draw = stop};
constinit System before{.name = "before", .stage = Stage::Audio, .driver = &start_driver};
constinit System after{.name = "after", .stage = Stage::Graphics3D, .driver = &stop_driver};

} // namespace

void Meter::begin_play() {
    if (particles) before.stage = Stage::Physics, after.stage = Stage::Audio;
    before.enable();
    after.enable();
}
