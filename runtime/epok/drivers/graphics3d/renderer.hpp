// Sets up the GTE for a mesh and for each of its materials, and draws its chunks.
#pragma once

#include "epok/drivers/graphics3d/viewer.hpp"

namespace epok::mesh {

/// Draws the meshes of one frame.
class Renderer : public Viewer {
public:
    /// Is called after each chunk that has occluders, while its vertices are still projected. It
    /// must leave the GTE's transform as it was.
    using Observer = void (*)(const Chunk& chunk, const FaceLists& lists,
                              const Face* const* deferred_end);

    Renderer(Frame& frame, const CameraComponent* camera, const FogComponent* fog);

    /// Draws an instance that has been oriented.
    void draw(Instance& instance, Observer observer);

    /// Draws a chunk of the instance being drawn.
    void draw_chunk(const Chunk& chunk);

    /// Gives the GTE an instance's transform.
    static void load_transform(const Instance& instance);

    Pass pass;
    /// The component whose cells have been searched in this frame, if any.
    const MeshComponent* explored = nullptr;

private:
    void use_units(int coarseness, bool is_fogged);
    void use(const Material& material);
    void face_screen(const Sphere& pivot) const;

    const FogComponent* const fog;
    const int32_t max_warp;
    /// A textured edge does not warp beyond this many eighths of its length.
    int32_t warp_distance;

    const Instance* instance;
    Observer observer;
    /// What the pass and the GTE were last set up for, since the next mesh is often the same.
    const MeshComponent* component = nullptr;
    const Material* material = nullptr;
    int coarseness = -1;
    decltype(project_vertices)* project;
};

} // namespace epok::mesh
