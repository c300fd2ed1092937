use psxtask_testkit::MODES;

use crate::{assert_near, component, game};

#[test]
fn curves_drive_properties_and_markers_call_methods_in_every_mode() {
    let mut game = game("timelines");
    for mode in MODES {
        game.set_mode(mode);
        let played = game.play(90, "");
        let state = |door| {
            (
                played.vector(door, "position")[1],
                played.number(door, "creak"),
                played.number(door, "trail"),
            )
        };
        assert_eq!(state("early"), (6.0, -100.0, 12.0), "{mode}: 1.5 s in");
        assert_eq!(state("late"), (2.0, 100.0, 1.0), "{mode}: 0.5 s in");
        assert_eq!(state("done"), (8.0, -100.0, 193.0), "{mode}: ended, with an override");
        assert_eq!(state("loop"), (2.0, 100.0, 1_231_231.0), "{mode}: 4.5 s in");
        assert_eq!(state("idle"), (0.0, 0.0, 0.0), "{mode}");

        // A quarter of the way: t², t (2 - t) and t² (3 - 2 t).
        assert_near(&played.vector("late", "scale"), &[1.25, 1.5, 0.75], 0.0);
        assert_near(&played.vector("late", "rotation"), &[28.0, 0.0, 10.0], 0.0);
        assert_eq!(["early", "late"].map(|door| played.property(door, "open")), [true, false]);
        assert_eq!(component(&played, "lamp", "LightComponent")["kind"], "Ambient");
    }
}

#[test]
fn a_handle_pauses_resumes_and_stops_its_own_playing() {
    let director = r#"
local Director = epok.SceneScriptActor:extend()
Director.door = epok.ActorRef(Door)
Director.old = epok.SequenceHandle()
Director.new = epok.SequenceHandle()
Director.ticks = 0
Director.played = 0
function Director:tick(delta_seconds)
    self.ticks = self.ticks + 1
    if self.ticks == 1 then
        self.old = epok.play_sequence(self.door)
        self.new = epok.play_sequence(self.door)
    elseif self.ticks == 5 then
        epok.stop_sequence(self.old)
    elseif self.ticks == 16 then
        epok.pause_sequence(self.new)
    elseif self.ticks == 46 then
        epok.resume_sequence(self.new)
    elseif self.ticks == 61 then
        epok.stop_sequence(self.new)
    end
    if epok.is_sequence_playing(self.new) then
        self.played = self.played + 1
        self.door.position.x = epok.to_fixed(self.played)
    end
end
return Director"#;
    let game = game("timelines").settings("lua_profile = 2").script("Director", director);
    let script = r#"script = { class = "Director", properties = { door = "idle" } }"#;
    game.write(
        "assets/scenes/main.toml",
        format!("{script}\n{}", game.read("assets/scenes/main.toml")),
    );
    assert_eq!(game.play(90, "").vector("idle", "position"), [60.0, 2.0, 0.0]);
}

#[test]
fn a_mistake_is_reported_at_its_line() {
    let game = game("timelines");
    let clean = game.read("assets/door.toml");
    for (right, wrong, error) in [
        ("\"Door\"", "\"Dor\"", "1:9: unknown class `Dor`"),
        ("position.y", "postion.y", "4:12: Door has no property `postion`"),
        ("position.y", "position.w", "4:12: `position` has no component `w`"),
        ("position.y", "lamp", "4:12: a track drives numbers, vectors, Bools and enums"),
        ("[[0, 0], [2, 8]]", "[[3, 0], [2, 8]]", "5:18: keys must be in order of time"),
        ("[[0, 0], [2, 8]]", "[[0, 0], [2, nan]]", "5:21: a key of `position.y` must be a number"),
        ("[[0, 0], [2, 8]]", "[]", "5:8: a track has 1 to 65535 keys"),
        ("[5, 9, -3]", "[5, 9]", "10:29: `scale` takes 3 numbers"),
        ("\"Ambient\"", "\"Dim\"", "34:27: a key of `kind` must be one of \"Directional\""),
        ("\"lamp\"", "\"open\"", "31:10: `open` is not a reference"),
        ("time = 0", "time = -1", "41:8: a time must be from 0"),
        ("\"ended\"", "\"tick\"", "38:9: Door has no method `tick` with no parameters"),
        ("\"Door\"", "\"Door\"\nduration = 1", "6:18: this is after the timeline's `duration`"),
    ] {
        let broken = clean.replacen(right, wrong, 1).replace('\n', "\r\n");
        game.write("assets/door.toml", format!("\u{feff}{broken}"));
        game.run(&["psx"]).failed_with(&format!("assets/door.toml:{error}"));
    }
}
