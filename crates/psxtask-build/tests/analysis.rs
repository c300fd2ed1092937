//! The analysis of games in memory, and of saved games with unsaved edits.

use std::collections::BTreeSet;
use std::fs;

use camino::Utf8Path;
use epok_model::{AssetKey, AssetKind, Value};
use psxtask_build::{
    Analysis, BuildVariant, CheckedGame, Disk, Files, Memory, Options, Overlay, write_if_changed,
};

const MAIN: &str = "assets/scenes/main.toml";
const HERO: &str = "local Hero = epok.Actor3D:extend()\nHero.speed = 1.0\n\
                    function Hero:tick(delta_seconds)\n    self.speed = 2.0\nend\nreturn Hero\n";

fn game(files: &[(&str, &str)]) -> Memory {
    let mut memory = Memory::default();
    memory.write("Cargo.toml", "");
    files.iter().for_each(|(path, text)| memory.write(*path, text));
    memory
}

fn actor(name: &str, class: &str) -> String {
    format!("[[actor]]\nname = \"{name}\"\nclass = \"{class}\"\n")
}

fn analyze(files: &dyn Files) -> Analysis {
    Analysis::new(files, &Options::default()).unwrap()
}

fn messages(analysis: &Analysis) -> Vec<String> {
    analysis.diagnostics.list.iter().map(ToString::to_string).collect()
}

fn actor_names(analysis: &Analysis) -> Vec<&str> {
    analysis.scenes[0].actors.iter().map(|actor| actor.instance.name.as_str()).collect()
}

fn scene_assets(game: &CheckedGame) -> Vec<Vec<String>> {
    let scenes = game.cooked_scenes().into_iter();
    scenes.map(|scene| scene.assets.into_iter().map(|(asset, _)| asset.path).collect()).collect()
}

#[test]
fn unsaved_edits_count_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let root = Utf8Path::from_path(folder.path()).unwrap();
    let header = |value| {
        format!(
            "#include \"epok.hpp\"\n#include \"../shared/./speed.h\"\n\
             class EPOK_CLASS() Tank : public epok::Actor3D {{ EPOK_PROPERTY() int n = {value}; }};"
        )
    };
    for (path, text) in [
        ("Cargo.toml", ""),
        ("assets/scripts/Hero.lua", HERO),
        ("assets/scripts/Old.lua", "broken"),
        ("assets/scripts/units/Tank.hpp", &header("1")),
        (MAIN, &actor("hero", "Hero")),
    ] {
        write_if_changed(&root.join(path), text.as_bytes()).unwrap();
    }
    let count = || walkdir::WalkDir::new(root).into_iter().count();
    let before = count();

    let mut files = Overlay::new(Disk::new(root));
    files.remove("assets/scripts/Old.lua");
    files.write("assets/scripts/new/Ghost.lua", HERO.replace("Hero", "Ghost"));
    files.write("assets/scripts/units/Tank.hpp", header("SPEED"));
    files.write("assets/scripts/shared/speed.h", "#define SPEED 7\n");
    files.write(MAIN, actor("ghost", "Ghost"));
    let analysis = analyze(&files);
    assert_eq!(messages(&analysis), [""; 0]);
    assert_eq!(actor_names(&analysis), ["ghost"]);
    assert!(analysis.registry.class("Old").is_none());
    assert_eq!(analysis.registry.property("Tank", "n").unwrap().1.default, Some(Value::Int32(7)));
    assert_eq!(analysis.cpp_includes[0].1, "assets/scripts/shared/speed.h");
    assert_eq!(count(), before);
    assert_eq!(fs::read_to_string(root.join(MAIN)).unwrap(), actor("hero", "Hero"));
}

#[test]
fn broken_files_keep_their_classes_and_actors() {
    let scene = actor("hero", "Hero") + &actor("rock", "Actor3D");
    let broken_scene = format!("{scene}position = [1, 2\n");
    let broken_body = HERO.replace("2.0", "missing");
    for (path, text) in [
        ("assets/scripts/Hero.lua", broken_body.as_str()),
        ("assets/scripts/Hero.lua", "local Hero = epok.Actor3D:extend()\nfunction Hero:"),
        ("assets/scripts/Bad.hpp", "class EPOK_CLASS() Bad {"),
        ("ProjectSettings/LuaClasses.epoksettings", "classes: ["),
        ("Cargo.toml", "[package"),
        (MAIN, &broken_scene),
    ] {
        let analysis =
            analyze(&game(&[("assets/scripts/Hero.lua", HERO), (MAIN, &scene), (path, text)]));
        let files: Vec<_> = analysis.diagnostics.list.iter().map(|d| &*d.location.file).collect();
        assert_eq!(files, [path], "{:?}", messages(&analysis));
        assert!(analysis.registry.class("Hero").is_some(), "{path}");
        assert_eq!(actor_names(&analysis), ["hero", "rock"], "{path}");
        assert!(analysis.into_game().is_err());
    }
}

#[test]
fn misnamed_sources_are_reported_with_their_right_names() {
    const UNREAD: &str = "This file is not read, because of how its name ends";
    for (path, message, hint) in [
        ("assets/Scenes/main.toml", "The folder assets/Scenes must be named assets/scenes", ""),
        ("assets/SCRIPTS/a/B.lua", "The folder assets/SCRIPTS must be named assets/scripts", ""),
        ("assets/prefab/Hero.toml", "The folder assets/prefab must be named assets/prefabs", ""),
        ("Assets/scenes/main.toml", "The folder Assets must be named assets", ""),
        ("assets/scenes/main.toml.txt", UNREAD, "rename it to main.toml"),
        ("assets/scenes/main.toml ", UNREAD, "rename it to main.toml"),
        ("assets/prefabs/Hero.TOML.TXT", UNREAD, "rename it to Hero.TOML"),
        ("assets/scripts/Hero.lua.rtf", UNREAD, "rename it to Hero.lua"),
        ("assets/scripts/Tank.hpp.txt", UNREAD, "rename it to Tank.hpp"),
        ("assets/scenes/main.tml", &format!("warning: {UNREAD}"), "rename it to main.toml"),
        ("assets/scenes/main", &format!("warning: {UNREAD}"), "rename it to main.toml"),
        ("assets/scripts/Hero.luau", &format!("warning: {UNREAD}"), "rename it to Hero.lua"),
        ("assets/scripts/fast.c", "warning: This file is not compiled", ""),
        ("assets/scenes/Hero.lua", "warning: This script is not read", "move it to assets/scripts"),
        ("assets/Hero.lua", "warning: This script is not read", "move it to assets/scripts"),
    ] {
        let analysis = analyze(&game(&[(path, "")]));
        assert_eq!(messages(&analysis), [format!("{path}:1:1: {message}")]);
        assert!(hint.is_empty() || analysis.diagnostics.list[0].hints == [hint], "{path}");
    }
    let harmless = [
        "assets/Scenes/hall.glb",
        "assets/scenes/hall.tmx",
        "assets/scenes/README.md",
        "assets/scenes/main.toml.bak",
        "assets/scripts/LICENSE",
        "assets/scripts/Old.lua.disabled",
        "assets/scripts/notes.txt",
        "assets/scripts/stylua.toml",
    ];
    assert_eq!(messages(&analyze(&game(&harmless.map(|path| (path, ""))))), [""; 0]);
}

#[test]
fn line_ends_and_byte_order_marks_change_nothing() {
    let files = [
        ("assets/scripts/Hero.lua", HERO),
        ("assets/scripts/limit.h", "// A limit.\n#define LIMIT 3\n"),
        (
            "assets/scripts/Tank.hpp",
            "#include \"limit.h\"\n#include \"epok.hpp\"\n// A tank.\n\
             class EPOK_CLASS() Tank : public epok::Actor3D {\n  EPOK_PROPERTY() int n = LIMIT;\n};\n",
        ),
        ("assets/prefabs/Hero.toml", "# Faster.\n[properties]\nspeed = 4.0\n"),
        (MAIN, &(actor("hero", "Hero") + &actor("tank", "Tank"))),
    ];
    let saved = |save: fn(&str) -> String| {
        let mut memory = game(&[]);
        files.iter().for_each(|(path, text)| memory.write(*path, save(text)));
        let generated = analyze(&memory).into_game().unwrap().generate(&BuildVariant::default());
        (generated.description, generated.files, generated.sources)
    };
    let plain = saved(str::to_owned);
    assert!(plain == saved(|text| format!("\u{feff}{}", text.replace('\n', "\r\n"))));
    assert!(plain == saved(|text| text.replace('\n', "\r")));

    for (path, text) in files {
        let mut memory = game(&files);
        let units = format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>();
        memory.write(path, units.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        let refusal = format!("{path}:1:1: This file is not UTF-8 text");
        assert_eq!(messages(&analyze(&memory)), [refusal]);
    }
}

#[test]
fn headers_see_the_flags_and_the_configuration_of_the_build() {
    let header = "#include \"epok.hpp\"\n#include <epok-config.hh>\n#include <first.h>\n\
        #define COMPUTED \"last.inc\"\n#include COMPUTED\n\
        enum class EPOK_ENUM() Seen { First = FIRST, Forced = FORCED, Manifest = MANIFEST, \
        Added = ADDED, Development = EPOK_DEVELOPMENT, Rate = EPOK_FRAME_RATE, Mips = __mips, \
        Last = LAST };\n\
        #ifdef DROPPED\n#error\n#endif\n";
    let manifest = "[package.metadata.psx]\nframe_rate = 30\ncxxflags = [\"-Ivendor/lib\", \
        \"-include\", \"forced.h\", \"-D\", \"MANIFEST=3\", \"-DDROPPED\", \"-fno-tree-vrp\", \
        \"-std=gnu++23\"]";
    let files = game(&[
        ("Cargo.toml", manifest),
        ("assets/scripts/Seen.hpp", header),
        ("vendor/lib/first.h", "#define FIRST 11\n"),
        ("assets/scripts/last.inc", "#define LAST 9\n"),
        ("forced.h", "#define FORCED 2\n"),
    ]);
    let mut options =
        Options { cxxflags: vec!["-Wp,-DADDED=4,-UDROPPED".into()], ..Options::default() };
    for development in [true, false] {
        options.variant = Some(BuildVariant { development, ..BuildVariant::default() });
        let analysis = Analysis::new(&files, &options).unwrap();
        assert_eq!(messages(&analysis), [""; 0]);
        let variants = &analysis.registry.enumeration("Seen").unwrap().variants;
        let values: Vec<_> = variants.iter().map(|variant| variant.value).collect();
        assert_eq!(values, [11, 2, 3, 4, i32::from(development), 30, 1, 9]);
    }
}

const SPAWNER: &str = r#"#include "epok.hpp"
namespace army { class EPOK_CLASS() Tank : public epok::Actor3D {}; }
class EPOK_CLASS() Jeep : public epok::Actor3D {};
class EPOK_CLASS() Ship : public epok::Actor3D {};
class EPOK_CLASS() Mine : public epok::Actor3D {};
class EPOK_CLASS() Idle : public epok::Actor3D {};
template <class T> void launch() { epok::spawn<T>(); }
class EPOK_CLASS() Base : public epok::Actor3D {
public:
    EPOK_PROPERTY(EditAnywhere) epok::MeshRef look = "assets/replaced.obj";
    epok::MeshRef wreck = "assets/wreck.obj";
    void begin_play() override;
    void tick(epok::Fixed) override {
        using Heavy = army::Tank;
        epok::spawn < Heavy > (this);
        launch<Jeep>();
        epok::world::spawn(epok::class_of<Ship>(), nullptr);
        // epok::spawn<Idle>();
#if 0
        epok::spawn<Idle>();
#endif
    }
};
"#;

#[test]
fn what_cpp_spawns_and_names_reaches_the_scenes_that_can_run_it() {
    let unit = r#"#include "Base.hpp"
#include "classes/Hero.hpp"
#define MAKE(type) epok::spawn<type>()
constexpr const char* horn = "assets/" "horn.wav";
constexpr char bell[] = "assets/bell.wav";
namespace sounds { constexpr epok::AudioClipRef alarms[] = {bell, horn}, unused = "no.wav"; }
void Base::begin_play() {
    MAKE(Mine);
    epok::spawn<Hero>();
    epok::audio::play(sounds::alarms[1]);
    [] { epok::audio::play({bell}); }();
}
void anywhere() { epok::audio::play("assets/click.wav"); }
"#;
    let base = actor("base", "Base") + "properties = { look = \"cube\" }\n";
    let mut files = game(&[
        ("assets/scripts/Base.hpp", SPAWNER),
        ("assets/scripts/Base.cpp", unit),
        ("assets/scripts/Hero.lua", HERO),
        (MAIN, &base),
        ("assets/scenes/other.toml", ""),
    ]);
    let named = ["assets/wreck.obj", "assets/bell.wav", "assets/click.wav", "assets/horn.wav"];
    named.iter().for_each(|path| files.write(*path, ""));
    let options = Options::default();
    let analysis = Analysis::new(&files, &options).unwrap();
    assert_eq!(messages(&analysis), [""; 0]);
    let click = Value::Asset(AssetKey::new(AssetKind::AudioClip, "assets/click.wav"));
    let click = analysis.cpp_uses.iter().find(|used| used.value == click).unwrap();
    assert_eq!(click.location.to_string(), "assets/scripts/Base.cpp:13:37");

    let checked = analysis.into_game().unwrap();
    assert_eq!(
        scene_assets(&checked),
        [vec![named[0], "cube", named[1], named[2], named[3]], vec!["assets/click.wav"]]
    );
    let spawned = checked.generate(&BuildVariant::default()).description.prefabs;
    let spawned: Vec<_> = spawned.iter().map(|prefab| prefab.class.as_str()).collect();
    assert_eq!(spawned, ["Hero", "Jeep", "Mine", "Ship", "army::Tank"]);

    files.remove("assets/click.wav");
    let computed = "constexpr const char* all[] = {\"a\", \"b\"};\nepok::MeshRef one = all[1];\n";
    files.write("assets/scripts/More.cpp", format!("#include \"epok.hpp\"\n{computed}"));
    assert_eq!(
        messages(&Analysis::new(&files, &options).unwrap()),
        [
            "assets/scripts/Base.cpp:13:37: Unknown asset assets/click.wav",
            "assets/scripts/More.cpp:3:21: The build cannot tell which asset this is",
        ]
    );
}

#[test]
fn assets_are_found_in_every_form_of_initializer() {
    let unit = r#"#include "epok.hpp"
using epok::TextureRef;
struct Foe { const char* name; TextureRef face; epok::MeshRef body; };
struct Wave { constexpr Wave(TextureRef, int = 0) {} };
#define FRAMES "macro0", "macro1"
TextureRef array[] = {"array0", {"array1"}, TextureRef("array2")};
epok::Array<TextureRef, 2> elided = {"elided0", "elided1"};
Foe foes[] = {{"not an asset", "nested0", "nested1"}, {.name = "nor this", .face = "designated"}};
Wave waves[] = {{"constructor", 3}};
TextureRef frames[] = {FRAMES};
template <class T> T first() { T all[] = {"template"}; return all[0]; }
TextureRef pick(bool one, TextureRef other = "default") {
    if (one) return "returned";
    other = "assigned";
    return one ? TextureRef("ternary") : first<TextureRef>();
}
"#;
    let analysis = analyze(&game(&[("assets/scripts/a.h", ""), ("assets/scripts/a.cpp", unit)]));
    let found = analysis.cpp_uses.iter().map(|used| used.value.to_string().replace('"', ""));
    let expected = "array0 array1 array2 elided0 elided1 nested0 nested1 designated constructor macro0 \
                    macro1 template default returned assigned ternary";
    assert_eq!(found.collect::<BTreeSet<_>>(), expected.split(' ').map(str::to_owned).collect());
}

#[test]
fn an_excerpt_is_of_the_unsaved_text_and_names_an_invisible_character() {
    let files = game(&[(MAIN, "[[actor]]\nclass =\u{a0}\"Actor3D\"\n")]);
    let shown = analyze(&files).diagnostics.render_from(&files, false);
    assert!(shown.contains("2 | class =") && shown.contains("character U+00A0"), "{shown}");
}
