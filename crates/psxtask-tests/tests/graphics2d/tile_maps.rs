use serde_json::json;

use crate::art::Art;
use crate::{actor, game, scene};

const COLUMNS: i32 = 60;
const ROWS: i32 = 40;

/// Tiles 1 to 3 with each of the eight flips, and gaps.
fn cell(column: i32, row: i32) -> u32 {
    let tile = (column + row * 2) as u32 % 4;
    if tile == 0 { 0 } else { tile | (row as u32 % 8) << 29 }
}

/// The tileset has a margin of 1 and a spacing of 2.
fn tile(tileset: &Art, cell: u32) -> Art {
    let mut art = tileset.crop(1 + ((cell & 3) as i32 - 1) * 10, 1, 8, 8);
    for (bit, flip) in
        [(29, Art::transposed as fn(&Art) -> Art), (31, Art::mirrored), (30, Art::upside_down)]
    {
        if cell >> bit & 1 != 0 {
            art = flip(&art);
        }
    }
    art
}

fn cells() -> Vec<u32> {
    (0..COLUMNS * ROWS).map(|n| cell(n % COLUMNS, n / COLUMNS)).collect()
}

fn tmx() -> String {
    let csv = cells().iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    format!(
        "<map orientation='orthogonal' width='{COLUMNS}' height='{ROWS}' tilewidth='8' tileheight='8'>
<tileset firstgid='1' tilewidth='8' tileheight='8' margin='1' spacing='2'><image source='tiles.png'/>
<tile id='2'><animation><frame tileid='2' duration='100'/><frame tileid='0' duration='200'/></animation></tile>
</tileset>
<imagelayer parallaxx='0.5' offsety='60' repeatx='1'><image source='sky.png'/></imagelayer>
<layer><data encoding='csv'>{csv}</data></layer>
<imagelayer offsetx='100' offsety='100'><image source='leaf.png'/>
<properties><property name='foreground' type='bool' value='true'/></properties></imagelayer>
<imagelayer offsetx='300' offsety='200' opacity='0.5'><image source='hero.png'/></imagelayer>
<imagelayer visible='0'><image source='sky.png'/></imagelayer>
</map>"
    )
}

fn tmj() -> String {
    let frames = json!([{"tileid": 2, "duration": 100}, {"tileid": 0, "duration": 200}]);
    json!({
        "orientation": "orthogonal", "width": COLUMNS, "height": ROWS, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 2,
                      "image": "tiles.png", "tiles": [{"id": 2, "animation": frames}]}],
        "layers": [
            {"type": "imagelayer", "parallaxx": 0.5, "offsety": 60, "repeatx": true, "image": "sky.png"},
            {"type": "tilelayer", "data": cells()},
            {"type": "imagelayer", "offsetx": 100, "offsety": 100, "image": "leaf.png",
             "properties": [{"name": "foreground", "type": "bool", "value": true}]},
            {"type": "imagelayer", "offsetx": 300, "offsety": 200, "opacity": 0.5, "image": "hero.png"},
        ],
    })
    .to_string()
}

#[test]
fn maps_scroll_under_the_camera_as_tiled_shows_them() {
    let tileset = Art::new(30, 10, |x, y| (x != y + 2).then_some([x as u8, y as u8, 12]));
    let (sky, leaf, hero) =
        (Art::gradient(24, 9, 31), Art::gradient(11, 13, 1), Art::flat(30, 30, [31, 31, 0]));
    let game = game(&[])
        .file("assets/map.tmx", tmx())
        .file("assets/map.tmj", tmj())
        .file("assets/tiles.png", tileset.png())
        .file("assets/sky.png", sky.png())
        .file("assets/leaf.png", leaf.png())
        .file("assets/hero.png", hero.png());

    // The second camera is held in by its limits. The third tile turns into the first from tick 6
    // of every 18.
    for (file, camera, (left, top), ticks, third) in [
        ("map.tmx", "offset = [10, 0]", (34, 13), 5, 3),
        ("map.tmj", "limit_min = [50, -90], limit_max = [480, 234]", (50, -6), 24, 1),
    ] {
        let actors = [
            actor(
                "Actor2D",
                "position = [100, 100]",
                "SpriteComponent",
                "texture = 'assets/hero.png'",
            ),
            actor("Actor2D", "", "TileMapComponent", &format!("map = 'assets/{file}'")),
            actor(
                "Actor2D",
                "position = [184, 133]",
                "Camera2DComponent",
                &format!("{camera}, background = [0, 1, 0]"),
            ),
        ];
        game.write("assets/scenes/main.toml", scene(&actors));

        let mut screen = Art::flat(320, 240, [0, 31, 0]);
        for copy in -20..20 {
            screen.draw(&sky, copy * 24 - left + (left + 160) / 2, 60 - top);
        }
        for (n, cell) in (0..).zip(cells()).filter(|&(_, cell)| cell != 0) {
            let cell = if cell & 3 == 3 { cell & !3 | third } else { cell };
            screen.draw(&tile(&tileset, cell), n % COLUMNS * 8 - left, n / COLUMNS * 8 - top);
        }
        let behind = screen.crop(300 - left, 200 - top, 30, 30);
        let veiled =
            behind.tinted(|[red, green, blue]| [(red + 31) / 2, (green + 31) / 2, blue / 2]);
        screen.draw(&veiled, 300 - left, 200 - top);
        screen.draw(&hero, 85 - left, 85 - top);
        screen.draw(&leaf, 100 - left, 100 - top);
        screen.assert_shown(&game.play(ticks, "").picture);
    }
}

#[test]
fn objects_become_actors_as_tiled_shows_them() {
    let map = "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>
<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='a.png'/></tileset><objectgroup>
<object id='1' name='hidden' type='Mob' x='4' y='4' visible='0'/>
<object id='2' name='big' type='Mob' gid='1' x='0' y='32' width='16' height='32'>
<properties><property name='health' type='int' value='9'/></properties></object>
</objectgroup></map>";
    let members = json!([{"name": "health", "type": "int", "value": 7}]);
    let project = json!({"propertyTypes": [{"name": "Mob", "type": "class", "members": members}]});
    let played = game(&["[[actor]]\nfrom = 'assets/a.tmx'\n".into()])
        .script("Mob", "local Mob = epok.Actor2D:extend()\nMob.health = 1\nreturn Mob")
        .file("assets/a.tmx", map)
        .file("assets/a.tiled-project", project.to_string())
        .play(1, "");
    assert_eq!(played.actor("hidden")["active"], false);
    assert_eq!(played.vector("big", "scale"), [2.0, 4.0]);
    assert_eq!(["hidden", "big"].map(|name| played.number(name, "health")), [7.0, 9.0]);
}
