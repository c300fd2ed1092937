use crate::art::Art;
use crate::{actor, game, widget};

#[test]
fn images_fill_their_rects_by_layer_and_then_in_scene_order() {
    const A: &str = "texture = 'assets/a.png'";
    let a = Art::gradient(8, 4, 20);
    let image = |rect, properties: &str| widget(rect, "ImageComponent", properties);
    let played = game(&[
        image([10, 10, 8, 4], A),
        image([30, 10, 80, 24], A),
        image([-4, 40, 23, 9], &format!("{A}, tiled = true")),
        image([120, 10, 0, 0], A),
        image([10, 60, 20, 20], "color = [1, 0, 0], layer = 100"),
        image([15, 65, 20, 20], "color = [0, 1, 0]"),
        image([20, 70, 20, 20], "color = [0, 0, 1]"),
        image([-3000, 230, 9000, 900], "color = [1, 1, 0]"),
        actor("UIActor", "name = 'panel'\nrect_position = [200, 10]", "ImageComponent", ""),
        actor(
            "UIActor",
            "attach = 'panel'\nrect_position = [5, 5]\nrect_size = [8, 4]",
            "ImageComponent",
            A,
        ),
        actor("Actor2D", "position = [14, 64]", "SpriteComponent", &format!("{A}, layer = 1000")),
    ])
    .file("assets/a.png", a.png())
    .play(1, "");

    let mut screen = Art::screen();
    screen.draw(&a, 10, 10);
    screen.draw(&a.magnified(10, 6), 30, 10);
    screen.draw(&Art::new(23, 9, |x, y| a.get(x % 8, y % 4)), -4, 40);
    screen.draw(&Art::flat(20, 20, [0, 31, 0]), 15, 65);
    screen.draw(&Art::flat(20, 20, [0, 0, 31]), 20, 70);
    screen.draw(&Art::flat(20, 20, [31, 0, 0]), 10, 60);
    screen.draw(&Art::flat(320, 10, [31, 31, 0]), 0, 230);
    screen.draw(&a, 205, 15);
    screen.assert_shown(&played.picture);
}

#[test]
fn pictures_stay_exact_when_they_are_magnified_past_the_screen() {
    let art = Art::new(170, 50, |x, y| Some([x as u8 % 5, y as u8 % 3, 9]));
    let places = [(-7, -20, 2, 2), (-401, 80, 6, 1), (-3, 130, 3, 4)];
    let images = places.map(|(x, y, across, down)| {
        widget([x, y, 170 * across, 50 * down], "ImageComponent", "texture = 'assets/a.png'")
    });
    let mut screen = Art::screen();
    for (x, y, across, down) in places {
        screen.draw(&art.magnified(across, down), x, y);
    }
    screen.assert_shown(&game(&images).file("assets/a.png", art.png()).play(1, "").picture);
}

const CHARACTERS: &str = "a0127-é?";

/// Text in the grid font: 4x4 cells, and a space that is a third of the line's height.
fn lettering(font: &Art, text: &str) -> Art {
    let mut line = Art::new(200, 4, |_, _| None);
    let mut pen = 0;
    for character in text.chars() {
        let cell = CHARACTERS.chars().position(|known| known == character);
        if let Some(cell) = cell {
            line.draw(&font.crop(cell as i32 * 4, 0, 4, 4), pen, 0);
        }
        pen += if cell.is_some() { 4 } else { 1 };
    }
    line.crop(0, 0, pen, 4)
}

#[test]
fn text_is_laid_out_in_each_kind_of_font() {
    let font = Art::gradient(32, 4, 31);
    let text = |rect, more: &str| {
        widget(rect, "TextComponent", &format!("font = 'assets/grid.png', {more}"))
    };
    let descriptor = "common lineHeight=7\npage id=0 file=\"grid.png\"\n\
        char id=65 x=5 y=1 width=3 height=2 xoffset=-1 yoffset=2 xadvance=6";
    let built_in = |scale: i32| {
        let properties = format!("text = 'L T', color = [1, 0, 0], scale = {scale}");
        widget([scale * scale * 6, 160, 0, 0], "TextComponent", &properties)
    };
    let played = game(&[
        text([10, 10, 0, 0], "text = 'aéz'"),
        text([10, 20, 100, 0], "text = 'a{}a', number = -217, digits = 5, alignment = 'Right'"),
        text([10, 30, 100, 20], "text = '{}', alignment = 'Center', vertical_alignment = 'Middle'"),
        text([10, 60, 21, 20], "text = \"aa 11 222\\n7\", vertical_alignment = 'Bottom'"),
        text([10, 90, 0, 0], "text = 'a7', scale = 3"),
        widget([10, 110, 20, 10], "ImageComponent", ""),
        text([12, 112, 0, 0], "text = '12', shadow = true"),
        widget([10, 130, 0, 0], "TextComponent", "font = 'assets/font.fnt', text = \"AA\\nA\""),
        built_in(1),
        built_in(2),
        built_in(3),
        built_in(6),
    ])
    .file("assets/grid.png", font.png())
    .file("assets/grid.png.toml", format!("cell = [4, 4]\ncharacters = '{CHARACTERS}'"))
    .file("assets/font.fnt", descriptor)
    .play(1, "");

    let mut screen = Art::screen();
    screen.draw(&Art::flat(20, 10, [31; 3]), 10, 110);
    screen.draw(&lettering(&font, "12").tinted(|_| [0; 3]), 13, 113);
    let lines = [
        ("aé?", 10, 10),
        ("a-00217a", 78, 20),
        ("0", 58, 38),
        ("aa 11", 10, 68),
        ("222", 10, 72),
        ("7", 10, 76),
        ("12", 12, 112),
    ];
    for (line, x, y) in lines {
        screen.draw(&lettering(&font, line), x, y);
    }
    screen.draw(&lettering(&font, "a7").magnified(3, 3), 10, 90);
    for (x, y) in [(9, 132), (15, 132), (9, 139)] {
        screen.draw(&font.crop(5, 1, 3, 2), x, y);
    }
    let letters = Art::new(15, 7, |x, y| {
        let inked = if x < 10 { x == 0 || y == 6 && x < 5 } else { x == 12 || y == 0 };
        inked.then_some([31, 0, 0])
    });
    for scale in [1, 2, 3, 6] {
        screen.draw(&letters.magnified(scale, scale), scale * scale * 6, 160);
    }
    screen.assert_shown(&played.picture);
}
