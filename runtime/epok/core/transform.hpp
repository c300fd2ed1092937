// Where something is: as authors give it, and as a matrix.
#pragma once

#include "epok/core/vector.hpp"

namespace epok {

class Actor;

/// Where an actor is. Rotations are in degrees. 2D actors use x, y and the rotation's z.
struct Transform {
    Vector3 position;
    Vector3 rotation;
    Vector3 scale = {1, 1, 1};
};

/// A rotation and scale, then a translation. Its arithmetic is fast and does not saturate: it is
/// exact to 3/4096 while results stay in range.
struct Affine {
    /// Raw Q12 values, by row. The columns are where the X, Y and Z axes go.
    int32_t basis[3][3];
    Vector3 origin;

    /// Yaw (Y), then pitch (X), then roll (Z), each about the axes that the one before left.
    static Affine from(const Transform& transform);

    /// Turns it about one of its own axes, which takes the column `from` toward another.
    void turn(Fixed degrees, int from, int toward);

    Vector3 apply_to_direction(const Vector3& direction) const;
    Vector3 apply_to_point(const Vector3& point) const;
    /// Applies `inner` first.
    Affine operator*(const Affine& inner) const;
};

/// An actor's matrix, kept until the actor or one that it is attached to moves. Scripts, timelines
/// and the host all write transforms directly, so it finds out by comparing.
class WorldTransform {
public:
    /// Brings the actor's up to date.
    static const WorldTransform& of(const Actor& actor);
    /// The actor's, as `of` last left it.
    static const WorldTransform& last_of(const Actor& actor);

    /// For a change that comparing would not find.
    void invalidate() { base_revision_ = UINT32_MAX; }

    Affine matrix;
    /// Changes whenever `matrix` does. No two actors share one, and it is never 0.
    uint32_t revision;

private:
    /// What `matrix` was made from: the words of a `Transform`, and the base's revision or 0.
    int32_t source_[9];
    uint32_t base_revision_ = UINT32_MAX;
};

} // namespace epok
