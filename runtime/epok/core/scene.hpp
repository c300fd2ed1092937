// The format of a scene's actors. `psxtask-build` writes it.
//
// A scene is 32-bit words: a count of prefabs, a class id and a word offset for each, then the
// program that places the actors. A program is a count of the objects that it makes, then steps
// up to `End`. Objects are numbered as they are made, each actor before its member components.
// In place of a program, the class id 0 has the placed actors' names, each ended by a zero.
#pragma once

#include <stdint.h>

namespace epok::scene {

/// The low byte of a step's first word; the other three are its operand.
enum class Step : uint8_t {
    End,
    /// Makes an actor of the class at this index of `generated::classes`, and selects it.
    Actor,
    /// Adds a component of that class to the selected object's actor, and selects it.
    Component,
    /// Selects the object with this number.
    Select,
    /// Sets the value at this index of the selection's layout to the words that follow.
    Set,
    /// Stores a reference in that value. The next word has the byte offset within it in its high
    /// half, and the number of the object referred to in its low half.
    Refer,
    /// Makes the actor with this number the selection's logical parent.
    Parent,
    /// Attaches the selection to the actor with this number.
    Attach,
    Deactivate,
    /// Makes the selection a child, which is destroyed with its parent, with this placement number.
    Child,
    /// Has the selection follow the bone whose name's id is the next word.
    Bone,
};

inline const uint32_t* placement_program(const uint32_t* scene) { return scene + 1 + 2 * scene[0]; }

/// The program that completes a spawned actor of this class, or null if it has no prefab.
inline const uint32_t* prefab_program(const uint32_t* scene, uint32_t class_id) {
    for (const uint32_t* entry = scene + 1; entry != placement_program(scene); entry += 2)
        if (entry[0] == class_id) return scene + entry[1];
    return nullptr;
}

} // namespace epok::scene
