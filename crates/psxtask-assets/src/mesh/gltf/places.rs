//! The empties, cameras and lights of a glTF scene, at which a scene can place actors.

use std::collections::HashSet;
use std::f32::consts::PI;

use glam::{Affine3, EulerRot, Mat3, Vec3};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::document::Document;
use super::nodes::Nodes;
use super::schema::{Camera, Light, Node};
use crate::mesh::model::displayed;
use crate::{Result, Source};

/// Where an actor goes. It serializes to the keys of an actor's table in a scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Place {
    /// The node's name, such as `Guard.001`.
    #[serde(skip)]
    pub name: String,
    /// Metres.
    pub position: [f32; 3],
    /// Degrees about X, Y and Z, as an actor's rotation is.
    pub rotation: [f32; 3],
    /// Factors along X, Y and Z. A camera has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<[f32; 3]>,
    /// The custom properties.
    pub extras: Map<String, Value>,
    /// The table of a camera's or a light's component.
    pub component: Vec<Value>,
    /// How the actor will differ from what the file describes.
    pub warnings: Vec<String>,
}

/// The places in the order of the file's scene, which `placement` turns and scales.
pub fn places(source: &Source, placement: Affine3) -> Result<Vec<Place>> {
    let metres = placement.matrix3.y_axis.y;
    let turn = Affine3::from_mat3(placement.matrix3 / metres);
    let document = Document::outline(source)?;
    let (root, nodes) = (&document.root, Nodes::new(&document)?);
    let bones: HashSet<_> =
        root.skins.iter().flat_map(|skin| &skin.joints).map(|it| it.0).collect();
    let scene = nodes.of_scene()?;
    let holders: HashSet<_> = scene.iter().filter_map(|&index| holder(&nodes, index)).collect();

    let mut places = Vec::new();
    for index in scene {
        let node = &nodes.all[index];
        let named = &nodes.all[holder(&nodes, index).unwrap_or(index)];
        let is_empty = node.mesh.is_none() && !bones.contains(&index) && !holders.contains(&index);
        let name = match (&named.name, node.camera, &node.extensions.light) {
            (Some(name), None, None) if is_empty => name,
            (_, None, None) => continue,
            (Some(name), ..) => name,
            (None, Some(_), _) => "Camera",
            (None, None, Some(_)) => "Light",
        };
        let mut place = Place::at(name, &(turn * nodes.transforms[index]), metres)
            .ok_or_else(|| source.error(format!("the transform of `{name}` is not finite")))?;
        place.extras = named.extras.as_object().cloned().unwrap_or_default();
        if let Some(camera) = node.camera {
            place.add_camera(document.get(&root.cameras, camera)?, metres);
        }
        if let Some(used) = &node.extensions.light {
            let per_watt = units_per_watt(&root.asset.generator);
            place.add_light(
                document.get(&root.extensions.lights.lights, used.light)?,
                per_watt,
                metres,
            );
        }
        places.push(place);
    }
    Ok(places)
}

/// Since 3.4 Blender gives lights in lumens. Other exporters, and most viewers, take 1 to be a watt.
fn units_per_watt(generator: &str) -> f32 {
    let version = generator.strip_prefix("Khronos glTF Blender I/O v").unwrap_or_default();
    let version = version.split('.').map(|part| part.parse().unwrap_or(0_u32));
    if version.ge([3, 4]) { 683.0 } else { 1.0 }
}

/// Blender may write a camera or a light as a child, `Sun_Orientation`, of the object that holds it.
fn holder(nodes: &Nodes, index: usize) -> Option<usize> {
    let Node { name, camera, extensions, .. } = &nodes.all[index];
    let holder_name = name.as_ref()?.strip_suffix("_Orientation")?;
    let parent = nodes.parents[index].filter(|_| camera.is_some() || extensions.light.is_some())?;
    (nodes.all[parent].name.as_deref() == Some(holder_name)).then_some(parent)
}

impl Place {
    fn at(name: &str, transform: &Affine3, metres: f32) -> Option<Self> {
        let matrix = transform.matrix3;
        let axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
        let mut scale = Vec3::from(axes.map(Vec3::length));
        // A mirror shows as a negative X.
        scale.x *= if matrix.determinant() < 0.0 { -1.0 } else { 1.0 };
        let [x, y, z] = [0, 1, 2].map(|n| (axes[n] / scale[n]).normalize_or(Vec3::AXES[n]));
        let (yaw, pitch, roll) = Mat3::from_cols(x, y, z).to_euler(EulerRot::YXZ);
        let position = transform.translation * metres;
        (position.is_finite() && scale.is_finite()).then(|| Self {
            name: name.to_owned(),
            position: position.into(),
            rotation: [pitch, yaw, roll].map(f32::to_degrees),
            scale: Some(scale.into()),
            ..Self::default()
        })
    }

    fn add_camera(&mut self, camera: &Camera, metres: f32) {
        let mut properties = json!({});
        if let Some(lens) = &camera.perspective {
            let degrees = lens.yfov.to_degrees();
            let field_of_view = degrees.clamp(10.0, 120.0);
            if field_of_view != degrees {
                self.warn(format!("sees {degrees:.0} degrees, and is given {field_of_view}"));
            }
            properties["field_of_view"] = field_of_view.into();
            properties["near_plane"] = (lens.znear * metres).clamp(0.02, 1000.0).into();
            if let Some(far) = lens.zfar {
                properties["far_plane"] = (far * metres).clamp(1.0, 1000.0).into();
            }
        } else {
            self.warn("is orthographic, and becomes a perspective camera".into());
        }
        self.scale = None;
        self.component.push(json!({ "class": "epok.CameraComponent", "properties": properties }));
    }

    /// The console's lights work on colours as displayed, and its point lights fade evenly, so a
    /// light is given the numbers that look most like it on a white surface.
    fn add_light(&mut self, light: &Light, per_watt: f32, metres: f32) {
        let color = displayed(light.color.unwrap_or([1.0; 3]).into()).to_array();
        let reflected = light.intensity.unwrap_or(1.0).max(0.0) / per_watt / PI;
        let properties = if light.kind == "directional" {
            json!({ "kind": "Directional", "color": color, "intensity": displayed(Vec3::splat(reflected)).x })
        } else {
            // It is white within the root of `reflected`, and a quarter as bright at four times that.
            let range = (4.0 * reflected.sqrt()).min(light.range.unwrap_or(f32::MAX)) * metres;
            json!({ "kind": "Point", "color": color, "range": range.clamp(0.01, 1000.0) })
        };
        if light.kind == "spot" {
            self.warn("is a spot light, and becomes a point light".into());
        }
        self.component.push(json!({ "class": "epok.LightComponent", "properties": properties }));
    }

    fn warn(&mut self, text: String) {
        self.warnings.push(format!("{} {text}", self.name));
    }
}
