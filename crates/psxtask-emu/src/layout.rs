//! The structures and enums that the host shares with the engine.
//!
//! The engine's headers declare them. Each is mirrored here, for `offset_of!` and `size_of`, and a
//! test has the console's compiler assert every size, offset and number.

use std::mem::offset_of;

/// A mirror of a C++ declaration.
#[cfg(test)]
trait Mirror {
    /// C++ expressions that are true if the two agree.
    fn assertions() -> Vec<String>;
}

macro_rules! mirror_struct {
    ($name:ident = $cpp:literal { $($field:ident: $ty:ty),* $(,)? }) => {
        #[repr(C)]
        #[allow(dead_code, reason = "most mirrors only give offsets")]
        pub(crate) struct $name { $(pub $field: $ty),* }

        #[cfg(test)]
        impl Mirror for $name {
            fn assertions() -> Vec<String> {
                let mut all = vec![format!("sizeof({}) == {}", $cpp, size_of::<$name>())];
                $(
                    let (field, offset) = (stringify!($field), offset_of!($name, $field));
                    all.push(format!("offsetof({}, {field}) == {offset}", $cpp));
                    all.push(format!("sizeof({}::{field}) == {}", $cpp, size_of::<$ty>()));
                )*
                all
            }
        }
    };
}

macro_rules! mirror_enum {
    ($(#[$doc:meta])* $vis:vis $name:ident = $cpp:literal { $($variant:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        $vis enum $name { $($variant),* }

        impl $name {
            /// Every variant, by its number.
            #[allow(dead_code, reason = "some enums are only written")]
            $vis const ALL: [$name; [$($name::$variant),*].len()] = [$($name::$variant),*];
        }

        #[cfg(test)]
        impl Mirror for $name {
            fn assertions() -> Vec<String> {
                $name::ALL.map(|each| format!("int({}::{each:?}) == {}", $cpp, each as u32)).into()
            }
        }
    };
}

/// The address of a field, given that of its structure.
macro_rules! field {
    ($address:expr, $ty:ty, $field:ident) => {
        $address + std::mem::offset_of!($ty, $field) as u32
    };
}
pub(crate) use field;

/// A pointer on the console.
type Address = u32;

pub(crate) const GREETING: u32 = u32::from_le_bytes(*b"EPOK");
pub(crate) const TICK_RING: usize = 256;
pub(crate) const LOG_SIZE: usize = 4096;
pub(crate) const EDIT_CAPACITY: usize = 64;
pub(crate) const PROFILE_CAPACITY: usize = 8192;
pub(crate) const CALLBACK_CAPACITY: usize = 512;
pub(crate) const NAME_CHARS: usize = 8192;
pub(crate) const WIRE_SIZE: usize = 512;
pub(crate) const TEXT_POOL_WORDS: usize = 8192;
/// The game writes the mailbox's fields before this offset, and the host those from it on.
pub(crate) const STATUS_SIZE: usize = offset_of!(Mailbox, attached);

mirror_enum! {
    /// A button, numbered by its bit in a pad's reply.
    pub Button = "epok::Button" {
        Select, L3, R3, Start, Up, Right, Down, Left, L2, R2, L1, R1, Triangle, Circle, Cross, Square,
    }
}
mirror_enum!(pub(crate) Fault = "epok::Fault" { None, Exception, StackOverflow, Hang, Halt });
mirror_enum!(pub(crate) MessageKind = "epok::Mailbox::MessageKind" { Log, Warning, Error, CardResult });
mirror_enum!(pub(crate) EditKind = "epok::Mailbox::Edit::Kind" {
    Spawn, Destroy, SetActive, SetParent, Attach, Pair, Restore,
});
mirror_enum!(pub(crate) StoreStatus = "epok::StoreStatus" {
    Idle, Busy, Done, NoSave, NoCard, Unformatted, Full, Removed, Damaged,
});
mirror_enum!(pub(crate) RunStatus = "epok::runs::Status" {
    Idle, Running, Resuming, Sleeping, Held, Listening, Watching, Calling,
});
mirror_enum!(pub(crate) StoreType = "epok::store::Type" { Int, Q12, Bool, Packed });
mirror_enum!(pub(crate) StoreTag = "epok::store::Tag" {
    Int, Q12, Bool, Text, List, Record, Field, Variant, End, Unnamed,
});

mirror_struct!(Mailbox = "epok::Mailbox" {
    magic: u32,
    heartbeat: u32,
    served: u32,
    frames: u32,
    dropped_frames: u32,
    dropped_primitives: u32,
    log_written: u32,
    fault: u32,
    halt_reason: Address,
    script_position: Address,
    world: Address,
    view: Address,
    attached: u32,
    first_scene: u32,
    tick_limit: u32,
    hurry: u32,
    scripted: u32,
    wants_frame: u32,
    edit_count: u32,
    request: u32,
    log_read: u32,
    ticks: [Tick; TICK_RING],
    log: [u8; LOG_SIZE],
    edits: [Edit; EDIT_CAPACITY],
});
mirror_struct!(Pad = "epok::Pad" { buttons: u16, axes: [i8; 4] });
mirror_struct!(Tick = "epok::Mailbox::Tick" { pads: [Pad; 2], card_result: u32 });
mirror_struct!(Edit = "epok::Mailbox::Edit" { kind: u32, subject: u32, operand: u32 });

mirror_struct!(World = "epok::world::State" {
    ticks: u32,
    scene: u32,
    scenes_opened: u32,
    time_remainder: u32,
    paused: u8,
    pause_wanted: u8,
});
mirror_struct!(HostView = "epok::HostView" {
    actors: Address,
    object_class: u32,
    object_handle: u32,
    next_component: u32,
    next_actor: u32,
    active: u32,
    placement: u32,
    parent: u32,
    attached: u32,
    class_parent: u32,
    class_id: u32,
    class_properties: u32,
    class_first_property: u32,
});
mirror_struct!(PropertyInfo = "epok::PropertyInfo" { offset: u16, size: u16 });

mirror_struct!(DebugView = "epok::DebugView" {
    shows_colliders: u32,
    is_free: u32,
    basis: [i32; 9],
    eye: [i32; 3],
    corner: [i32; 2],
    focal_length: i32,
    is_drawing: u32,
});

mirror_struct!(Method = "epok::Method" { invoke: Address, id: u32 });
mirror_struct!(Callback = "epok::Callback" { owner: u32, method: Method, event: u32, serial: u32 });
mirror_struct!(Timer = "epok::Timer" {
    owner: u32,
    method: Method,
    event: u32,
    serial: u32,
    ticks_left: u32,
    period: u32,
    started: u32,
});
mirror_struct!(TimerList = "epok::CallbackList<epok::Timer>" {
    count: u32,
    entries: [Timer; CALLBACK_CAPACITY],
});
mirror_struct!(NameTable = "epok::names::Table" {
    used: u32,
    count: u32,
    chars: [u8; NAME_CHARS],
    ids: [u32; 1024],
});
mirror_struct!(TextEntry = "epok::text::Entry" { id: u32, next: u16, size: u8 });
mirror_struct!(TextPool = "epok::text::Pool" { used: u32, words: [u32; TEXT_POOL_WORDS] });
mirror_struct!(StoreEntry = "epok::store::Values::Entry" { key: u32, bits: i32 });
// With `save_blocks = 1`.
mirror_struct!(StoreValues = "epok::store::Values" { count: u32, entries: [StoreEntry; 382] });

mirror_struct!(Kept = "epok::reload::Kept" {
    variable: Address,
    r#type: Address,
    size: u32,
    restore: Address,
});
mirror_struct!(Pair = "epok::reload::Pair" { before: u32, now: u32 });
mirror_struct!(Record = "epok::reload::Record" {
    kept: Address,
    now: Address,
    before: Address,
    origin: Address,
});

mirror_enum!(pub(crate) LinkRole = "epok::link::Role" { None, Host, Guest });
mirror_enum!(pub(crate) LinkSource = "epok::link::Line::Source" { Cable, Host, Recording });
mirror_enum!(pub(crate) LinkEventKind = "epok::link::Event::Kind" { None, Begin, Card, End });
mirror_enum! {
    /// How the link to another console stands.
    pub LinkStatus = "epok::LinkStatus" { Idle, Waiting, Linked, Lost, Mismatch, Diverged }
}
mirror_struct!(LinkEvent = "epok::link::Event" {
    kind: u32,
    tick: u32,
    value: u32,
    detail: u32,
    count: u32,
});
mirror_struct!(Wire = "epok::link::Wire" { written: u32, read: u32, bytes: [u8; WIRE_SIZE] });
mirror_struct!(Line = "epok::link::Line" {
    source: u32,
    first_role: u32,
    incoming: LinkEvent,
    has_incoming: u32,
    given: u32,
    outgoing: LinkEvent,
    has_outgoing: u32,
    values: Address,
    is_active: u32,
    is_seeking: u32,
    is_unflushed: u32,
    received: Wire,
    sent: Wire,
});

mirror_struct!(ProfileEvent = "epok::ProfileRing::Event" { cycles: u32, subject: Address });
mirror_struct!(ProfileRing = "epok::ProfileRing" {
    shows_overlay: u32,
    bars: [u32; 3],
    figures: [u32; 2],
    primitives: Address,
    written: u32,
    events: [ProfileEvent; PROFILE_CAPACITY],
});

mirror_enum! {
    /// Why a game that is being debugged may halt.
    pub Cause = "epok::debugger::Cause" { Arrival, Step, Breakpoint, Condition, Fault }
}
mirror_struct!(ObjectSlot = "epok::ObjectSlot" { live_handle: u32, object: Address });
mirror_struct!(Site = "epok::debugger::Site" { causes: u32, tick: u32, runs: u32, cycles: u32 });
mirror_struct!(Frame = "epok::debugger::Frame" {
    caller: Address,
    object: Address,
    sites: Address,
    method: Address,
    site: Address,
    step: u32,
    depth: u32,
});
mirror_struct!(Orders = "epok::debugger::Orders" {
    halts: u32,
    notes: u32,
    arrival: [u32; 2],
    depth: u32,
    method: Address,
    object: Address,
    is_timing: u32,
    is_digesting: u32,
});
mirror_struct!(Watch = "epok::debugger::Watch" {
    object: Address,
    handle: u32,
    address: Address,
    size: u32,
    has_copy: u32,
    had_object: u32,
});
mirror_struct!(DebugLink = "epok::debugger::Link" {
    top: Address,
    step: u32,
    halt: u32,
    fault: Address,
    found: [u32; 2],
    digest: u32,
    first_queued: Address,
    slots: Address,
    orders: Orders,
    watch: Watch,
    callable: u32,
    has_returned: u32,
    scratch: [u32; 1024],
});

/// The bytes of a mirror whose fields are all words.
macro_rules! to_bytes {
    ($ty:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        let mirror = $crate::layout::$ty { $($field: $value),* };
        let mut bytes = [0; size_of::<$crate::layout::$ty>()];
        $(bytes[std::mem::offset_of!($crate::layout::$ty, $field)..][..4]
            .copy_from_slice(&mirror.$field.to_le_bytes());)*
        bytes
    }};
}
pub(crate) use to_bytes;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Bare;

    const HEADERS: &[&str] = &[
        "epok/core/debug_view.hpp",
        "epok/core/names.hpp",
        "epok/core/reload.hpp",
        "epok/drivers/debug/debugger.hpp",
        "epok/drivers/debug/host_view.hpp",
        "epok/drivers/debug/mailbox.hpp",
        "epok/drivers/debug/profile.hpp",
        "epok/drivers/link/line.hpp",
        "epok/link.hpp",
        "epok/script/runs.hpp",
        "epok/services/callbacks.hpp",
        "epok/services/text_pool.hpp",
        "epok/store/operation.hpp",
        "epok/store/packing.hpp",
    ];
    const CONFIGURATION: &str = "#define EPOK_DEVELOPMENT 1\n#define EPOK_SAVE_BLOCKS 1\n";

    #[test]
    fn the_consoles_compiler_agrees_with_every_mirror() {
        let mirrors = [
            Button::assertions,
            Fault::assertions,
            MessageKind::assertions,
            EditKind::assertions,
            StoreStatus::assertions,
            Mailbox::assertions,
            Pad::assertions,
            Tick::assertions,
            Edit::assertions,
            World::assertions,
            HostView::assertions,
            PropertyInfo::assertions,
            DebugView::assertions,
            Method::assertions,
            Callback::assertions,
            Timer::assertions,
            TimerList::assertions,
            NameTable::assertions,
            RunStatus::assertions,
            TextEntry::assertions,
            TextPool::assertions,
            StoreType::assertions,
            StoreTag::assertions,
            StoreEntry::assertions,
            StoreValues::assertions,
            Kept::assertions,
            Pair::assertions,
            Record::assertions,
            LinkRole::assertions,
            LinkSource::assertions,
            LinkEventKind::assertions,
            LinkStatus::assertions,
            LinkEvent::assertions,
            Wire::assertions,
            Line::assertions,
            ProfileEvent::assertions,
            ProfileRing::assertions,
            Cause::assertions,
            ObjectSlot::assertions,
            Site::assertions,
            Frame::assertions,
            Orders::assertions,
            Watch::assertions,
            DebugLink::assertions,
        ];
        let greeting = format!("epok::Mailbox::greeting == {GREETING}");
        let assertions = mirrors.iter().flat_map(|mirror| mirror()).chain([greeting]);
        let mut source: String = HEADERS.iter().map(|it| format!("#include <{it}>\n")).collect();
        source.extend(assertions.map(|it| format!("static_assert({});\n", it.replace("r#", ""))));
        source += "int main() { return 0; }\n";

        let mut program = Bare::new().unwrap().file("epok-config.hh", CONFIGURATION).unwrap();
        for (name, bytes) in psxtask_runtime::files() {
            program = program.file(&name, bytes).unwrap();
        }
        program.source("main.cpp", source).unwrap().build().unwrap();
    }
}
