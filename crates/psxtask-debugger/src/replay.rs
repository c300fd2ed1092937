//! Plays a run's input again in a new build, beside the old one, and finds where they part.
//!
//! Reading both states after every tick would be slower than playing. So each console hashes its
//! properties on every tick of a stretch, and only a stretch whose hashes differ is divided.

use anyhow::Result;
use epok_model::{Description, Name, Type, class_ref_id};
use psxtask_emu::debug::{Link, Orders, SCRATCH_SIZE};
use psxtask_emu::{Crash, Difference, Launch, Property, Session, State};
use psxtask_player::BuildSnapshot;

use crate::motion::Plan;
use crate::{Debugger, Moment, Reason, Stop};

/// In ticks.
const LONGEST_STRETCH: u32 = 256;

pub struct Replay {
    old: Session,
    old_link: Link,
    /// The old console may have its disc open.
    _old_build: Option<BuildSnapshot>,
    /// What the old and the new console hash, unless that is too much to tell them.
    lists: Option<[Vec<u8>; 2]>,
    target: u32,
    /// The last tick on which they are known to agree.
    agreed: Option<u32>,
    stretch: u32,
    /// Set once there is no more to compare.
    verdict: Option<String>,
    was_edited: bool,
}

impl Debugger {
    /// Plans to play this run's input in another build, up to the end of the present tick. The stop
    /// says on which tick the two first differ, and in what. The new run replaces this one.
    pub fn replay(&mut self, build: BuildSnapshot) -> Result<()> {
        self.pause()?;
        let (target, was_edited, mut input) =
            (self.moment().tick, self.is_edited, self.recording());
        input.card = Some(self.runner.session().starting_card().to_vec());
        let launch = Launch { input: input.clone(), ..self.player().launch().clone() };
        let mut old = Session::power_on(&launch, drop)?;
        let old_link = Link::find(old.console())?;
        let old_build = self.start_over(Some(build), input)?;
        self.plan = Some(Plan::Replay(Box::new(Replay {
            lists: shared_properties(&launch.description, &self.symbols.description),
            old,
            old_link,
            _old_build: old_build,
            target,
            agreed: None,
            stretch: 1,
            verdict: None,
            was_edited,
        })));
        Ok(())
    }

    pub(crate) fn go_on_replaying(&mut self, replay: &mut Replay) -> Result<Option<Stop>> {
        let Some(verdict) = &replay.verdict else {
            return self.compare_stretch(replay).map(|()| None);
        };
        let next = replay.target.min(self.moment().tick + LONGEST_STRETCH);
        self.runner.glide(Moment::after(next), &Orders::default())?;
        if next < replay.target && self.runner.crash().is_none() {
            return Ok(None);
        }
        let (stop, mut text) = (self.stop(Reason::Replayed)?, verdict.clone());
        if replay.was_edited {
            text += " Neither had the changes that were made in the debugger or by a reload.";
        }
        if stop.reason == Reason::Crash {
            text = format!("{text}\n{}", stop.text);
        }
        Ok(Some(Stop { text, ..stop }))
    }

    fn compare_stretch(&mut self, replay: &mut Replay) -> Result<()> {
        let tick = replay.agreed.map_or(0, |agreed| replay.target.min(agreed + replay.stretch));
        let divisible = replay.agreed.filter(|agreed| tick > agreed + 1);
        let before = divisible.map(|_| replay.old.checkpoint(None)).transpose()?;
        let hashes_agree = self.run_both(replay, tick)?;
        let verdict = match (replay.old.crash().is_some(), self.runner.crash().is_some()) {
            (false, false) => {
                let states = [replay.old.state()?, self.runner.session().state()?];
                difference(states).map(|Difference { subject, values: [old, new] }| {
                    format!("The runs first differ on tick {tick}: {subject} was {old}, and is now {new}.")
                })
            }
            (true, false) => {
                Some(format!("The runs agree until tick {tick}, on which the old one crashed."))
            }
            (_, true) => Some(format!("The runs agree until tick {tick}.")),
        };
        if let (Some(agreed), Some(before)) = (divisible, before)
            && (verdict.is_some() || !hashes_agree)
        {
            replay.stretch = (tick - agreed) / 2;
            replay.old.restore(&before)?;
            return self.runner.travel(Moment::after(agreed));
        }
        let has_ended = tick == replay.target;
        replay.verdict = verdict
            .or_else(|| has_ended.then(|| format!("The runs agree on every tick up to {tick}.")));
        replay.agreed = Some(tick);
        replay.stretch = if hashes_agree { LONGEST_STRETCH.min(2 * replay.stretch) } else { 1 };
        Ok(())
    }

    /// Runs both to the end of `tick` or to a crash, and says whether their hashes agree.
    fn run_both(&mut self, replay: &mut Replay, tick: u32) -> Result<bool> {
        let Replay { old, old_link, lists, .. } = replay;
        let (link, orders) =
            (self.runner.link, Orders { is_digesting: lists.is_some(), ..Orders::default() });
        if let Some([theirs, ours]) = lists {
            old_link.write_scratch(old.console(), theirs)?;
            link.write_scratch(self.console(), ours)?;
        }
        old_link.order(old.console(), &orders, None, false)?;
        old.step(tick - old.ticks())
            .or_else(|it| if it.is::<Crash>() { Ok(()) } else { Err(it) })?;
        self.runner.glide(Moment::after(tick), &orders)?;
        let digests = [old_link.report(old.console())?.digest, link.report(self.console())?.digest];
        Ok(lists.is_some() && digests[0] == digests[1])
    }
}

/// For each build, the lists of the properties that both have, as `digest_properties` reads them.
fn shared_properties(old: &Description, new: &Description) -> Option<[Vec<u8>; 2]> {
    let mut lists = [Vec::new(), Vec::new()];
    for class in old.classes.iter().filter(|class| new.classes.contains(class)) {
        let (ours, theirs) = (old.registry.layout(class), new.registry.layout(class));
        let authored = ours.iter().filter(|slot| !slot.is_internal());
        let pairs: Vec<_> = authored
            .filter_map(|slot| {
                let twin = theirs.iter().find(|it| it.name == slot.name && it.ty == slot.ty)?;
                Some([slot.index, twin.index])
            })
            .collect();
        for (side, list) in lists.iter_mut().enumerate() {
            list.extend([class_ref_id(class), pairs.len() as u32]);
            list.extend(pairs.iter().map(|pair| u32::from(pair[side])));
        }
    }
    let bytes = lists
        .map(|list| list.into_iter().chain([0]).flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    (bytes[0].len() <= SCRATCH_SIZE).then_some(bytes)
}

/// Leaves out what an edit changes by itself: declarations, and the lines and variables of waits.
fn difference(mut states: [State; 2]) -> Option<Difference> {
    let key =
        |property: &Property| -> (Name, Type) { (property.name.clone(), property.ty.clone()) };
    for _ in 0..2 {
        let [ours, theirs] = &mut states;
        for actor in &mut ours.actors {
            actor
                .components
                .retain(|component| theirs.objects().any(|it| it.name == component.name));
            actor.components.sort_by(|a, b| a.name.cmp(&b.name));
            for object in std::iter::once(&mut actor.object).chain(&mut actor.components) {
                let twin = theirs.objects().find(|twin| twin.name == object.name);
                let shared: Vec<_> =
                    twin.iter().flat_map(|twin| &twin.properties).map(key).collect();
                object.properties.retain(|property| shared.contains(&key(property)));
                object.properties.sort_by(|a, b| a.name.cmp(&b.name));
                for wait in &mut object.services.waits {
                    (wait.location, wait.locals) = Default::default();
                }
            }
        }
        states.swap(0, 1);
    }
    states[0].difference(&states[1])
}
