//! Plays the game by looking at its state, and writes down the buttons that it holds.

use std::fmt::Write;

use psxtask::playtest::{Button, Playtest, State};

/// The ticks between two looks at the game.
const REACTION: u32 = 4;
const MOST_TICKS: u32 = 4500;

/// Wins the game from its title, and gives the recording.
pub fn win(mut game: Playtest) -> String {
    let state = game.state();
    let mut bot = Bot { game, state, held: Vec::new(), recording: String::new() };
    bot.chapter("The title");
    bot.hold_until(&[], |bot| bot.get("menu/MenuComponent", "is_open") == true);
    bot.hold_until(&[Button::Cross], |bot| bot.state.scene == "garden");

    bot.chapter("The keeper, who is talked into giving a potion");
    bot.walk(&[[-1.3, 3.0]]);
    bot.use_what_is_near();
    assert_eq!(bot.get("bag", "counts.1"), 1);

    bot.chapter("The toadstools, and the key behind the hedge");
    bot.walk(&[[1.5, -1.0], [7.5, -2.8], [10.8, -3.0], [10.6, -6.5], [8.5, -8.7]]);
    bot.use_what_is_near();

    bot.chapter("The gate");
    bot.walk(&[[7.0, -6.5], [10.6, -6.0], [10.8, -3.0], [3.0, -3.0], [0.0, -6.0], [0.0, -11.3]]);
    bot.use_what_is_near();
    bot.walk(&[[0.0, -15.0]]);

    bot.chapter("The guards, and the Ember");
    bot.walk(&[[0.0, 4.5], [2.0, 4.5], [5.0, 4.5], [5.0, 8.0], [5.0, 4.5], [0.0, 4.5]]);
    while bot.game.count("Enemy") > 0 {
        bot.walk(&[[0.0, -3.0], [0.0, -7.0]]);
    }
    bot.walk(&[[0.0, -9.2]]);
    bot.hold_until(&[Button::Cross], |bot| bot.state.scene == "victory");
    bot.hold(&[]);
    bot.recording
}

struct Bot {
    game: Playtest,
    state: State,
    held: Vec<Button>,
    recording: String,
}

impl Bot {
    fn chapter(&mut self, title: &str) {
        writeln!(self.recording, "# {title}").unwrap();
    }

    fn get(&self, object: &str, path: &str) -> psxtask::playtest::Value {
        self.state.get(object, path).unwrap()
    }

    fn number(&self, object: &str, path: &str) -> f64 {
        self.get(object, path).as_f64().unwrap()
    }

    fn hold(&mut self, buttons: &[Button]) {
        assert!(self.state.frame < MOST_TICKS, "the bot is stuck after:\n{}", self.recording);
        if self.held != buttons {
            let names: String = buttons.iter().map(|button| format!(" {button:?}")).collect();
            writeln!(self.recording, "{} 0{names}", self.state.frame + 1).unwrap();
            self.held = buttons.to_vec();
        }
        self.state = self.game.hold(buttons).step(REACTION).state();
    }

    fn hold_until(&mut self, buttons: &[Button], is_done: impl Fn(&Bot) -> bool) {
        while !is_done(self) {
            self.hold(buttons);
        }
    }

    fn tap(&mut self, button: Button) {
        self.hold(&[button]);
        self.hold(&[]);
    }

    /// Reads on until the hero is free again, and gives the second answer to any question.
    fn use_what_is_near(&mut self) {
        self.tap(Button::Cross);
        assert_eq!(self.get("hero", "state"), "Occupied", "nothing is near");
        while self.get("hero", "state") == "Occupied" {
            let line = "dialogue.line/TextComponent";
            let length = self.get(line, "text").as_str().map_or(0, |text| text.chars().count());
            let is_typed = self.number(line, "visible_characters") >= length as f64;
            (0..4).for_each(|_| self.hold(&[]));
            if self.get("dialogue.choices/MenuComponent", "is_open") == true {
                self.tap(Button::Down);
            } else if !is_typed || self.get("hero", "state") != "Occupied" {
                continue;
            }
            self.tap(Button::Cross);
        }
    }

    /// Goes from point to point, and fights what comes near. It ends at a change of scene.
    fn walk(&mut self, points: &[[f64; 2]]) {
        let scene = self.state.scene.clone();
        for &point in points {
            while self.state.scene == scene {
                match self.nearest_enemy().filter(|&enemy| self.distance_to(enemy) < 3.5) {
                    Some(enemy) => self.fight(enemy),
                    None if self.distance_to(point) < 0.35 => break,
                    None => self.hold(&self.toward(point)),
                }
            }
        }
        self.hold(&[]);
    }

    fn fight(&mut self, enemy: [f64; 2]) {
        let mut buttons = self.toward(enemy);
        if self.distance_to(enemy) < 1.8 && !self.held.contains(&Button::Square) {
            buttons.push(Button::Square);
        }
        self.hold(&buttons);
    }

    fn place_of(&self, actor: &str) -> [f64; 2] {
        ["position.x", "position.z"].map(|path| self.number(actor, path))
    }

    fn distance_to(&self, [x, z]: [f64; 2]) -> f64 {
        let [hero_x, hero_z] = self.place_of("hero");
        (x - hero_x).hypot(z - hero_z)
    }

    fn nearest_enemy(&self) -> Option<[f64; 2]> {
        let enemies = self.state.actors_of("Enemy").unwrap();
        let names = enemies.iter().map(|enemy| enemy.object.name.as_str());
        let alive = names.filter(|name| self.number(name, "health") > 0.0);
        let places = alive.map(|name| self.place_of(name));
        places.min_by(|&a, &b| self.distance_to(a).total_cmp(&self.distance_to(b)))
    }

    /// The directions on the pad, which are those of the camera.
    fn toward(&self, [x, z]: [f64; 2]) -> Vec<Button> {
        let [hero_x, hero_z] = self.place_of("hero");
        let yaw = self.number("camera/FollowCamera", "yaw").to_radians();
        let (down, right) = ((z - hero_z).atan2(x - hero_x) + yaw).sin_cos();
        let tilts = [
            (Button::Right, right),
            (Button::Left, -right),
            (Button::Down, down),
            (Button::Up, -down),
        ];
        tilts.into_iter().filter(|tilt| tilt.1 > 0.38).map(|tilt| tilt.0).collect()
    }
}
