//! Menus, fades and translations, in a game that is made of the listings in docs/interface.md.

use std::fs;

use psxtask_testkit::{Game, Picture, Played, repository};

use crate::{PSXTASK, actor, scene, widget};

/// Each listing's first line is a comment with its path.
fn manual() -> Game {
    let page = fs::read_to_string(repository().join("docs/interface.md")).unwrap();
    let game = Game::new(PSXTASK).settings("lua_profile = 2\nscenes = ['main']");
    for block in page.split("```").skip(1).step_by(2) {
        let (heading, text) = block.split_once('\n').unwrap().1.split_once('\n').unwrap();
        game.write(heading.rsplit(' ').next().unwrap(), text);
    }
    game
}

/// Presses each button for one tick.
fn presses(presses: &[(u32, &str)]) -> String {
    presses.iter().map(|(tick, button)| format!("{tick} 0 {button}\n{} 0\n", tick + 1)).collect()
}

/// What the scripts logged after `> `.
fn said(played: &Played) -> Vec<&str> {
    played.log.lines().filter_map(|line| Some(line.split_once("> ")?.1)).collect()
}

/// The first row with a pixel in the default colour of a menu's focus.
fn cursor_row(picture: &Picture) -> Option<usize> {
    picture.find(|[r, g, b]| r > 240 && (208..232).contains(&g) && b < 100).first().map(|it| it.1)
}

const GUARD: &str = "local Guard = epok.Actor2D:extend()
Guard.jumps = 0
---@async
function Guard:begin_play()
    epok.log('> begins')
    local box = epok.find('Dialogue')
    local question = epok.text.replace(epok.translate('gate.ask'), '{name}', 'Mira')
    local answer = box:ask(question, epok.translate('gate.yes'), 'No')
    epok.log('> answer ', answer)
    answer = box:ask('Bye', '', '')
    epok.log('> answer ', answer)
end
function Guard:tick(delta_seconds)
    if epok.input.pressed(epok.Button.Cross) then self.jumps = self.jumps + 1 end
end
return Guard";

#[test]
fn the_manuals_dialogue_box_and_pause_menu_work() {
    let backdrop = widget([0, 0, 320, 100], "ImageComponent", "layer = -1");
    let dialogue = "[[actor]]\nname = 'box'\nclass = 'Dialogue'\nactive = false\n".into();
    let actors =
        scene(&[dialogue, backdrop, "[[actor]]\nname = 'guard'\nclass = 'Guard'\n".into()]);
    let mut game =
        manual().script("Guard", GUARD).scene("main", &format!("include = ['pause']\n{actors}"));

    // The question's 20 characters take 40 ticks. The first pause takes the pad from its answers.
    let input = presses(&[
        (50, "Start"),
        (52, "Down"),
        (54, "Start"),
        (58, "Down"),
        (62, "Cross"),
        (80, "Cross"),
        (90, "Start"),
        (95, "Cross"),
    ]);
    let typing = game.play(21, &input);
    assert_eq!(typing.actor("box.line")["components"][0]["properties"]["visible_characters"], 11);
    assert_eq!(cursor_row(&typing.picture), None);
    // The box is 8 from the bottom and has a padding of 8. A line is 10, and gaps are 4 and 2.
    let first_answer = 240 - 8 - 72 + 8 + 10 + 4;
    assert_eq!(cursor_row(&game.play(57, &input).picture), Some(first_answer));
    assert_eq!(cursor_row(&game.play(60, &input).picture), Some(first_answer + 12));
    // Down is held as the pause ends, which is no press to the menu below it.
    let held = presses(&[(50, "Start")]) + "52 0 Down\n54 0 Down Start\n55 0 Down\n";
    assert_eq!(cursor_row(&game.play(60, &held).picture), Some(first_answer));

    let fading = game.play(110, &input);
    assert_eq!(said(&fading), ["begins", "answer 2", "answer 0"]);
    assert_eq!(fading.number("guard", "jumps"), 1.0, "a menu uses its press up");
    assert!(fading.picture.pixel(5, 5)[0].abs_diff(128) <= 16, "half of the fade has passed");

    let restarted = game.play(160, &input);
    assert_eq!(said(&restarted), ["begins", "answer 2", "answer 0", "begins"]);
    assert_eq!(restarted.picture.pixel(5, 5)[0] >> 3, 31);
    game.set_mode("vm_bytecode");
    let interpreted = game.play(160, &input);
    assert_eq!((said(&interpreted), &interpreted.picture), (said(&restarted), &restarted.picture));
}

const CHOOSER: &str = "local Chooser = epok.UIActor:extend()
---@async
function Chooser:begin_play()
    local menu = epok.component(self, 'epok.MenuComponent')
    for round = 1, 3 do
        local choice = menu:choose()
        epok.log('> ', choice, ' ', epok.language(), ' ', epok.translate('hints.' .. (round % 2 + 1)))
        epok.set_language('fr')
    end
    local replaced = epok.screen.fade(1, 9)
    epok.screen.fade(1, 0, epok.Vector3(1, 0.5, 0))
    local has_ended = epok.wait_end(replaced)
    epok.log('> ', has_ended)
end
return Chooser";

#[test]
fn a_grid_is_steered_and_its_text_follows_the_language() {
    const FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    let label = |y, text: &str| {
        let properties = format!("font = 'assets/sans.ttf', text = {text}");
        widget([10, y, 0, 0], "TextComponent", &properties)
    };
    // The grid is 1 3 4 / 5 6 7 / 8.
    let menu = "items = ['a', '', 'c', 'd', 'e', 'f', 'g', 'h'], disabled = [false, false, true], \
                columns = 3, rows = 2, can_cancel = true";
    let actors = [
        actor("Chooser", "", "MenuComponent", menu),
        label(100, "{ key = 'gate.yes' }"),
        label(130, "'Yes'"),
        label(160, "'?'"),
    ];
    let game = manual()
        .script("Chooser", CHOOSER)
        .scene("main", &scene(&actors))
        .file("assets/sans.ttf", fs::read(FONT).unwrap());
    game.replace("assets/text/fr.toml", "Oui", "Ж");
    game.replace("assets/text/fr.toml", "\"Levez les yeux.\"", "\"\"");

    // The item 3 is disabled. A held direction repeats after 24 ticks, and then every 6.
    let input = presses(&[(2, "Right"), (4, "Cross"), (6, "Up"), (8, "Cross"), (10, "Up")])
        + "12 0 Left\n40 0\n"
        + &presses(&[(50, "Cross"), (52, "Circle")]);
    let ink = |played: &Played, top: usize| {
        let mut found = played.picture.find(|color| color != [0; 3]);
        found.retain(|(_, y)| (top..top + 30).contains(y));
        found.into_iter().map(|(x, y)| (x, y - top)).collect::<Vec<_>>()
    };
    let english = game.play(7, &input);
    assert!(english.log.contains("assets/text/fr.toml lacks `hints.1`"), "{}", english.log);
    assert_eq!(ink(&english, 100), ink(&english, 130));
    let french = game.play(9, &input);
    let shown = ink(&french, 100);
    assert!(shown.len() > 30 && shown != ink(&french, 130) && shown != ink(&french, 160));

    game.replace("assets/text/fr.toml", "Baissez", "Ouvrez");
    let ended = game.play(55, &input);
    assert_eq!(
        said(&ended),
        ["8 en Look down.", "6 fr Look up.", "0 fr Ouvrez les yeux.", "false"]
    );
    assert_eq!(ended.picture.find(|color| color.map(|it| it >> 3) != [31, 16, 0]), []);
}
