//! Maps that Tiled itself has saved, compared with what `tmxrasterizer` draws of them.

use std::collections::BTreeMap;
use std::fs;

use epok_model::{AssetKey, AssetKind, Registry};
use psxtask_assets::texture::{Picture, TRANSPARENT};
use psxtask_assets::{Cooked, Source, tilemap};
use serde_json::{Value, json};

use crate::{Random, Reader, cook, png, run};

/// The tilesets and templates, in other folders than the map's.
const FILES: [(&str, &str); 5] = [
    (
        "sets/ground.tsx",
        "<tileset name='ground' tilewidth='7' tileheight='6' margin='1' spacing='2'>
<image source='../art/keyed.png' trans='ff00ff' width='36' height='16'/>
<tile id='3'><animation><frame tileid='3' duration='100'/><frame tileid='4' duration='200'/></animation></tile>
</tileset>",
    ),
    (
        "sets/raised.tsx",
        "<tileset name='raised' tilewidth='7' tileheight='6'><tileoffset x='3' y='-2'/>
<image source='../art/keyed.png' width='36' height='16'/>
<tile id='0'><animation><frame tileid='0' duration='50'/><frame tileid='6' duration='150'/></animation></tile>
</tileset>",
    ),
    (
        "sets/props.tsx",
        "<tileset name='props' tilewidth='12' tileheight='20'>
<tile id='0' type='Tree'><image source='../art/tall.png' width='12' height='20'/>
<properties><property name='bark' type='file' value='../art/tall.png'/></properties></tile>
<tile id='1'><image source='../art/tall.png' width='12' height='20'/></tile>
<tile id='5'><image source='../art/small.png' width='4' height='2'/></tile></tileset>",
    ),
    (
        "kits/bush.tx",
        "<template><tileset firstgid='1' source='../sets/props.tsx'/>
<object gid='2' width='24' height='20'/></template>",
    ),
    (
        "kits/deep/oak.tj",
        r#"{"type": "template", "tileset": {"firstgid": 1, "source": "../../sets/props.tsx"},
"object": {"name": "oak", "gid": 1, "width": 24, "height": 40, "rotation": 0, "visible": true,
"properties": [{"name": "age", "type": "int", "value": 3}, {"name": "leaf", "type": "file", "value": "../../art/small.png"}]}}"#,
    ),
];

const TILESETS: &str = "<tileset firstgid='1' source='../sets/ground.tsx'/>
<tileset firstgid='20' source='../sets/raised.tsx'/><tileset firstgid='40' source='../sets/props.tsx'/>";

/// A folder in which Tiled has saved `maps/a.tmx` and `maps/a.json`.
struct Saved(tempfile::TempDir);

impl Saved {
    fn new(attributes: &str, layers: &str) -> Self {
        let saved = Self(tempfile::tempdir().unwrap());
        let map = format!(
            "<map version='1.8' orientation='orthogonal' width='12' height='10' tilewidth='7' \
             tileheight='6' {attributes}>{TILESETS}{layers}</map>"
        );
        // The near miss of the colour key is the key in the console's five bits.
        let keyed = png(36, 16, |x, y| match (x + 2 * y) % 9 {
            0 => [255, 0, 255, 255],
            1 => [250, 2, 250, 255],
            _ => [x as u8 % 12 * 16, y as u8 * 16, 64, 255],
        });
        let tall =
            png(12, 20, |x, y| [0, x as u8 / 2 * 32, y as u8 / 2 * 24, 255 * u8::from(x != y)]);
        let small = png(4, 2, |x, y| [200, x as u8 * 48, y as u8 * 200, 255]);
        let images = [("art/keyed.png", keyed), ("art/tall.png", tall), ("art/small.png", small)];
        let texts = FILES.into_iter().chain([("maps/draft.tmx", map.as_str())]);
        for (path, bytes) in texts.map(|(path, text)| (path, text.into())).chain(images) {
            let path = saved.0.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        for format in ["tmx", "json"] {
            let saved_as = format!("maps/a.{format}");
            run(saved.0.path(), "tiled", &["--export-map", format, "maps/draft.tmx", &saved_as]);
        }
        // The rasterizer does not read templates.
        let detach = ["--export-map", "--detach-templates", "maps/draft.tmx", "maps/detached.tmx"];
        run(saved.0.path(), "tiled", &detach);
        saved
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let others =
            ["maps/a.tmx", "maps/a.json", "art/keyed.png", "art/tall.png", "art/small.png"];
        let paths = FILES.into_iter().map(|(path, _)| path).chain(others);
        paths.map(|path| (path.into(), fs::read(self.0.path().join(path)).unwrap())).collect()
    }

    /// Compares both files at a tick. `corner` is where in the map the rasterizer's image starts.
    #[track_caller]
    fn assert_drawn_alike(&self, tick: usize, corner: [i32; 2]) {
        let milliseconds = (tick * 1000 / 60).to_string();
        let options =
            ["--no-smoothing", "--advance-animations", &milliseconds, "maps/detached.tmx", "a.png"];
        run(self.0.path(), "tmxrasterizer", &options);
        let expected = Picture::decode(&fs::read(self.0.path().join("a.png")).unwrap()).unwrap();
        assert!(expected.texels.iter().filter(|&&texel| texel != TRANSPARENT).count() > 1000);
        for path in ["maps/a.tmx", "maps/a.json"] {
            let key = AssetKey::new(AssetKind::TileMap, path);
            let map = psxtask_assets::cook(&key, &self.files(), &Registry::default()).unwrap();
            let drawn = draw(&map, tick, corner, [expected.width, expected.height]);
            let wrong = (0..).zip(drawn.texels.iter().zip(&expected.texels));
            let wrong = wrong.filter(|(_, (drawn, expected))| drawn != expected);
            let wrong: Vec<_> =
                wrong.map(|(n, _)| (n % expected.width, n / expected.width)).collect();
            assert!(
                wrong.is_empty(),
                "{path}: {} differ: {:?}",
                wrong.len(),
                &wrong[..wrong.len().min(30)]
            );
        }
    }
}

/// Draws a cooked map's layers as the console does.
fn draw(map: &Cooked, tick: usize, corner: [i32; 2], [width, height]: [u32; 2]) -> Picture {
    let data = Reader(&map.data);
    let tile_size = [data.half(4) as i32, data.half(6) as i32];
    let mut picture = Picture::blank(width, height);
    for layer in (0..data.half(8)).map(|index| data.follow(12) + 28 * index) {
        let columns = data.half(layer);
        for cell in 0..columns * data.half(layer + 2) {
            let Some(index) = data.half(data.follow(layer + 24) + 2 * cell).checked_sub(1) else {
                continue;
            };
            let mut tile = data.follow(20) + 8 * index;
            while data.half(tile + 6) != 0 && tick % data.half(tile + 6) >= data.half(tile + 4) {
                tile += 8;
            }
            let (u, v) = (i32::from(map.data[tile]), i32::from(map.data[tile + 1]));
            assert_eq!(u % 2, 0);
            let page = data.page(map, 16, data.half(tile + 2));
            let [left, top] = [(0, cell % columns), (1, cell / columns)].map(|(axis, cells)| {
                let of_map = i32::from(data.half(28 + 2 * axis) as i16);
                of_map + data.word(layer + 4 + 4 * axis) + cells as i32 * tile_size[axis]
                    - corner[axis]
            });
            let even_width = (tile_size[0] + 1) & !1;
            for (x, y) in (0..tile_size[1]).flat_map(|y| (0..even_width).map(move |x| (x, y))) {
                let texel = page.texel((u + x) as u32, (v + y) as u32);
                let (x, y) = ((left + x) as u32, (top + y) as u32);
                if texel != TRANSPARENT && x < width && y < height {
                    picture.set(x, y, texel);
                }
            }
        }
    }
    picture
}

/// Random cells of these tiles, flipped in every way.
fn csv(count: usize, tiles: &[u32], seed: u32) -> String {
    let mut random = Random(seed);
    let cell = |_| match tiles[random.below(tiles.len() as u32) as usize] {
        0 => "0".to_owned(),
        tile => (tile | random.below(8) << 29).to_string(),
    };
    (0..count).map(cell).collect::<Vec<_>>().join(",")
}

fn layer(attributes: &str, tiles: &[u32]) -> String {
    let cells = csv(120, tiles, tiles.len() as u32);
    format!(
        "<layer width='12' height='10' {attributes}><data encoding='csv'>{cells}</data></layer>"
    )
}

#[test]
fn tiles_of_any_size_and_offset_overlap_as_in_tiled() {
    let layers = [
        layer("", &[1, 2, 4, 8]),
        layer("", &[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 20, 21, 41, 45]),
        format!(
            "<group tintcolor='#ff00ff'>{}</group>",
            layer("tintcolor='#ffff00'", &[0, 0, 0, 0, 0, 2])
        ),
        layer("opacity='0'", &[1]),
    ];
    let saved = Saved::new("renderorder='left-up'", &layers.concat());
    saved.assert_drawn_alike(0, [0, 0]);
    saved.assert_drawn_alike(8, [0, 0]);
}

#[test]
fn an_infinite_map_keeps_its_origin() {
    let chunk = |x: i32, y: i32| {
        let cells = csv(256, &[0, 1, 2, 5], (x + y).unsigned_abs());
        format!("<chunk x='{x}' y='{y}' width='16' height='16'>{cells}</chunk>")
    };
    let chunks = [chunk(-32, -16), chunk(0, 0), chunk(-16, 0)].concat();
    let layer =
        format!("<layer width='12' height='10'><data encoding='csv'>{chunks}</data></layer>");
    let objects = "<objectgroup><object id='1' gid='41' x='-50' y='-30' width='12' height='20'/></objectgroup>";
    Saved::new("infinite='1'", &(layer + objects)).assert_drawn_alike(0, [-32 * 7, -16 * 6]);
}

#[test]
fn tile_objects_are_scenery_or_actors() {
    let scenery = "<objectgroup>
<object id='1' gid='41' x='3' y='44' width='12' height='20'/>
<object id='2' gid='2147483689' x='8' y='41' width='24' height='40'/>
<object id='3' gid='41' x='40' y='5' width='12' height='20' rotation='90'/>
<object id='4' template='../kits/bush.tx' x='50' y='50'/>
<object id='5' gid='22' x='30' y='58' width='14' height='12'/>
<object id='6' gid='41' x='70' y='22' width='12' height='20' visible='0'/></objectgroup>";
    // These are beyond the rasterizer's image.
    let actors = "<objectgroup>
<object id='7' template='../kits/deep/oak.tj' x='200' y='100'/>
<object id='8' template='../kits/deep/oak.tj' x='300' y='100' width='12' height='20' visible='0'>
<properties><property name='age' type='int' value='9'/></properties></object>
<object id='9' gid='2147483688' x='400' y='100' width='12' height='20'/>
<object id='10' type='Pit' x='500' y='100' rotation='90'><polygon points='0,0 40,-10 20,30'/></object>
</objectgroup>";
    let saved = Saved::new("", &[scenery, actors].concat());
    saved.assert_drawn_alike(0, [0, 0]);

    let oak = |age| json!({"age": age, "bark": "art/tall.png", "leaf": "art/small.png"});
    let expected = json!([
        ["oak", "Tree", [212.0, 80.0], [2.0, 2.0], true, oak(3)],
        ["oak#8", "Tree", [306.0, 90.0], [1.0, 1.0], false, oak(9)],
        ["Tree_9", "Tree", [406.0, 90.0], [-1.0, 1.0], true, {"bark": "art/tall.png"}],
        ["Pit_10", "Pit", [490.0, 120.0], [1.0, 1.0], true, {}],
    ]);
    for path in ["maps/a.tmx", "maps/a.json"] {
        let files = saved.files();
        let objects = tilemap::objects(&Source::open(&files, path).unwrap()).unwrap();
        let summary = |it: &tilemap::Object| {
            json!([it.name, it.class, it.position, it.scale, it.visible, it.properties])
        };
        assert_eq!(objects.iter().map(summary).collect::<Value>(), expected, "{path}");
    }
}

/// Tiled 1.9 added these, so the expected pixels follow its manual.
#[test]
fn a_tile_may_be_a_rectangle_of_its_image_and_be_scaled_to_the_grid() {
    let image = png(16, 8, |x, y| [x as u8 * 16, y as u8 * 32, 0, 255]);
    let source = Picture::decode(&image).unwrap();
    let drawn = |tileset: &str, rect: &str| {
        let map = format!(
            "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>
<tileset firstgid='1' {tileset}><tile id='0' {rect}><image source='a.png'/></tile></tileset>
<layer><data encoding='csv'>1</data></layer></map>"
        );
        let files = [("a.tmx", map.as_bytes()), ("a.png", &image)];
        draw(&cook(AssetKind::TileMap, &files).unwrap(), 0, [0, 0], [8, 8])
    };
    let whole = drawn("", "x='8' y='0' width='8' height='8'");
    let rect = "x='3' y='1' width='4' height='2'";
    let stretched = drawn("tilerendersize='grid'", rect);
    let fitted = drawn("tilerendersize='grid' fillmode='preserve-aspect-fit'", rect);
    for (x, y) in (0..64).map(|n| (n % 8, n / 8)) {
        assert_eq!(whole.get(x, y), source.get(8 + x, y));
        assert_eq!(stretched.get(x, y), source.get(3 + x / 2, 1 + y / 4));
        let inside = (2..6).contains(&y).then(|| source.get(3 + x / 2, y / 2));
        assert_eq!(fitted.get(x, y), inside.unwrap_or(TRANSPARENT));
    }
}
