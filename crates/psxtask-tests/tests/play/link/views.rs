//! What each player sees.

use psxtask_emu::{Picture, Session};

use super::{Pair, duel};

/// The left, top, right and bottom pixels of a colour, given by the channels that are bright.
fn bounds(picture: &Picture, channels: [u8; 3]) -> Option<[usize; 4]> {
    let has_color = |&(_, pixel): &(_, &[u8; 3])| pixel.map(|it| u8::from(it > 128)) == channels;
    let places = picture.pixels.iter().enumerate().filter(has_color);
    let corners = places.map(|(index, _)| [index % 320, index / 320, index % 320, index / 320]);
    corners.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

fn middle(picture: &Picture, channels: [u8; 3]) -> Option<[usize; 2]> {
    let [left, top, right, bottom] = bounds(picture, channels)?;
    Some([left + right, top + bottom].map(|twice| (twice + 4) / 8 * 4))
}

const RED: [u8; 3] = [1, 0, 0];
const BLUE: [u8; 3] = [0, 0, 1];
const YELLOW: [u8; 3] = [1, 1, 0];
const GREEN: [u8; 3] = [0, 1, 0];
const WHITE: [u8; 3] = [1, 1, 1];
const CYAN: [u8; 3] = [0, 1, 1];
const MAGENTA: [u8; 3] = [1, 0, 1];

#[test]
fn one_console_splits_the_screen() {
    let mut console = Session::start(&duel("main", ""), drop).unwrap();
    // Once in each frame buffer.
    for picture in [(); 2].map(|()| console.picture().unwrap()) {
        assert_eq!(bounds(&picture, RED), Some([0, 0, 319, 118]));
        assert_eq!(bounds(&picture, BLUE), Some([0, 121, 319, 239]));
        assert_eq!(middle(&picture, YELLOW), Some([160, 60]));
        assert_eq!(middle(&picture, GREEN), Some([160, 180]));
        assert_eq!(bounds(&picture, WHITE), Some([0, 0, 7, 7]));
        assert_eq!(bounds(&picture, CYAN), Some([0, 232, 7, 239]));
        assert_eq!(bounds(&picture, MAGENTA), Some([312, 116, 319, 123]));
    }

    let mut flat = Session::start(&duel("flat", ""), drop).unwrap().picture().unwrap();
    let below = Picture { pixels: flat.pixels.split_off(320 * 120), ..flat };
    assert_eq!(bounds(&flat, RED), Some([156, 56, 163, 63]));
    // The line between the halves covers its first row.
    assert_eq!(bounds(&below, RED), Some([0, 1, 7, 7]));
}

#[test]
fn each_linked_console_shows_its_own_player() {
    let mut pair = Pair::linked(0, ["9 0", "9 0"]);
    pair.run_to(1, 60);
    let [host, guest] = pair.consoles.each_mut().map(|console| console.picture().unwrap());
    for (picture, [sky, cube, mark], others) in [
        (host, [RED, YELLOW, WHITE], [BLUE, GREEN, CYAN]),
        (guest, [BLUE, GREEN, CYAN], [RED, YELLOW, WHITE]),
    ] {
        assert_eq!(bounds(&picture, sky), Some([0, 0, 319, 239]));
        assert_eq!(middle(&picture, cube), Some([160, 120]));
        assert!(bounds(&picture, mark).is_some() && bounds(&picture, MAGENTA).is_some());
        assert_eq!(others.map(|color| bounds(&picture, color)), [None; 3]);
    }
}
