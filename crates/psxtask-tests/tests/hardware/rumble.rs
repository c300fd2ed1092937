//! `epok.input.rumble`, from a script to the emulated pads' motors.

use psxtask_emu::{Button, Pace, Pad};

use crate::{game, start};

const SHAKER: &str = "---@class Shaker : epok.Actor3D
local Shaker = epok.Actor3D:extend()
function Shaker:tick(delta_seconds)
    if epok.input.pressed(epok.Button.Cross) then
        epok.input.rumble(2.0, 0.5)
        epok.input.rumble(0.25, 100.0, 1)
        epok.input.rumble(1.0, 1.0, 2)
    elseif epok.input.pressed(epok.Button.Circle) then
        epok.input.rumble(0.0, 1.0, 1)
    end
end
return Shaker
";

#[test]
fn each_pad_shakes_as_hard_and_as_long_as_asked() {
    let game = game()
        .settings("lua_profile = 2")
        .script("Shaker", SHAKER)
        .scene("main", "[[actor]]\nclass = 'Shaker'\n");
    let (mut session, _) = start(&game.build());
    session.set_pace(Pace::Real).unwrap();
    let mut play = |button: Button, frames: u32| -> Vec<[(u16, u16); 2]> {
        session.console().set_pad(0, Pad::holding(&[button])).unwrap();
        let frame = |_| {
            session.play_frame().unwrap();
            session.console().rumble().unwrap().map(|motors| (motors.large, motors.small))
        };
        (0..frames).map(frame).collect()
    };
    let still = (0, 0);
    assert!(play(Button::Select, 15).iter().all(|&pads| pads == [still; 2]));

    let frames = play(Button::Cross, 50);
    let full = (0xffff, 0xffff);
    assert_eq!(frames.iter().filter(|[first, _]| *first == full).count(), 30, "{frames:x?}");
    // A quarter of the way from the slowest speed, 0x60, to the fastest.
    assert_eq!(frames[49], [still, (0x8787, 0)]);
    assert_eq!(play(Button::Circle, 8)[7], [still; 2]);
}
