//! What the drawing code needs of one game: room for its primitives, and the parts of the mesh
//! renderer that it can use.

use epok_model::{AssetKey, AssetKind};

use super::CheckedGame;

/// The most words of a frame for the 3D scene, and in all. A console cannot draw more in time.
const MAX_SCENE_WORDS: usize = 44 * 1024;
const MAX_WORDS: usize = 48 * 1024;
/// A textured triangle with its haze.
const TRIANGLE_WORDS: usize = 17;
/// For the pieces of the triangles that the renderer splits, without and with a texture.
const PLAIN_PIECE_WORDS: usize = 3 * 1024;
const TEXTURED_PIECE_WORDS: usize = 32 * 1024;
/// For all the particles that can be alive.
const PARTICLE_WORDS: usize = 3 * 1024;
/// For any other object, such as a sprite or a shadow.
const OBJECT_WORDS: usize = 64;
/// For the lines of a development build's collider overlay.
const COLLIDER_WORDS: usize = 8 * 1024;

/// The unit that defines what the drivers declare in `generated`.
pub fn unit(game: &CheckedGame, has_mesh_driver: bool) -> String {
    let (scene_words, layer_words) = words(game);
    let collider_words = match game.room_for("epok::Collider") {
        0 => 0,
        _ => COLLIDER_WORDS.min(MAX_WORDS - scene_words - layer_words),
    };
    let (mut headers, mut renderer) = (vec!["frame.hpp"], String::new());
    if has_mesh_driver {
        let meshes = game.room_for("epok::MeshComponent");
        let (draw_header, draw) = match meshes {
            0 | 1 => ("graphics3d/meshes.hpp", "draw_singly"),
            _ => ("graphics3d/ordering.hpp", "draw_in_order"),
        };
        let (scenery_header, scenery) = match game.has_mesh_files() {
            true => ("graphics3d/scenery.hpp", "&mesh::scenery_driver"),
            false => ("graphics3d/meshes.hpp", "nullptr"),
        };
        let shows_drift = meshes > 1
            || game.has_mesh_files()
            || game.uses(AssetKind::Texture)
            || game.room_for("epok::FogComponent") > 0;
        let triangle = if shows_drift { "draw_split" } else { "draw_whole" };
        headers.extend([draw_header, scenery_header, "graphics3d/subdivision.hpp"]);
        headers.dedup();
        renderer = format!(
            "decltype(draw_meshes) draw_meshes = mesh::{draw};\n\
             decltype(scenery_driver) scenery_driver = {scenery};\n\
             decltype(draw_deferred) draw_deferred = mesh::{triangle};\n"
        );
    }
    let includes: String =
        headers.iter().map(|header| format!("#include \"epok/drivers/{header}\"\n")).collect();
    format!(
        "#include \"epok-config.hh\"\n{includes}\nnamespace epok::generated {{\n\n\
         const uint32_t scene_words = {scene_words};\n\
         const uint32_t layer_words = {layer_words} + Frame::overlay_words + EPOK_DEVELOPMENT * {collider_words};\n\
         uint32_t primitives[2 * (scene_words + layer_words)];\n\
         {renderer}\n}} // namespace epok::generated\n"
    )
}

/// The words of a frame for the 3D scene, and those that only layers may use.
fn words(game: &CheckedGame) -> (usize, usize) {
    let uses = |kind| game.uses(kind);
    let only_if = |condition: bool, words: usize| if condition { words } else { 0 };
    let is_flat = |class: &str| {
        let mut lineage = game.registry.ancestry(class);
        lineage.any(|class| ["epok::Actor2D", "epok::UIActor"].contains(&class.name.as_str()))
    };
    // Text, maps and images that repeat can each fill the screen with small primitives.
    let has_flat = game.requirements.pools.keys().any(|class| is_flat(class));
    if has_flat || uses(AssetKind::Font) || game.has_mesh_files() || !game.cpp.is_empty() {
        return (MAX_SCENE_WORDS, MAX_WORDS - MAX_SCENE_WORDS);
    }

    let built_ins = game.assets().filter(|asset| asset.kind == AssetKind::Mesh);
    let triangles =
        built_ins.filter_map(|mesh| psxtask_assets::mesh::built_in_triangles(&mesh.path));
    let mesh_words = TRIANGLE_WORDS * triangles.map(|all| all.len()).max().unwrap_or(0);
    let meshes = game.room_for("epok::MeshComponent");
    let is_textured = uses(AssetKind::Texture);
    let pieces = if is_textured { TEXTURED_PIECE_WORDS } else { PLAIN_PIECE_WORDS * meshes.min(8) };
    let objects = OBJECT_WORDS * game.requirements.objects;
    let scene = meshes * mesh_words
        + only_if(meshes > 0, pieces + objects)
        + only_if(uses(AssetKind::ParticleEffect), PARTICLE_WORDS);
    // A split screen has two views, and layers for each and for both.
    let (views, canvases) = if game.has_players() { (2, 3) } else { (1, 1) };
    let scene = (views * scene).min(MAX_SCENE_WORDS);
    (scene, (canvases * objects).min(MAX_WORDS - scene))
}

impl CheckedGame {
    fn assets(&self) -> impl Iterator<Item = &AssetKey> {
        self.requirements.scenes.iter().flat_map(|scene| scene.assets.keys())
    }

    fn uses(&self, kind: AssetKind) -> bool {
        self.assets().any(|asset| asset.kind == kind)
    }

    pub(super) fn has_players(&self) -> bool {
        self.room_for("epok::PlayerComponent") > 0
    }

    fn has_mesh_files(&self) -> bool {
        self.assets().any(|asset| asset.kind == AssetKind::Mesh && !asset.is_built_in())
    }

    /// How many components of a class the pools can hold, as objects and as members.
    fn room_for(&self, base: &str) -> usize {
        let is_one = |name: &str| self.registry.ancestry(name).any(|class| class.name == base);
        let in_pools = self.requirements.pools.iter().map(|(class, &room)| {
            let members = self.registry.component_members(class);
            let inside = members.iter().filter(|(_, member)| is_one(&member.class)).count();
            room as usize * (usize::from(is_one(class)) + inside)
        });
        in_pools.sum()
    }
}
