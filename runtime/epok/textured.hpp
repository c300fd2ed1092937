// What meshes, sprites and images have in common.
#pragma once

#include "epok/core/target.hpp"

namespace epok {

/// A component that is drawn with a texture.
class EPOK_CLASS(Abstract) TexturedComponent : public ActorComponent {
public:
    /// A PNG, JPEG, BMP, TGA, TIM or Aseprite file.
    EPOK_PROPERTY(EditAnywhere) TextureRef texture;
};

/// Changes the texture of a mesh, sprite or image component. Given an actor or any other of its
/// components, it changes all of that actor's.
EPOK_FUNCTION(BlueprintCallable)
inline void set_texture(ObjectRef target, TextureRef texture, Site site = {}) {
    auto* first = find_target<TexturedComponent>(target, "set_texture", site);
    if (!first) return;
    first->texture = texture;
    if (first->handle() == target) return;
    const ClassInfo& textured = class_of<TexturedComponent>();
    for (ActorComponent* next = first; (next = first->owner().find_component(textured, next));)
        static_cast<TexturedComponent*>(next)->texture = texture;
}

} // namespace epok
