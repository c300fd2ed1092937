// A mesh's bones and clips, as `psxtask-assets` writes them. A test there checks this file against
// its own. Positions are in the mesh's units.
#pragma once

#include "epok/assets.hpp"
#include "epok/core/fixed.hpp"

namespace epok::animation {

/// A position, a scale in which 4096 is 1, or a quaternion whose length is about `one`.
struct Value {
    static constexpr int32_t one = 16320;

    int32_t x, y, z, w;

    static Value unpacked(uint32_t xy, uint32_t zw) {
        return {int16_t(xy), int32_t(xy) >> 16, int16_t(zw), int32_t(zw) >> 16};
    }
};

/// A value through one clip, as evenly spaced keys, so that none has to be searched for.
struct Track {
    /// The shift of a track whose keys have 16 bits a number, and no base.
    static constexpr uint32_t wide = 15;

    /// Four signed halves: the least of each number.
    uint32_t base[2];
    /// From the top: 12 bits for the number of keys less one, or 0 with no keys; 16 for the first
    /// key's place among the clip's words; and 4 for the shift. A key is a byte each of x, z, y and
    /// w, which gain 8 fraction bits and are then shifted down.
    uint32_t keys;

    /// `phase` runs from 0 to 65535 through the clip.
    Value at(const uint32_t* clip_keys, uint32_t phase) const;

    /// The same, for a track that is not wide.
    [[gnu::always_inline]] Value narrow_at(const uint32_t* clip_keys, uint32_t phase) const {
        const uint32_t place = (keys >> 20) * phase, shift = keys & 15;
        uint32_t xy = base[0], zw = base[1];
        if (keys >> 20) {
            const uint32_t* const first = clip_keys + (keys >> 4 & 0xffff);
            const uint32_t from = first[place >> 16], to = first[(place >> 16) + 1];
            const uint32_t share = ((place & 0xffff) + 128) >> 8;
            const uint32_t mask = (0xffff >> shift) * 0x10001u;
            // One multiplication serves two numbers.
            const auto mix = [=](uint32_t a, uint32_t b) {
                a &= 0x00ff00ff, b &= 0x00ff00ff;
                return ((a << 8) + share * (b - a)) >> shift & mask;
            };
            xy += mix(from, to), zw += mix(from >> 8, to >> 8);
        }
        return Value::unpacked(xy, zw);
    }
};

struct Marker {
    Fixed time;
    /// `console_id(0, name)`.
    uint32_t event;
};

struct Clip {
    Fixed duration;
    /// The phase that a raw second adds, with 16 fraction bits.
    uint32_t phase_rate;
    /// How far along the ground the model has come since the start.
    Track travel;
    /// Each bone says which are its own.
    Relative<Track> tracks;
    Relative<uint32_t> keys;
    /// By time.
    Relative<Marker> markers;
    uint32_t marker_count;

    uint32_t phase(Fixed time) const { return time.raw() * phase_rate >> 16; }
    bool travels() const { return travel.keys >> 20; }
};

struct Bone {
    enum Flag : uint8_t {
        /// After its rotation it has a track for its position, and then one for its scale.
        translates = 1,
        scales = 2,
        upper_body = 4,
        /// In some clip, the track of its rotation is wide.
        has_wide_keys = 8,
        /// It or an ancestor scales.
        stretched = 16,
        /// Two of its quaternions may point away from each other, so blending has to check.
        spins = 32,
    };

    /// Halves: where it is in its parent's space, unless it translates, and then `parent` again.
    uint32_t position[2];
    uint16_t first_track;
    uint8_t parent;
    uint8_t flags;
};

/// An entry of a list that ends at an id of 0.
struct Name {
    /// The id that the name has as a text.
    uint32_t id;
    uint32_t index;
};

/// What one bone does to one of the mesh's vertices.
struct Vertex {
    /// In the bone's space.
    int16_t position[3];
    /// Bytes from the run's `offset` to the mesh's vertex.
    uint16_t offset;
    /// The bytes of the normal's z and x, none, and its y. In a run that pulls, the 4096ths of the
    /// way by which the vertex moves towards `position`.
    uint32_t normal_or_share;
};

/// Consecutive `Vertex`es of one bone. Those that place the mesh's vertices come first.
struct Run {
    /// Bytes from the mesh's header.
    uint32_t offset;
    /// 0 ends the list.
    uint16_t count;
    uint8_t bone;
    /// Whether the bone is these vertices' second.
    bool pulls;
};

struct Rig {
    static constexpr uint32_t max_bones = 128;

    /// Parents come first. The first is the model itself, and has no tracks.
    Relative<Bone> bones;
    /// The first is the rest pose, and has no name.
    Relative<Clip> clips;
    Relative<Name> bone_names;
    Relative<Name> clip_names;
    Relative<Run> runs;
    Relative<Vertex> vertices;
    uint8_t bone_count;
    /// A metre is two to this power of the mesh's units.
    uint8_t unit_shift;
    bool has_upper_body;
    /// Whether any bone does.
    bool scales;
    /// Whether the mesh's vertices were last moved by an animator.
    mutable bool is_posed;

    /// Null if the game names none of the mesh's clips and bones.
    static const Rig* of(MeshRef mesh);

    /// The clip of this name, or else the rest pose.
    const Clip& clip(uint32_t name) const { return clips[find(clip_names.get(), name)]; }
    /// The index of the bone of this name, or else 0.
    uint32_t bone(uint32_t name) const { return find(bone_names.get(), name); }

    Fixed metres(int32_t units) const { return Fixed(units * 4096 >> unit_shift, Fixed::RAW); }

private:
    static uint32_t find(const Name* names, uint32_t id);
};

} // namespace epok::animation
