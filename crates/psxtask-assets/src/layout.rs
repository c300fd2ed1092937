//! Has the console's compiler confirm that it lays out cooked data as this crate does.

use std::fmt::Write;
use std::process::Command;

use epok_model::AssetKind;

use crate::blend::Blend;
use crate::{bundle, texture, vram};

/// C++ assertions that a struct has the size, and each of the fields the offset and the size, that
/// they have in Rust.
macro_rules! same_layout {
    ($rust:ty, $cpp:literal, $($field:ident),+) => {{
        let mut text = format!("static_assert(sizeof({}) == {});\n", $cpp, size_of::<$rust>());
        $(text += &format!(
            "static_assert(__builtin_offsetof({0}, {1}) == {2} && sizeof({0}::{1}) == {3});\n",
            $cpp,
            stringify!($field),
            std::mem::offset_of!($rust, $field),
            $crate::layout::field_size(|it: &$rust| &it.$field),
        );)+
        text
    }};
}
pub(crate) use same_layout;

pub(crate) fn field_size<S, F>(_: fn(&S) -> &F) -> usize {
    size_of::<F>()
}

/// Fails unless `code` compiles after one of the engine's headers.
#[track_caller]
pub(crate) fn assert_compiles(header: &str, code: &str) {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("#include \"{header}\"\n{code}")).unwrap();
    let output = Command::new("mipsel-linux-gnu-g++")
        .args(["-std=c++20", "-ffreestanding", "-fsyntax-only", "-fno-access-control"])
        .args(["-Werror=switch", "-Wno-invalid-offsetof", "-xc++"])
        .args([format!("-I{root}/runtime"), format!("-I{root}/nugget")])
        .arg(file.path())
        .output()
        .expect("the cross-compiler should be installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// C++ that compiles only if an enum has exactly these enumerators.
fn same_enum(name: &str, variants: impl IntoIterator<Item = (String, u8)>) -> String {
    let mut text = format!("void check({name} value) {{ switch (value) {{\n");
    for (variant, number) in variants {
        _ = writeln!(
            text,
            "case {name}::{variant}: static_assert(int({name}::{variant}) == {number});"
        );
    }
    text + "}}\n"
}

#[test]
fn bundles_textures_and_asset_kinds_are_as_the_engine_declares_them() {
    let kinds = AssetKind::ALL.map(|kind| (kind.to_string(), kind as u8));
    let code = [
        same_enum("epok::AssetKind", kinds),
        same_layout!(bundle::SceneHeader, "epok::BundledScene", actors, assets, asset_count),
        same_layout!(bundle::Entry, "epok::Asset", id, bytes, size, texture, kind),
        same_layout!(
            vram::TexturePlacement,
            "epok::TexturePlacement",
            page,
            palette,
            u,
            v,
            width,
            height
        ),
        same_layout!(
            texture::Header,
            "epok::TextureData",
            width,
            height,
            bits_per_texel,
            has_holes,
            palette_length
        ),
    ];
    assert_compiles("epok/assets.hpp", &code.concat());
}

#[test]
fn blend_modes_are_as_the_engine_declares_them() {
    use Blend::*;
    let modes = [Opaque, Average, Add, Subtract, AddQuarter];
    let code = same_enum("epok::Blend", modes.map(|mode| (format!("{mode:?}"), mode as u8)));
    assert_compiles("epok/graphics3d/blend.hpp", &code);
}
