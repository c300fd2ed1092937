//! Stacks, anchors, panels, bars and typewriter text, with no script.

use crate::art::{Art, Color};
use crate::game;

const RED: Color = [31, 0, 0];
const GREEN: Color = [0, 31, 0];
const BLUE: Color = [0, 0, 31];

/// A UI actor with these lines, and components given as a class's first word and its properties.
fn ui(lines: &str, components: &[(&str, &str)]) -> String {
    let component = |(class, properties): &(&str, &str)| {
        format!("{{ class = '{class}Component', properties = {{ {properties} }} }},")
    };
    let components: String = components.iter().map(component).collect();
    format!(
        "[[actor]]\nclass = 'UIActor'\n{}\ncomponent = [{components}]\n",
        lines.replace("; ", "\n")
    )
}

/// The nine slices of `art`, whose corners are 3x3, with its 2x2 middle magnified or repeated.
fn sliced(art: &Art, width: i32, height: i32, tiled: bool) -> Art {
    let texel = |at: i32, length: i32| match at {
        0..3 => at,
        _ if at >= length - 3 => 8 - (length - at),
        _ if tiled => 3 + (at - 3) % 2,
        _ => 3 + (at - 3) * 2 / (length - 6),
    };
    Art::new(width, height, |x, y| art.get(texel(x, width), texel(y, height)))
}

#[test]
fn actors_find_their_places_with_no_coordinates() {
    let [red, green, blue] =
        ["color = [1, 0, 0]", "color = [0, 1, 0]", "color = [0, 0, 1]"].map(|it| ("Image", it));
    const FRAME: &str = "texture = 'assets/frame.png', corner_size = [3, 3]";
    // Its one character is a white block of 4x4, and its space is 1 pixel wide.
    const FONT: &str = "font = 'assets/block.png'";
    let (frame, icon) = (Art::gradient(8, 8, 9), Art::gradient(6, 4, 20));
    let mut screen = Art::screen();
    let mut actors = Vec::new();

    let anchors = "TopLeft Top TopRight Left Center Right BottomLeft Bottom BottomRight";
    for (n, anchor) in (0..).zip(anchors.split(' ')) {
        let anchor = format!("anchor = '{anchor}', margin = 2");
        actors.push(ui("rect_size = [10, 6]", &[("Anchor", &anchor), red]));
        screen.draw(&Art::flat(10, 6, RED), [2, 155, 308][n % 3], [2, 117, 232][n / 3]);
    }

    // A column that is 30 wide inside its padding, and as tall as what it holds.
    let (panel, words) =
        (format!("{FRAME}, padding = 5"), format!("{FONT}, text = 'xxxx xxxx xx'"));
    actors.extend([
        ui(
            "name = 'column'; rect_position = [20, 20]; rect_size = [40, 0]",
            &[("Panel", &panel), ("Stack", "gap = 2")],
        ),
        ui("inside = 'column'; rect_size = [0, 3]", &[green]),
        ui("inside = 'column'; rect_size = [9, 9]; active = false", &[red]),
        ui("inside = 'column'", &[("Menu", "items = ['closed']")]),
        ui("inside = 'column'", &[("Text", &words)]),
        ui(
            "inside = 'column'; name = 'row'",
            &[("Stack", "direction = 'Row', gap = 1, alignment = 'End'")],
        ),
        ui("inside = 'row'", &[("Image", "texture = 'assets/icon.png'")]),
        ui("inside = 'row'; rect_size = [5, 7]", &[blue]),
        ui("inside = 'row'; rect_size = [2, 0]", &[green]),
        ui("inside = 'column'; rect_size = [10, 2]; rect_position = [1, 0]", &[blue]),
        ui(
            "inside = 'column'; rect_size = [2, 2]",
            &[("Anchor", "anchor = 'BottomRight', margin = 0"), red],
        ),
    ]);
    screen.draw(&sliced(&frame, 40, 36, false), 20, 20);
    for (width, height, color, x, y) in [
        (30, 3, GREEN, 25, 25),
        (16, 4, [31; 3], 25, 30),
        (16, 4, [31; 3], 25, 34),
        (8, 4, [31; 3], 42, 34),
        (5, 7, BLUE, 32, 40),
        (2, 7, GREEN, 38, 40),
        (10, 2, BLUE, 36, 49),
        (2, 2, RED, 53, 49),
    ] {
        screen.draw(&Art::flat(width, height, color), x, y);
    }
    screen.draw(&icon, 25, 43);

    // A panel fits its own text, also the part that is not typed yet. The break is a character.
    let panel = format!("{FRAME}, padding = 4, tiled = true");
    let typed = format!("{FONT}, text = \"xx\\nxx x\", visible_characters = 4");
    let anchor = ("Anchor", "anchor = 'Right', margin = 20");
    actors.push(ui("rect_position = [0, -30]", &[anchor, ("Panel", &panel), ("Text", &typed)]));
    screen.draw(&sliced(&frame, 21, 16, true), 279, 82);
    screen.draw(&Art::flat(8, 4, [31; 3]), 283, 86);
    screen.draw(&Art::flat(4, 4, [31; 3]), 283, 90);

    // Black bars on blue, since a colour would be shaded.
    for (y, value, filled) in
        [(150, -1.0, 0), (160, 0.01, 1), (170, 2.0, 10), (180, 7.99, 39), (190, 9.0, 40)]
    {
        let properties = format!(
            "value = {value}, maximum = 8, color = [0, 0, 0], background_color = [0, 0, 1]"
        );
        let place = format!("rect_position = [100, {y}]; rect_size = [42, 0]");
        actors.push(ui(&place, &[("Bar", &properties)]));
        screen.draw(&Art::flat(42, 8, BLUE), 100, y);
        screen.draw(&Art::flat(filled, 6, [0; 3]), 101, y + 1);
    }

    let played = game(&actors)
        .file("assets/frame.png", frame.png())
        .file("assets/icon.png", icon.png())
        .file("assets/block.png", Art::flat(4, 4, [31; 3]).png())
        .file("assets/block.png.toml", "cell = [4, 4]\ncharacters = 'x'")
        .play(1, "");
    screen.assert_shown(&played.picture);
}
