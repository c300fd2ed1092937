use psxtask_testkit::MODES;

use crate::art::Art;
use crate::{actor, game, widget};

fn changer(class: &str, parent: &str, target: &str) -> String {
    format!(
        "local {class} = epok.{parent}:extend()
{class}.skin = epok.AssetRef('Texture')
function {class}:tick(delta_seconds)
    if epok.input.pressed(14, 0) then
        epok.set_texture({target}, self.skin)
        epok.play_effect({target})
    end
end
return {class}"
    )
}

#[test]
fn set_texture_and_play_effect_work_in_every_mode() {
    const SKIN: &str = "properties = { skin = 'assets/new.png' }";
    const OLD: &str = "texture = 'assets/old.png'";
    let (old, new) = (Art::flat(8, 8, [31, 0, 0]), Art::gradient(8, 8, 31));
    let part =
        |class: &str, line: &str| format!("[[actor.component]]\nclass = '{class}'\n{line}\n");
    let mut game = game(&[
        actor("Hero", &format!("position = [20, 20]\n{SKIN}"), "SpriteComponent", OLD),
        part("EffectComponent", "properties = { effect = 'assets/dot.toml', offset = [30, 0, 0] }"),
        widget([80, 16, 8, 8], "ImageComponent", OLD),
        part("Skinner", SKIN),
        actor("Actor3D", "", "CameraComponent", ""),
        actor("Actor3D", "position = [0, 0, -4]", "MeshComponent", &format!("{OLD}, unlit = true")),
        part("Skinner", "properties = { skin = 'assets/green.png' }"),
    ])
    .script("Hero", &changer("Hero", "Actor2D", "self.ref"))
    .script("Skinner", &changer("Skinner", "ActorComponent", "self.ref"))
    .file("assets/old.png", old.png())
    .file("assets/new.png", new.png())
    .file("assets/green.png", Art::flat(8, 8, [0, 31, 0]).png())
    .file("assets/dot.toml", "[[emitter]]\nburst = 1\nsize = 4");

    let mut before = Art::flat(320, 60, [0; 3]);
    let mut after = before.clone();
    for x in [16, 80] {
        before.draw(&old, x, 16);
        after.draw(&new, x, 16);
    }
    after.draw(&Art::flat(4, 4, [31; 3]), 48, 18);
    before.assert_shown(&game.play(4, "").picture);
    for mode in MODES {
        game.set_mode(mode);
        let picture = game.play(4, "2 0 cross").picture;
        after.assert_shown(&picture);
        assert!(matches!(picture.pixel(160, 120), [0, 224..=255, 0]), "{mode}: the cube is green");
    }
}

const DIRECTOR: &str = "local Director = epok.Actor2D:extend()
Director.dart = epok.AssetRef('ParticleEffect', 'assets/dart.toml')
Director.label = epok.ActorRef()
Director.held = epok.EffectHandle()
Director.stopped = epok.EffectHandle()
Director.ticks = 0
Director.still_playing = true
Director.on_screen = epok.Vector2(0, 0)

function Director:begin_play()
    self.held = epok.play_effect(self.dart, epok.Vector2(20, 100))
    self.stopped = epok.play_effect(self.dart, epok.Vector2(20, 120))
    epok.set_text(self.label, 'a', 1 + 2, true)
    self.on_screen = epok.camera2d.to_screen(epok.Vector2(7, 9))
end

function Director:tick(delta_seconds)
    self.ticks = self.ticks + 1
    if self.ticks == 5 then
        epok.pause_effect(self.held)
        epok.stop_effect(self.stopped)
        epok.component(self, 'epok.SpriteComponent'):play_once(1, 2, 30)
    elseif self.ticks == 25 then
        epok.resume_effect(self.held)
    end
    self.still_playing = epok.is_effect_playing(self.stopped)
end
return Director";

#[test]
fn scripts_set_text_and_stop_pause_and_resume_effects_in_every_mode() {
    let sheet = Art::gradient(16, 4, 9);
    let director = "name = 'director'\nposition = [202, 102]\nproperties = { label = 'label' }";
    let mut game = game(&[
        actor("UIActor", "name = 'label'", "TextComponent", "text = 'old'"),
        widget([0, 20, 0, 0], "TextComponent", "text = 'a3true'"),
        actor("Director", director, "SpriteComponent", "texture = 'assets/sheet.png', frame_size = [4, 4]"),
    ])
    .settings("lua_profile = 2")
    .script("Director", DIRECTOR)
    .file("assets/sheet.png", sheet.png())
    .file("assets/dart.toml", "looping = true\nduration = 0.25\n[[emitter]]\nburst = 1\nlifetime = 0.25\ndirection = [1, 0]\nspeed = 60");

    for mode in MODES {
        game.set_mode(mode);
        let played = game.play(30, "");
        let authored = Art::of(&played.picture).crop(0, 20, 60, 10);
        let mut screen = Art::screen();
        screen.draw(&authored, 0, 0);
        screen.draw(&authored, 0, 20);
        screen.draw(&sheet.crop(8, 0, 4, 4), 200, 100);
        // Of the 29 ticks since its birth, the dart was paused for 20.
        screen.draw(&Art::flat(1, 1, [31; 3]), 29, 100);
        screen.assert_shown(&played.picture);
        assert!(played.picture.find(|color| color[0] > 240).len() > 100, "there is text");
        assert_eq!(played.property("director", "still_playing"), false);
        assert_eq!(played.property("director", "on_screen"), &serde_json::json!([7, 9]));
    }
}
