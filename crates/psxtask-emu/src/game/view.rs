//! Ways of looking at a game that change its frames and not its simulation
//! (runtime/epok/core/debug_view.hpp).

use std::str::FromStr;

use anyhow::{Context, Result};
use epok_model::Fixed;

use super::Session;
use crate::console::words;
use crate::layout::{DebugView, field};
use crate::{Button, Pad};

const SCREEN_MIDDLE: [f64; 2] = [160.0, 120.0];

// What a free camera covers in a second.
const METRES: f64 = 6.0;
const PIXELS: f64 = 240.0;
const DEGREES: f64 = 90.0;
const FAST: f64 = 4.0;
/// How far a stick at rest may be off its centre.
const DEAD_ZONE: u8 = 24;

/// What frames show. The default is what the game itself does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    /// Whether colliders and recent rays are drawn.
    pub colliders: bool,
    /// A camera in place of the game's.
    pub camera: Option<Camera>,
}

/// Where a camera is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Camera {
    /// The point of the 2D world in the middle of the screen.
    Flat([f64; 2]),
    /// A place in the 3D world.
    Spatial {
        /// In metres.
        position: [f64; 3],
        /// In degrees, as an actor's `rotation.y`.
        yaw: f64,
        /// In degrees, as an actor's `rotation.x`.
        pitch: f64,
    },
}

impl Camera {
    /// Moves with the D-pad or the left stick, and down and up with L1 and R1. Turns with the right
    /// stick. Cross is faster.
    pub fn fly(&mut self, pad: Pad, seconds: f64) {
        let tilt = |axis: usize| match pad.sticks[axis] {
            tilt if tilt.unsigned_abs() > DEAD_ZONE => f64::from(tilt) / 128.0,
            _ => 0.0,
        };
        let push = |less, more| f64::from(i8::from(pad.holds(more)) - i8::from(pad.holds(less)));
        let across = tilt(0) + push(Button::Left, Button::Right);
        let back = tilt(1) + push(Button::Up, Button::Down);
        let time = seconds * if pad.holds(Button::Cross) { FAST } else { 1.0 };
        match self {
            Camera::Flat([x, y]) => {
                (*x, *y) = (*x + across * PIXELS * time, *y + back * PIXELS * time);
            }
            Camera::Spatial { position, yaw, pitch } => {
                *yaw -= tilt(2) * DEGREES * seconds;
                *pitch = (*pitch - tilt(3) * DEGREES * seconds).clamp(-90.0, 90.0);
                let [right, _, ahead] = basis(*yaw, *pitch);
                let up = [0.0, push(Button::L1, Button::R1), 0.0];
                for (axis, place) in position.iter_mut().enumerate() {
                    *place +=
                        (right[axis] * across - ahead[axis] * back + up[axis]) * METRES * time;
                }
            }
        }
    }
}

impl FromStr for Camera {
    type Err = String;

    fn from_str(text: &str) -> Result<Camera, String> {
        let number =
            |part: &str| part.trim().parse().ok().filter(|&n| Fixed::from_f64(n).is_some());
        match text.split(',').map(number).collect::<Option<Vec<f64>>>().as_deref() {
            Some(&[x, y]) => Ok(Camera::Flat([x, y])),
            Some(&[x, y, z, ref angles @ ..]) if angles.len() <= 2 => {
                let [yaw, pitch] = [0, 1].map(|index| angles.get(index).copied().unwrap_or(0.0));
                Ok(Camera::Spatial { position: [x, y, z], yaw, pitch })
            }
            _ => Err("a camera is X,Y in a 2D game, and X,Y,Z,YAW,PITCH in a 3D one".into()),
        }
    }
}

impl Session {
    /// Applies to the frames that are drawn from now on.
    pub fn set_view(&mut self, view: View) -> Result<()> {
        let at = self.debug_view()?;
        let mut write = |address, values: &[f64], scale: f64| {
            let words = values.iter().map(|value| (value * scale).round() as i32);
            self.console().write(address, &words.flat_map(i32::to_le_bytes).collect::<Vec<_>>())
        };
        let one = f64::from(Fixed::ONE.0);
        match view.camera {
            Some(Camera::Flat([x, y])) => {
                let corner = [x - SCREEN_MIDDLE[0], y - SCREEN_MIDDLE[1]];
                write(field!(at, DebugView, corner), &corner, 1.0)?;
            }
            Some(Camera::Spatial { position, yaw, pitch }) => {
                write(field!(at, DebugView, basis), basis(yaw, pitch).as_flattened(), one)?;
                write(field!(at, DebugView, eye), &position, one)?;
            }
            None => {}
        }
        write(field!(at, DebugView, shows_colliders), &[view.colliders.into()], 1.0)?;
        write(field!(at, DebugView, is_free), &[view.camera.is_some().into()], 1.0)
    }

    /// The camera of the latest frame.
    pub fn camera(&mut self) -> Result<Camera> {
        let at = self.debug_view()?;
        let mut read = |address, count: usize| {
            let bytes = self.console().read(address, 4 * count)?;
            anyhow::Ok(words(&bytes).map(|word| f64::from(word as i32)).collect::<Vec<_>>())
        };
        if read(field!(at, DebugView, focal_length), 1)? == [0.0] {
            let corner = read(field!(at, DebugView, corner), 2)?;
            return Ok(Camera::Flat([0, 1].map(|axis| corner[axis] + SCREEN_MIDDLE[axis])));
        }
        let (eye, axes) =
            (read(field!(at, DebugView, eye), 3)?, read(field!(at, DebugView, basis), 9)?);
        let (right, ahead) = (&axes[..3], &axes[6..]);
        Ok(Camera::Spatial {
            position: [0, 1, 2].map(|axis| eye[axis] / f64::from(Fixed::ONE.0)),
            yaw: (-right[2]).atan2(right[0]).to_degrees(),
            pitch: ahead[1].atan2(ahead[0].hypot(ahead[2])).to_degrees(),
        })
    }

    fn debug_view(&mut self) -> Result<u32> {
        let symbol = self.console().program().symbol("epok_debug_view").ok();
        Ok(symbol.context("a release build has neither overlay nor free camera")?.start)
    }
}

/// The directions to the right, down and ahead.
fn basis(yaw: f64, pitch: f64) -> [[f64; 3]; 3] {
    let ((sy, cy), (sp, cp)) = (yaw.to_radians().sin_cos(), pitch.to_radians().sin_cos());
    [[cy, 0.0, -sy], [-sy * sp, -cp, -cy * sp], [-sy * cp, sp, -cy * cp]]
}
