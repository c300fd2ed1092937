//! The menu of `interface.toml`, which all the programs share.

use super::runs::Signal;
use super::value::Value;
use super::{Frame, World};
use crate::constructs::Construct;
use crate::game::Button;

/// The numbers of the items that are not empty.
const ITEMS: [i64; 3] = [1, 3, 4];
const DISABLED: i64 = 4;

#[derive(Clone, Copy, Default)]
pub struct Menu {
    is_open: bool,
    opened_in_pause: bool,
    /// An index in `ITEMS`.
    cursor: usize,
}

impl World<'_> {
    pub fn work_menu(&self, button: Button) {
        let menu = self.menu.get();
        if !menu.is_open || self.is_paused.get() && !menu.opened_in_pause {
            return;
        }
        let step = |by| self.menu.set(Menu { cursor: (menu.cursor + by) % ITEMS.len(), ..menu });
        match button {
            Button::Down => step(1),
            Button::Up => step(ITEMS.len() - 1),
            Button::Cross if ITEMS[menu.cursor] == DISABLED => {}
            Button::Cross => self.close_menu(ITEMS[menu.cursor]),
            Button::Circle => self.close_menu(0),
        }
    }

    pub fn close_menu(&self, choice: i64) {
        self.menu.set(Menu { is_open: false, ..self.menu.get() });
        self.signal(Signal::Menu, Value::int(choice));
    }
}

impl Frame<'_> {
    pub async fn choose(&mut self) -> Value {
        self.end_if_cancelled().await;
        let opened_in_pause = self.world.wants_pause.get();
        self.world.menu.set(Menu { is_open: true, opened_in_pause, ..self.world.menu.get() });
        let choice = self.wait_for(Signal::Menu).await;
        self.world.reach_if(choice.holds(), Construct::ChosenItem);
        choice
    }
}
