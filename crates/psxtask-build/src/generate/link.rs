//! What a game for two players adds: the engine's switches, and the link's tables.

use std::collections::{BTreeMap, BTreeSet};

use epok_codegen::cpp;
use epok_model::{Name, Provider, Registry, Type, class_ref_id};

use super::{BuildVariant, CheckedGame, engine_files};

/// `epok::link::Span::longest`.
const LONGEST_SPAN: usize = 128;

/// Other games' files stay as they are, to the byte.
pub fn add_files(game: &CheckedGame, variant: &BuildVariant, files: &mut BTreeMap<String, String>) {
    let is_linked = game.settings.link && variant.drivers;
    let switches = [("EPOK_LINK", is_linked), ("EPOK_PLAYERS", game.has_players())];
    let defines = switches.iter().filter(|it| it.1).map(|it| format!("#define {} 1\n", it.0));
    files.entry("epok-config.hh".into()).or_default().extend(defines);
    if is_linked {
        files.insert("link.cpp".into(), unit(game));
    }
}

/// The unit that defines what `epok/link/checksum.hpp` declares.
fn unit(game: &CheckedGame) -> String {
    let (registry, pooled) = (&game.registry, || game.requirements.pools.keys());
    let members = pooled().flat_map(|class| registry.component_members(class));
    let classes = pooled().chain(members.map(|(_, member)| &member.class));
    let classes: BTreeSet<_> = classes.map(|class| (class_ref_id(class), class)).collect();
    let (mut all_spans, mut rows, mut first) = (String::new(), String::new(), 0);
    for (id, class) in &classes {
        let spans = spans(registry, class);
        rows += &format!("    {{{id:#010x}, spans + {first}, {}}}, // {class}\n", spans.len());
        all_spans.extend(spans.iter().map(|span| format!("    {span},\n")));
        first += spans.len();
    }
    format!(
        "#include \"epok/drivers/link/session.hpp\"\n\nnamespace epok::generated {{\n\n\
         static link::Span spans[] = {{\n{all_spans}    {{}},\n}};\n\n\
         link::CheckedClass checked_classes[] = {{\n{rows}    {{0, spans, 0}},\n}};\n\n\
         const uint32_t checked_class_count = {};\n\
         const uint32_t game_identity = {:#010x};\n\n\
         }} // namespace epok::generated\n",
        classes.len(),
        identity(game),
    )
}

/// The `Span`s of the values that authors can see.
fn spans(registry: &Registry, class: &Name) -> Vec<String> {
    let mut spans = Vec::new();
    for slot in registry.layout(class) {
        if !slot.is_internal() {
            let mut runs = Vec::new();
            add_runs(registry, &slot.ty, 0, &mut runs);
            spans.extend(runs.iter().map(|(at, size)| format!("{{{}, {at}, {size}}}", slot.index)));
        }
    }
    spans
}

/// Adds the offsets and sizes of a value's bytes, without its padding.
fn add_runs(registry: &Registry, ty: &Type, offset: usize, runs: &mut Vec<(usize, usize)>) {
    if matches!(ty, Type::Array(..) | Type::Record(_)) {
        for (at, part) in registry.parts(ty) {
            add_runs(registry, part, offset + at, runs);
        }
        return;
    }
    let size = registry.size_of(ty);
    match runs.last_mut() {
        Some((at, so_far)) if *at + *so_far == offset && *so_far + size <= LONGEST_SPAN => {
            *so_far += size;
        }
        _ => runs.push((offset, size)),
    }
}

/// The same for every mode, compiler and machine, since their builds give the same results.
fn identity(game: &CheckedGame) -> u32 {
    let mut hasher = blake3::Hasher::new();
    let mut add_text = |text: &[u8]| {
        text.split(|&byte| byte == b'\r').for_each(|part| _ = hasher.update(part));
    };
    let settings = &game.settings;
    let shared = (settings.video, settings.save_blocks, &settings.language);
    add_text(format!("{shared:?} {:?}", game.requirements.pools).as_bytes());
    engine_files().values().for_each(|file| add_text(file.bytes));
    game.cpp.iter().for_each(|file| add_text(file.text().as_bytes()));
    for class in [Provider::Lua, Provider::Blueprint].into_iter().flat_map(|it| game.classes_of(it))
    {
        cpp::headers(&game.registry, class).into_iter().for_each(|it| add_text(it.1.as_bytes()));
    }
    for body in &game.bodies {
        add_text(cpp::definitions(&game.registry, body).as_bytes());
    }
    for scene in game.cooked_scenes() {
        hasher.update(&scene.actors);
    }
    u32::from_le_bytes(hasher.finalize().as_bytes().as_chunks().0[0])
}
