//! The services at their limits, and what they say when they cannot do as asked.

use std::sync::LazyLock;

use psxtask_testkit::Played;

use crate::{game, logged};

const TICKS: u32 = 1100;

static PLAYED: LazyLock<Played> = LazyLock::new(|| game("crowd").play(TICKS, ""));

#[test]
fn full_tables_have_room_for_timers_and_listeners_that_renew_themselves() {
    let busy: Vec<_> = PLAYED.actors().iter().filter(|actor| actor["class"] == "Busy").collect();
    assert_eq!(busy.len(), 512);
    for actor in busy {
        assert_eq!(actor["properties"], serde_json::json!({"rings": 3, "heard": 2}), "{actor}");
    }
}

#[test]
fn an_override_shares_the_timer_of_its_method() {
    // Only the timer that was set last, on tick 20 for 12 ticks, fires.
    assert_eq!(PLAYED.number("zombie", "attacks"), 32.0);
}

#[test]
fn angles_keep_turning_and_small_ones_stay_as_written() {
    let [x, y, z] = PLAYED.vector("top", "rotation")[..] else { panic!("three angles") };
    let turned = f64::from(701 * TICKS);
    assert_eq!((x, y % 360.0, z % 360.0), (-99_999.5, turned % 360.0, -turned % 360.0));
}

#[test]
fn a_chain_has_256_attachments_from_either_end() {
    let lines = logged(&PLAYED);
    assert_eq!(lines[lines.len() - 3..], ["refused 257", "then true", "refused 257"]);
    assert!(PLAYED.log.contains("Link was not attached: a chain has at most 256 attachments"));
}

#[test]
fn a_missing_component_is_reported_once_for_each_line() {
    let warnings: Vec<_> = PLAYED.log.lines().filter(|line| line.contains("Top.lua")).collect();
    let expected = [
        "8: play_sequence did nothing: Top has no epok::TimelineComponent",
        "9: play_audio did nothing: Top has no epok::AudioComponent",
        "10: play_effect did nothing: Top has no epok::EffectComponent",
        "11: set_text did nothing: Top has no epok::TextComponent",
    ];
    assert_eq!(warnings, expected.map(|line| format!("assets/scripts/Top.lua:{line}")));
}
