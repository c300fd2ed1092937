use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use epok_model::AssetKind::TileMap as KIND;
use miniz_oxide::deflate::{compress_to_vec, compress_to_vec_zlib};
use psxtask_assets::texture::{Depth, Texture};
use psxtask_assets::{Cooked, Result, Source, tilemap};
use serde_json::json;

use crate::{assert_refused, cook, damage, in_memory, png};

const CELLS: [u32; 4] = [1, 0, 2, 0x8000_0002];
const CSV: &str = "<data encoding='csv'>\n1,0,\n2,2147483650\n</data>";
const TILESET: &str = "<tileset name='set' tilewidth='8' tileheight='8'><image source='tiles.png'/>
<tile id='1' type='Coin'><properties><property name='solid' type='bool' value='true'/></properties></tile>
</tileset>";

fn tmx(data: &str, more: &str) -> String {
    format!(
        "<?xml version='1.0' encoding='UTF-8'?>
<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8' infinite='0'>
<tileset firstgid='1' source='../art/set.tsx'/>
<layer name='ground'>{data}</layer>{more}
</map>"
    )
}

fn tmj() -> String {
    let solid = json!({"name": "solid", "type": "bool", "value": true});
    json!({
        "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "image": "..\\art\\tiles.png", "tilewidth": 8, "tileheight": 8,
                      "tiles": [{"id": 1, "properties": [solid]}]}],
        "layers": [{"type": "group", "layers": [{"type": "tilelayer", "data": CELLS}]}],
    })
    .to_string()
}

fn with_files<T>(path: &str, map: &str, run: impl Fn(&[(&str, &[u8])]) -> T) -> T {
    let image = png(16, 8, |x, y| [x as u8 * 16, y as u8 * 32, 0, 255]);
    run(&[(path, map.as_bytes()), ("art/set.tsx", TILESET.as_bytes()), ("art/tiles.png", &image)])
}

fn cook_map(path: &str, map: &str) -> Result<Cooked> {
    with_files(path, map, |files| cook(KIND, files))
}

fn objects_of(map: &str, more: &[(&str, &[u8])]) -> Vec<tilemap::Object> {
    with_files("maps/a.tmx", map, |files| {
        let files = in_memory(&[files, more].concat());
        tilemap::objects(&Source::open(&files, "maps/a.tmx").unwrap()).unwrap()
    })
}

#[test]
fn every_way_of_saving_a_map_gives_the_same_result() {
    let plain = cook_map("maps/a.tmx", &tmx(CSV, "")).unwrap();
    let raw = CELLS.map(u32::to_le_bytes).concat();
    let gzip =
        [&[0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3], &compress_to_vec(&raw, 6)[..], &[0; 8]].concat();
    let packed = [("", raw.clone()), ("zlib", compress_to_vec_zlib(&raw, 6)), ("gzip", gzip)];
    let base64 = packed.map(|(how, bytes)| {
        format!(
            "<data encoding='base64' compression='{how}'>\n  {}\n</data>",
            STANDARD.encode(bytes)
        )
    });
    let elements = "<data><tile gid='1'/><tile/><tile gid='2'/><tile gid='2147483650'/></data>";
    for data in base64.iter().map(String::as_str).chain([elements]) {
        let from_windows = format!("\u{feff}{}", tmx(data, "").replace('\n', "\r\n"));
        assert_eq!(cook_map("maps/a.tmx", &from_windows).unwrap(), plain, "{data}");
    }

    // The ids of the sheets come from the map's path, so only they may differ.
    let from_json = cook_map("maps/a.TMJ", &tmj()).unwrap();
    assert_eq!(from_json.parts[0].cooked, plain.parts[0].cooked);
    assert_eq!(from_json.data.len(), plain.data.len());
    assert!(from_json.data.iter().zip(&plain.data).filter(|(a, b)| a != b).count() <= 4);
}

#[test]
fn objects_are_given_by_their_centres() {
    let map = tmx(
        CSV,
        "<objectgroup offsetx='100'>
<object id='1' name='gate' type='Door' x='10' y='20' width='4' height='8'/>
<object id='2' gid='2' x='16' y='16' width='8' height='8'><properties>
<property name='opens' type='object' value='1'/><property name='skin' type='file' value='../art/tiles.png'/>
</properties></object>
<object id='3' name='a note'/><object id='4' type='Bat' gid='9' x='8' y='8' width='8' height='4' rotation='90'/>
</objectgroup><tileset firstgid='9' objectalignment='top'/>",
    );
    let objects = objects_of(&map, &[]);
    let summary: Vec<_> = objects.iter().map(|it| (&*it.name, &*it.class, it.position)).collect();
    assert_eq!(
        summary,
        [
            ("gate", "Door", [112.0, 24.0]),
            ("Coin_2", "Coin", [120.0, 12.0]),
            ("Bat_4", "Bat", [106.0, 8.0])
        ]
    );
    assert_eq!(
        json!(objects[1].properties),
        json!({"opens": "gate", "skin": "art/tiles.png", "solid": true})
    );
}

#[test]
fn a_reference_reaches_its_object_whatever_the_names() {
    let map = tmx(
        CSV,
        "<objectgroup><object id='1' name='exit' type='Door'/><object id='7' name='exit' type='Door'/>
<object id='8' type='Door'><properties><property name='to' type='object' value='7'/>
<property name='back' type='object' value='1'/><property name='none' type='object' value='0'/>
</properties></object></objectgroup>",
    );
    let objects = objects_of(&map, &[]);
    assert_eq!((&*objects[0].name, &*objects[1].name), ("exit", "exit#7"));
    assert_eq!(json!(objects[2].properties), json!({"to": "exit#7", "back": "exit"}));
}

#[test]
fn the_nearest_project_gives_classes_their_defaults() {
    let class = |name, members| json!({"type": "class", "name": name, "members": members});
    let loot =
        json!({"name": "loot", "type": "class", "propertyType": "Loot", "value": {"count": 2}});
    let project = json!({"objectTypesFile": "art/types.xml", "propertyTypes": [
        class("Mob", json!([{"name": "hp", "type": "int", "value": 7}, loot,
                            {"name": "speed", "type": "float", "value": 1.5}])),
        class("Loot", json!([{"name": "count", "type": "int", "value": 1},
                             {"name": "icon", "type": "file", "value": "art/tiles.png"},
                             {"name": "rare", "type": "bool", "value": false}])),
        class("Wall", json!([{"name": "solid", "type": "bool", "value": true}])),
        {"type": "enum", "name": "Mood", "values": ["Calm"]},
    ]})
    .to_string();
    let types = "<objecttypes><objecttype name='Bat'><property name='skin' type='file' \
        default='tiles.png'/><property name='hp' type='int'/></objecttype></objecttypes>";
    let more = [("Game.tiled-project", project.as_bytes()), ("art/types.xml", types.as_bytes())];
    let map = tmx(
        CSV,
        "<objectgroup><object id='1' class='Mob'><properties><property name='speed' type='float' value='3'/>
<property name='loot' type='class' propertytype='Loot'><properties><property name='rare' type='bool' value='true'/>
</properties></property></properties></object><object id='2' type='Bat'/></objectgroup>",
    );
    let objects = objects_of(&map, &more);
    let loot = json!({"count": 2, "icon": "art/tiles.png", "rare": true});
    assert_eq!(json!(objects[0].properties), json!({"speed": 3.0, "loot": loot}));
    assert_eq!(json!(objects[0].defaults), json!({"hp": 7}));
    assert_eq!(json!(objects[1].defaults), json!({"hp": 0, "skin": "art/tiles.png"}));

    let nearer = [more[0], ("maps/other.TILED-PROJECT", b"{}")];
    assert!(objects_of(&map, &nearer)[0].defaults.is_empty());
    let with = |map: &str, more: &[(&str, &[u8])]| {
        with_files("maps/a.tmx", map, |files| cook(KIND, &[files, more].concat()))
    };
    let walls = with(&map.replace("name='ground'", "class='Wall'"), &more).unwrap();
    assert_eq!(solids_of(&walls.data), [2, 0, 2, 2]);
    let rivals = [more[0], ("b.tiled-project", b"{}")];
    assert_refused(with(&map, &rivals), "maps/a.tmx:1:", "could be the map's project");
}

#[test]
fn what_the_console_shows_differently_is_a_warning() {
    let warnings = |from: &str, to: &str| {
        let cooked = cook_map("maps/a.tmx", &tmx(CSV, "").replace(from, to)).unwrap();
        cooked.warnings.iter().map(ToString::to_string).collect::<String>()
    };
    for (from, to, expected) in [
        (
            "name='ground'",
            "opacity='0.8'",
            ":4:1: warning: layer ``: its opacity of 0.80 is drawn as 1",
        ),
        ("name='ground'", "mode='add'", "its blend mode `add`"),
        ("infinite='0'", "backgroundcolor='#102030'", "Background Color"),
        (
            "</layer>",
            "</layer><objectgroup><object><text>Hi</text></object></objectgroup>",
            ":7:29: warning: a text",
        ),
    ] {
        assert!(warnings(from, to).contains(expected), "{}", warnings(from, to));
    }
    assert_eq!(warnings("name='ground'", "opacity='0.5'"), "");
}

#[test]
fn what_cannot_be_shown_is_refused_at_its_line() {
    for (from, to, line, words) in [
        ("orthogonal", "isometric", 1, "only orthogonal"),
        ("width='2' height='2'", "width='4000' height='4000'", 1, "2097152 cells"),
        (" width='2'", " width='4000000000'", 1, "32767 pixels"),
        (" width='2'", " width='wide'", 2, "`width` cannot be `wide`"),
        ("tilewidth='8'", "tilewidth='3'", 1, "from 4 to 256"),
        (
            "</layer>",
            "</layer><objectgroup><object gid='1' width='9e9' height='9e9'/></objectgroup>",
            7,
            "too large",
        ),
        (
            "</layer>",
            "</layer><objectgroup><object template='lost.tx'/></objectgroup>",
            7,
            "`maps/lost.tx`",
        ),
        ("1,0,", "1,", 4, "layer `ground`: it has 3 tiles"),
        ("1,0,", "1,3,", 4, "no tileset has the tile 3"),
        ("'csv'>\n1,0,\n2,2147483650", "'base64' compression='zstd'>AAAA", 4, "zstd"),
        ("set.tsx", "lost.tsx", 1, "cannot read `art/lost.tsx`"),
        ("../art", "../../art", 1, "outside the game's folder"),
        ("</layer>", "</lawyer>", 7, "damaged"),
        ("</layer>", &"<group>".repeat(100_000), 7, "nest over 64 deep"),
        ("</layer>", &format!("</layer>{}", "<objectgroup/>".repeat(256)), 1, "257 layers"),
        ("name='ground'", "offsetx='3'", 4, "solid cells cannot have an offset"),
        (
            "<data",
            "<properties><property name='solid' value='true'/></properties><data",
            4,
            "type bool",
        ),
    ] {
        let map = tmx(CSV, "").replace(from, to);
        assert_refused(cook_map("maps/a.tmx", &map), &format!("maps/a.tmx:{line}:"), words);
    }
    assert_refused(cook_map("maps/a.json", "{\n\"width\": -1}"), "maps/a.json:2:", "Tiled");
}

/// The `epok::Solidity` of the four cells.
fn solids(map: &str) -> [u8; 4] {
    solids_of(&cook_map("maps/a.tmx", map).unwrap().data)
}

fn solids_of(data: &[u8]) -> [u8; 4] {
    let distance = i32::from_le_bytes(data[24..28].try_into().unwrap());
    [0, 2, 4, 6].map(|shift| data[24 + distance as usize] >> shift & 3)
}

#[test]
fn cells_are_solid_by_their_tile_their_layer_or_its_group() {
    let map = tmx(CSV, "");
    assert_eq!(solids(&map), [0, 0, 2, 2]);
    assert_eq!(solids(&map.replace("name='ground'", "visible='0'")), [0, 0, 2, 2]);
    assert_eq!(solids(&map.replace("name='ground'", "opacity='0'")), [0, 0, 2, 2]);
    assert_eq!(solids(&map.replace("name='ground'", "parallaxx='0.5'")), [0; 4]);
    let group =
        "<group><properties><property name='One_Way' type='bool' value='true'/></properties>";
    let grouped = map.replace("<layer", &format!("{group}<layer"));
    assert_eq!(solids(&grouped.replace("</layer>", "</layer></group>")), [1, 0, 1, 1]);
}

#[test]
fn a_map_takes_its_depth_from_its_settings() {
    let with = |settings: &str| {
        with_files("maps/a.tmx", &tmx(CSV, ""), |files| {
            cook(KIND, &[files, &[("maps/a.tmx.toml", settings.as_bytes())]].concat())
        })
    };
    let cooked = with("depth = 16").unwrap();
    assert_eq!(Texture::new(&cooked.parts[0].cooked.data).depth, Depth::Sixteen);
    assert_refused(with("max_size = 8"), "maps/a.tmx.toml:1:1:", "`depth`");
}

#[test]
fn damaged_maps_are_refused() {
    with_files("maps/a.tmx", &tmx(CSV, ""), |files| damage(KIND, files));
    with_files("maps/a.tmj", &tmj(), |files| damage(KIND, files));
}
