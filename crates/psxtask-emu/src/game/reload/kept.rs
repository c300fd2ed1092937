//! Carries the engine's own state over: timers, playback and whatever else is an `EPOK_KEPT`
//! (runtime/epok/core/reload.hpp). The host only moves bytes; the new game makes sense of them.

use std::mem::offset_of;
use std::ops::Range;

use anyhow::{Result, ensure};
use epok_model::{Name, class_ref_id};

use super::actors::ActorDiff;
use crate::game::mailbox::Edit;
use crate::game::state::Memory;
use crate::layout::{self, field, to_bytes};
use crate::{Console, Session};

const SYMBOL_PREFIX: &str = "epok_kept_";
/// What the game keeps of its stack while the rest carries the old bytes.
const STACK_IN_USE: u32 = 8 * 1024;
/// The widest alignment on the console. It also steps over the word that guards the stack's end.
const ALIGNMENT: usize = 8;

/// The old game's memory, and what both builds keep of it.
pub struct KeptState {
    old: Memory,
    items: Vec<Kept>,
}

struct Kept {
    /// The address of the new game's `epok::reload::Kept`.
    descriptor: u32,
    size: usize,
    subject: Subject,
}

enum Subject {
    Plain { old: u32, new: u32 },
    Variable { old: u32, new: u32 },
    Objects { class: Name },
}

/// One call of a `restore` function: the new game's address, and the old game's.
struct Call<'a> {
    kept: &'a Kept,
    new: u32,
    old: u32,
}

impl KeptState {
    /// It is `None` if a setting has changed the size of something that is kept.
    pub fn read(old: &mut Session, new: &mut Session) -> Result<Option<KeptState>> {
        let (old_memory, new_memory) = (old.memory()?, new.memory()?);
        let description = new.description().clone();
        let (old_program, new_program) = (old.console().program(), new.console().program());
        let mut items = Vec::new();
        for (name, descriptor) in new_program.symbols_with_prefix(SYMBOL_PREFIX) {
            // The old game cannot have used a feature that it did not link.
            let Ok(Range { start: old_descriptor, .. }) = old_program.symbol(name) else {
                continue;
            };
            let both = |offset: usize| {
                let old = old_memory.word(old_descriptor + offset as u32)?;
                anyhow::Ok((old, new_memory.word(descriptor + offset as u32)?))
            };
            let (old_size, size) = both(offset_of!(layout::Kept, size))?;
            if old_size != size {
                return Ok(None);
            }
            let (old, new) = both(offset_of!(layout::Kept, variable))?;
            let class = new_memory.word(field!(descriptor, layout::Kept, r#type))?;
            let subject = if class != 0 {
                let id = new_memory.class_id(class)?;
                let mut names = description.registry.classes().map(|class| &class.name);
                let Some(class) = names.find(|name| class_ref_id(name) == id) else { continue };
                Subject::Objects { class: class.clone() }
            } else if new_memory.word(field!(descriptor, layout::Kept, restore))? != 0 {
                Subject::Variable { old, new }
            } else {
                Subject::Plain { old, new }
            };
            items.push(Kept { descriptor, size: size as usize, subject });
        }
        Ok(Some(KeptState { old: old_memory, items }))
    }

    pub fn copy_plain_data(&self, session: &mut Session) -> Result<()> {
        for kept in &self.items {
            if let Subject::Plain { old, new } = kept.subject {
                session.console().write(new, self.old.bytes(old, kept.size)?)?;
            }
        }
        Ok(())
    }

    /// Has the new game restore its objects, and then its variables.
    pub fn restore(&self, session: &mut Session, diff: &ActorDiff) -> Result<()> {
        let objects = diff.objects();
        let (mut calls, mut variables) = (Vec::new(), Vec::new());
        for kept in &self.items {
            match &kept.subject {
                Subject::Plain { .. } => {}
                &Subject::Variable { old, new } => variables.push(Call { kept, new, old }),
                Subject::Objects { class } => {
                    let of_class = objects.iter().filter(|(old, new)| {
                        [old, new]
                            .iter()
                            .all(|it| it.state.description.registry.is_a(&it.object.class, class))
                    });
                    calls.extend(of_class.map(|(old, new)| Call {
                        kept,
                        new: new.object.address,
                        old: old.object.address,
                    }));
                }
            }
        }
        calls.extend(variables);

        let mut space = spare_stack(session.console())?;
        let pairs = objects.iter().flat_map(|(old, new)| {
            to_bytes!(Pair { before: old.object.handle, now: new.object.handle })
        });
        let first = put(session.console(), &mut space, &pairs.collect::<Vec<u8>>())?;
        let pairs = Edit::Pair { first, count: objects.len() as u32 };
        let mut rest = &calls[..];
        while !rest.is_empty() {
            let (restore, count) = self.send(session.console(), space.clone(), rest)?;
            session.edit(&[pairs, restore])?;
            rest = &rest[count..];
        }
        Ok(())
    }

    /// Writes as many calls as fit in `space`, and gives their edit and their number.
    fn send(
        &self,
        console: &mut Console,
        mut space: Range<u32>,
        calls: &[Call],
    ) -> Result<(Edit, usize)> {
        let (mut records, mut count) = (Vec::new(), 0);
        for &Call { kept, new, old } in calls {
            let needed = kept.size + ALIGNMENT + records.len() + size_of::<layout::Record>();
            if needed > space.len() && count > 0 {
                break;
            }
            let before = put(console, &mut space, self.old.bytes(old, kept.size)?)?;
            records.extend(to_bytes!(Record {
                kept: kept.descriptor,
                now: new,
                before: before,
                origin: old,
            }));
            count += 1;
        }
        let first = put(console, &mut space, &records)?;
        Ok((Edit::Restore { first, count: count as u32 }, count))
    }
}

impl Session {
    /// Passes `before` to the `restore` of the variable that is kept by this descriptor.
    pub(in crate::game) fn restore_variable(&mut self, kept: u32, before: &[u8]) -> Result<()> {
        let mut space = spare_stack(self.console())?;
        let before = put(self.console(), &mut space, before)?;
        let record = to_bytes!(Record { kept: kept, now: 0, before: before, origin: before });
        let first = put(self.console(), &mut space, &record)?;
        self.edit(&[Edit::Restore { first, count: 1 }])
    }
}

/// The far end of the stack is the one large piece of RAM that a resting game never uses.
fn spare_stack(console: &Console) -> Result<Range<u32>> {
    let address_of = |symbol| console.program().symbol(symbol).map(|range| range.start);
    let (limit, top) = (address_of("nugget_stack_limit")?, address_of("nugget_stack_top")?);
    Ok(limit + ALIGNMENT as u32..top - STACK_IN_USE)
}

/// Writes at the start of `space`, which it shortens, and gives that address.
fn put(console: &mut Console, space: &mut Range<u32>, bytes: &[u8]) -> Result<u32> {
    ensure!(bytes.len() <= space.len(), "the stack is too small to carry the game's state over");
    let address = space.start;
    console.write(address, bytes)?;
    space.start += bytes.len().next_multiple_of(ALIGNMENT) as u32;
    Ok(address)
}
