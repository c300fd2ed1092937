//! The second emulator, on a display of its own.

use std::fs;
use std::time::Duration;

use psxtask_assets::card;
use psxtask_testkit::{Game, Running, Screen};

use crate::cards;
use crate::tones::Heard;

const ARGUMENTS: &str = "play --message-format json --emulator mednafen -- -video.driver softfb \
    -psx.xscale 1 -psx.yscale 1 -psx.spu.resamp_quality 0 -soundrecord target/mednafen.wav \
    -sound.driver sdl -sound.period_time 50000 -sound.buffer_time 500";
/// Mednafen keeps pace with its sound device. This one takes 20 seconds of sound in a second.
const FAST_DEVICE: [(&str, &str); 3] =
    [("SDL_AUDIODRIVER", "disk"), ("SDL_DISKAUDIOFILE", "/dev/null"), ("SDL_DISKAUDIODELAY", "2")];
/// It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(400);
const POLL: Duration = Duration::from_millis(100);

/// Plays the game until Mednafen's card holds a save with these values, and gives its sound.
pub fn play_until_saved(game: &Game, expected: &[i32]) -> Heard {
    let screen = Screen::start();
    let mut command = game.command();
    command.args(ARGUMENTS.split_whitespace()).envs(FAST_DEVICE);
    let mut play = Running::spawn(screen.attach(&mut command));

    let is_saved = |_| {
        std::thread::sleep(POLL);
        let card = fs::read(game.root().join(".epok/mednafen/sav/game.0.mcr")).unwrap_or_default();
        let is_expected = |save: &&[u8]| cards::values(save) == expected;
        card.len() == card::BYTES && cards::files(&card).values().any(is_expected)
    };
    let polls = PATIENCE.as_millis() / POLL.as_millis();
    assert!((0..polls).any(is_saved), "Mednafen never saved {expected:?}");
    play.terminate();
    assert_eq!(play.finish(), Some(0));
    let sound = game.root().join("target/mednafen.wav");
    let heard = Heard::read(&sound);
    fs::remove_file(sound).unwrap(); // Mednafen refuses to overwrite it
    heard
}
