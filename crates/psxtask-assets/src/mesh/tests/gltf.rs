//! What glTF's specification says, on files written here.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::{Folder, area, close, png, spans};
use crate::mesh::model::{Blend, Model, Sides};
use crate::mesh::{places, triangles};
use crate::texture::Texture;

const CORNERS: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

/// A file of one triangle, which shows the top left half of its texture.
pub struct File(Value);

impl File {
    pub fn new() -> Self {
        let mut file = Self(json!({
            "scene": 0, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 }] }],
            "materials": [{}], "textures": [{ "source": 0 }], "images": [{ "uri": "a.png" }],
            "buffers": [], "bufferViews": [], "accessors": [],
        }));
        file.floats("VEC3", CORNERS.as_flattened());
        file.floats("VEC2", &[0.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
        file
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.0[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let uri = format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes));
        let buffer = self.push("buffers", json!({ "uri": uri }));
        self.push("bufferViews", json!({ "buffer": buffer, "byteLength": bytes.len() }))
    }

    fn float_view(&mut self, values: &[f32]) -> usize {
        self.view(&values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())
    }

    pub fn floats(&mut self, shape: &str, values: &[f32]) -> usize {
        let size = match shape {
            "SCALAR" => 1,
            "MAT4" => 16,
            _ => shape[3..].parse().unwrap(),
        };
        let (view, count) = (self.float_view(values), values.len() / size);
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": 5126, "type": shape, "count": count }),
        )
    }

    fn attribute(mut self, name: &str, shape: &str, values: &[f32]) -> Self {
        self.0["meshes"][0]["primitives"][0]["attributes"][name] =
            self.floats(shape, values).into();
        self
    }

    pub fn with(mut self, key: &str, value: Value) -> Self {
        self.0[key] = value;
        self
    }

    fn without(mut self, key: &str) -> Self {
        self.0.as_object_mut().unwrap().remove(key);
        self
    }

    pub fn folder(&self) -> Folder {
        Folder::default()
            .with("a.gltf", self.0.to_string())
            .with("a.png", png(1, 1, |_, _| [255; 4]))
    }

    fn model(&self) -> Model {
        self.folder().model("a.gltf")
    }
}

#[test]
fn what_the_specification_makes_optional_may_be_absent() {
    let files = [
        File::new().with("scenes", json!([{ "nodes": [0] }, { "name": "Empty" }])),
        File::new().with("scenes", json!([{}, { "nodes": [0] }])).without("scene"),
        File::new().with("scene", json!(0.0)),
        File::new().without("scene").without("scenes"),
        File::new().without("scene").without("scenes").without("nodes"),
        File::new().with(
            "meshes",
            json!([{ "primitives": [{ "attributes": { "POSITION": 0 } }, { "attributes": {} }] }]),
        ),
    ];
    for file in files {
        assert!(spans(&file.model().triangles, &CORNERS), "{}", file.0);
    }
    let empty = File::new().with("scenes", json!([{}])).folder();
    assert_eq!(empty.error("a.gltf"), "a.gltf:1:1: the file holds no triangles");
    assert_eq!(places(&empty.source("a.gltf")).unwrap(), []);

    let imageless = textured(json!({})).with("textures", json!([{}])).folder();
    assert!(imageless.warnings("a.gltf")[0].contains("has no PNG or JPEG image"));
}

#[test]
fn a_sparse_accessor_replaces_elements_of_its_view_or_of_zeros() {
    let mut file = File::new();
    let indices = json!({ "bufferView": file.view(&[9, 9, 1, 0, 2, 0]), "byteOffset": 2, "componentType": 5123 });
    let values = json!({ "bufferView": file.float_view(&[5.0, 0.0, 0.0, 0.0, 7.0, 0.0]) });
    file.0["accessors"][0]["sparse"] = json!({ "count": 1, "indices": indices, "values": values });
    assert!(spans(&file.model().triangles, &[[0.0; 3], [5.0, 0.0, 0.0], [0.0, 1.0, 0.0]]));

    file.0["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    file.0["accessors"][0]["sparse"]["count"] = 2.into();
    assert!(spans(&file.model().triangles, &[[0.0; 3], [5.0, 0.0, 0.0], [0.0, 7.0, 0.0]]));

    file.0["accessors"][0]["sparse"]["count"] = 3.into();
    assert!(file.folder().error("a.gltf").contains("sparse elements that do not fit"));
}

#[test]
fn joints_place_a_skinned_mesh_and_its_node_does_not() {
    let nodes = json!([
        { "mesh": 0, "skin": 0, "scale": [0.01, 0.01, -0.01] },
        { "translation": [0, 0, 4], "children": [2] },
        { "translation": [0, 0, 4] },
    ]);
    // The first corner follows one joint, and the second the other. The third follows both, by
    // weights that are in two sets and do not sum to 1.
    let file = File::new()
        .with("nodes", nodes)
        .with("skins", json!([{ "joints": [1, 2] }]))
        .attribute("JOINTS_0", "VEC4", &[0.0; 12])
        .attribute(
            "WEIGHTS_0",
            "VEC4",
            &[1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.6, 0.0, 0.0],
        )
        .attribute("JOINTS_1", "VEC4", &[1.0; 12])
        .attribute(
            "WEIGHTS_1",
            "VEC4",
            &[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.2],
        );
    let model = file.model();
    assert!(spans(&model.triangles, &[[0.0, 0.0, 4.0], [1.0, 0.0, 8.0], [0.0, 1.0, 5.0]]));
    assert!(area(model.triangles[0].positions()).z > 0.0);
}

#[test]
fn instances_are_placed_and_hidden_nodes_are_not() {
    let mut file = File::new();
    let attributes = json!({ "TRANSLATION": file.floats("VEC3", &[0.0, 0.0, 1.0, 0.0, 0.0, 2.0]) });
    let file = file.without("scene").without("scenes").with("nodes", json!([
        { "mesh": 0, "scale": [1, 1, 3], "extensions": { "EXT_mesh_gpu_instancing": { "attributes": attributes } } },
        { "children": [2], "extensions": { "KHR_node_visibility": { "visible": false } } },
        { "mesh": 0 },
    ]));
    let depths: Vec<_> = file.model().triangles.iter().map(|it| it.positions()[0].z).collect();
    assert_eq!(depths, [3.0, 6.0]);
}

#[test]
fn a_specular_glossiness_material_has_its_diffuse_colour_and_texture() {
    const NAME: &str = "KHR_materials_pbrSpecularGlossiness";
    let surface = json!({ "diffuseFactor": [1, 0.5, 0, 1], "diffuseTexture": { "index": 0 } });
    let file = File::new().with("materials", json!([{ "extensions": { NAME: surface } }]));
    let model = file.with("extensionsRequired", json!([NAME])).model();
    assert!(close(model.triangles[0].corners[0].color, [1.0, 0.735, 0.0]));
    assert_eq!(model.materials[0].image, Some(0));
}

#[test]
fn a_texture_is_scaled_then_turned_then_moved() {
    let transform =
        json!({ "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.25] });
    let texture = json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
    let materials = json!([{ "pbrMetallicRoughness": { "baseColorTexture": texture } }]);
    let corners = File::new().with("materials", materials).model().triangles[0].corners;
    for (corner, [u, v]) in corners.iter().zip([[0.0, 1.0], [0.0, 0.5], [0.25, 1.0]]) {
        assert!(close(glam::Vec2::from(corner.uv).extend(0.0), [u, v, 0.0]), "{:?}", corner.uv);
    }
}

fn textured(mut material: Value) -> File {
    material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    File::new().with("materials", json!([material]))
}

/// The material's blend, and for each alpha of a texture whether the GPU leaves its texel out
/// (`-`), blends it (`b`) or draws it (`#`). The middle alpha fills `share` 64ths of the texture.
fn drawn(material: Value, share: u32) -> (Blend, String) {
    let alphas = |x| [0, 102, 255][usize::from(x > 0) + usize::from(x > share)];
    let folder =
        textured(material).folder().with("a.png", png(64, 64, |x, _| [0, 0, 0, alphas(x)]));
    let blend = folder.model("a.gltf").materials[0].blend;
    let cooked = folder.cook("a.gltf").unwrap();
    let texture = Texture::new(&cooked.parts[0].cooked.data);
    let letter = |x: u32| match texture.texel(x * texture.width / 64, 0) {
        0 => '-',
        0x8000.. if blend != Blend::Opaque => 'b',
        _ => '#',
    };
    (blend, [0, 1, 63].map(letter).iter().collect())
}

#[test]
fn each_alpha_mode_reads_a_textures_alpha_its_own_way() {
    use Blend::{Average, Opaque};
    let faded = |mode, alpha| json!({ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, alpha] } });
    let cases = [
        (faded("OPAQUE", 0.0), 60, Opaque, "###"),
        (faded("MASK", 1.0), 60, Opaque, "--#"),
        (json!({ "alphaMode": "MASK", "alphaCutoff": 0.4 }), 60, Opaque, "-##"),
        (json!({ "alphaMode": "MASK", "alphaCutoff": 0.41 }), 60, Opaque, "--#"),
        (json!({ "alphaMode": "MASK", "alphaCutoff": 0 }), 60, Opaque, "###"),
        (faded("BLEND", 1.0), 60, Average, "-b#"),
        (faded("BLEND", 0.5), 60, Average, "-bb"),
        // A cut-out with a soft edge.
        (faded("BLEND", 1.0), 2, Opaque, "--#"),
    ];
    for (material, share, blend, texels) in cases {
        assert_eq!(drawn(material.clone(), share), (blend, texels.into()), "{material}");
    }
}

#[test]
fn the_alpha_of_a_colour_hides_or_blends_a_triangle_which_still_collides() {
    let cases = [
        ("MASK", 0.0, 1.0, 0),
        ("MASK", 0.8, 0.5, 0),
        ("MASK", 0.8, 0.8, 1),
        ("BLEND", 1.0, 0.0, 0),
        ("OPAQUE", 0.0, 0.0, 1),
    ];
    let file = |mode, factor: f32, vertex| {
        let material = json!({ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, factor] } });
        File::new().with("materials", json!([material])).attribute("COLOR_0", "VEC4", &[vertex; 12])
    };
    for (mode, factor, vertex, count) in cases {
        let folder = file(mode, factor, vertex).folder();
        assert_eq!(
            folder.cook("a.gltf").unwrap().triangles,
            Some(count),
            "{mode} {factor} {vertex}"
        );
        assert_eq!(triangles(&folder.source("a.gltf")).unwrap().len(), 1);
    }
    assert_eq!(file("BLEND", 1.0, 0.5).model().materials[0].blend, Blend::Average);
}

#[test]
fn what_is_not_shown_is_reported() {
    let material =
        json!({ "name": "Lamp", "emissiveFactor": [1, 1, 0], "normalTexture": { "index": 0 } });
    let mut file = File::new().with("materials", json!([material])).with("animations", json!([{}]));
    let lines = json!({ "attributes": { "POSITION": 0 }, "mode": 1 });
    file.0["meshes"][0]["primitives"].as_array_mut().unwrap().push(lines);
    let expected = [
        "warning: points, lines",
        "warning: the emission of `Lamp`",
        "note: normal,",
        "note: the mesh is drawn in its rest",
    ];
    let found = file.folder().warnings("a.gltf");
    assert!(
        found.len() == 4 && found.iter().zip(expected).all(|(a, b)| a.contains(b)),
        "{found:?}"
    );
    assert_eq!(
        file.folder().with("a.gltf.toml", "materials.Lamp.unlit = true").warnings("a.gltf").len(),
        3
    );
}

#[test]
fn a_light_that_an_older_blender_put_under_its_object_takes_that_objects_name() {
    let light = json!({ "KHR_lights_punctual": { "light": 0 } });
    let lights =
        json!({ "KHR_lights_punctual": { "lights": [{ "type": "directional", "intensity": 4 }] } });
    let nodes = json!([{ "name": "Sun", "children": [1] }, { "name": "Sun_Orientation", "extensions": light }]);
    let folder = File::new().with("nodes", nodes).with("extensions", lights).folder();
    let [sun] = &places(&folder.source("a.gltf")).unwrap()[..] else { panic!("one place") };
    assert_eq!(sun.name, "Sun");
    assert!(sun.component[0]["properties"]["intensity"].as_f64().unwrap() > 0.999);
}

#[test]
fn a_small_closed_shell_has_no_backs_even_if_its_material_also_has_an_open_one() {
    let points = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3].map(|corner: usize| points[corner]);
    let mut file = File::new().with("materials", json!([{ "doubleSided": true }]));
    let attributes = json!({ "POSITION": file.floats("VEC3", faces.as_flattened()) });
    file.push("meshes", json!({ "primitives": [{ "attributes": attributes, "material": 0 }] }));
    // A lone triangle, a shell of 1 m, and one large enough to stand in.
    let model = file
        .without("scene")
        .without("scenes")
        .with(
            "nodes",
            json!([
                { "mesh": 0 },
                { "mesh": 1, "translation": [5, 0, 0] },
                { "mesh": 1, "translation": [9, 0, 0], "scale": [3, 3, 3] },
            ]),
        )
        .model();
    let backs = model
        .triangles
        .iter()
        .map(|it| u8::from(model.materials[it.material].sides == Sides::Both));
    assert_eq!(backs.collect::<Vec<_>>(), [1, 0, 0, 0, 0, 1, 1, 1, 1]);
}

#[test]
fn a_count_past_the_limit_is_refused_before_it_is_read() {
    let mut file = File::new();
    file.0["accessors"][0] = json!({ "componentType": 5126, "type": "VEC3", "count": 3_000_003 });
    assert!(file.folder().error("a.gltf").ends_with("more than the limit of 1000000 triangles"));
}
