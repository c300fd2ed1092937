//! The limits of the language. Each is the same in every execution mode.

use epok_model::Profile;

/// The size of one script.
pub const MAX_SCRIPT_BYTES: usize = 1 << 20;
/// Blocks inside a method's body, and likewise expressions inside an expression.
pub const MAX_DEPTH: usize = 32;
/// The operations in one chain, such as `a + b + c` or `a.b.c`.
pub const MAX_CHAIN: usize = 128;
/// The operations from an expression down to any one of its innermost operands.
pub const MAX_HEIGHT: usize = 256;
/// The properties, constants, enums and methods that one class declares; an enum's variants.
pub const MAX_MEMBERS: usize = 1024;
/// The 32-bit words of a method's parameters and locals that are in scope at once.
pub const MAX_LOCAL_WORDS: usize = 64;
/// The words of intermediate values that one statement holds at once.
pub const MAX_HELD_WORDS: usize = 64;
/// The words that a `for` loop holds, its variable included.
pub const LOOP_WORDS: usize = 4;
/// The 32-bit words of a method's parameters, and of the arguments of one call.
pub const MAX_ARGUMENT_WORDS: usize = 32;
/// The bytes of one array, and of all the properties of a class and its ancestors.
pub const MAX_DATA_BYTES: usize = 32 * 1024;
/// The bytes of the arrays and large records that one method declares or computes, and of what
/// the runs of one class keep.
pub const MAX_FRAME_BYTES: usize = 16 * 1024;
/// Records inside a record.
pub const MAX_RECORD_DEPTH: usize = 8;

/// The properties of a class and its ancestors, not counting the engine's.
pub fn max_properties(profile: Profile) -> usize {
    match profile {
        Profile::One => 16,
        Profile::Two => 64,
    }
}
