//! Turns a glTF primitive into triangles in the file's space.

use glam::{Affine3, Mat3, Mat4, Vec2, Vec3, Vec4};

use super::Reader;
use super::accessor::Accessor;
use super::document::Document;
use super::material::Look;
use super::schema::{self, Int, Primitive};
use crate::Result;
use crate::mesh::model::{Corner, Triangle, displayed, normal_matrix};
use crate::mesh::skeleton::Weights;

const TRIANGLES: Int = Int(4);
const TRIANGLE_STRIP: Int = Int(5);
const TRIANGLE_FAN: Int = Int(6);

/// How a node places a mesh when nothing is animated.
pub struct Pose<'a> {
    pub transform: Affine3,
    /// A skin's joints. They place its vertices, and `transform` does not.
    pub joints: &'a [Mat4],
    /// The index of the node's own joint in the model's skeleton. Those of its skin follow it.
    pub own_joint: Option<usize>,
    /// The weight of each morph target.
    pub morphs: &'a [f32],
}

impl Reader<'_> {
    pub(super) fn add_primitive(&mut self, primitive: &Primitive, pose: &Pose) -> Result<()> {
        let document = self.document;
        let plain = schema::Material::default();
        let material = primitive.material.map(|it| document.get(&document.root.materials, it));
        let look = Look::new(material.transpose()?.unwrap_or(&plain));
        let Some(vertices) = Vertices::new(document, primitive, pose, &look)? else {
            return Ok(());
        };
        let indices = primitive.indices.map(|index| Accessor::new(document, index)).transpose()?;

        let count = indices.as_ref().unwrap_or(&vertices.positions).count;
        let (triangles, nths): (usize, fn(usize) -> [usize; 3]) = match primitive.mode {
            None | Some(TRIANGLES) => (count / 3, |i| [3 * i, 3 * i + 1, 3 * i + 2]),
            Some(TRIANGLE_STRIP) => {
                (count.saturating_sub(2), |i| [i, i + 1 + i % 2, i + 2 - i % 2])
            }
            Some(TRIANGLE_FAN) => (count.saturating_sub(2), |i| [0, i + 1, i + 2]),
            Some(_) => {
                self.unshown.lines = true;
                return Ok(());
            }
        };
        self.model.make_room(triangles).map_err(|cause| document.source.error(cause))?;
        self.unshown.surface_maps |= look.has_surface_maps();

        let vertex = |nth| vertices.get(indices.as_ref().map_or(Some(nth), |it| it.index(nth))?);
        for triangle in 0..triangles {
            let [Some(a), Some(b), Some(c)] = nths(triangle).map(vertex) else {
                return Err(document.damaged("a triangle names a vertex that does not exist"));
            };
            let opacity = look.opacity((a.alpha + b.alpha + c.alpha) / 3.0);
            let key = (primitive.material, opacity);
            let material = self.materials.get(key, &look, document, &mut self.model)?;
            let corners = if a.is_mirrored { [a, c, b] } else { [a, b, c] }.map(|it| it.corner);
            self.model.triangles.push(Triangle {
                corners,
                material,
                pivot: pose.transform.translation,
            });
        }
        Ok(())
    }
}

struct Vertex {
    corner: Corner,
    alpha: f32,
    is_mirrored: bool,
}

struct Vertices<'a> {
    positions: Accessor<'a>,
    normals: Option<Accessor<'a>>,
    colors: Option<Accessor<'a>>,
    uvs: Option<Accessor<'a>>,
    /// Joints and their weights, four to a set.
    influences: Vec<[Accessor<'a>; 2]>,
    /// What the morph targets add to positions, with their weights, and what they add to normals.
    morphs: [Vec<(f32, Accessor<'a>)>; 2],
    pose: &'a Pose<'a>,
    look: &'a Look<'a>,
}

impl<'a> Vertices<'a> {
    /// `None` if the primitive has no positions, in which case the specification skips it.
    fn new(
        document: &'a Document,
        primitive: &Primitive,
        pose: &'a Pose,
        look: &'a Look,
    ) -> Result<Option<Self>> {
        let attribute = |name: &str| Accessor::of(document, &primitive.attributes, name);
        let Some(positions) = attribute("POSITION")? else { return Ok(None) };
        let mut influences = Vec::new();
        while let set = influences.len()
            && !pose.joints.is_empty()
            && let Some(joints) = attribute(&format!("JOINTS_{set}"))?
            && let Some(weights) = attribute(&format!("WEIGHTS_{set}"))?
        {
            influences.push([joints, weights]);
        }
        let morphs = |name| -> Result<Vec<_>> {
            let mut found = Vec::new();
            for (&weight, target) in pose.morphs.iter().zip(&primitive.targets) {
                if weight != 0.0 {
                    found.extend(Accessor::of(document, target, name)?.map(|it| (weight, it)));
                }
            }
            Ok(found)
        };
        Ok(Some(Self {
            positions,
            normals: attribute("NORMAL")?,
            colors: attribute("COLOR_0")?,
            uvs: attribute(&format!("TEXCOORD_{}", look.uv_set))?,
            influences,
            morphs: [morphs("POSITION")?, morphs("NORMAL")?],
            pose,
            look,
        }))
    }

    fn get(&self, index: usize) -> Option<Vertex> {
        fn read<const N: usize>(
            from: &Option<Accessor>,
            index: usize,
            default: f32,
        ) -> Option<[f32; N]> {
            from.as_ref().map_or(Some([default; N]), |it| it.get(index, [default; N]))
        }
        let morphed = |base: [f32; 3], morphs: &[(f32, Accessor)]| {
            morphs.iter().try_fold(Vec3::from(base), |sum, (weight, target)| {
                Some(sum + Vec3::from(target.get(index, [0.0; 3])?) * *weight)
            })
        };
        let position = morphed(self.positions.get(index, [0.0; 3])?, &self.morphs[0])?;
        let normal = morphed(read(&self.normals, index, 0.0)?, &self.morphs[1])?;
        let color = Vec4::from(read::<4>(&self.colors, index, 1.0)?);
        let uv = Vec2::from(read::<2>(&self.uvs, index, 0.0)?);

        let (transform, weights) = self.placement(index)?;
        let axes: Mat3 = transform.matrix3;
        let corner = Corner {
            position: transform.transform_point3(position),
            normal: normal_matrix(axes) * normal,
            color: displayed(color.truncate() * self.look.color),
            uv: self.look.uv_transform.transform_point2(uv).into(),
            weights,
        };
        Some(Vertex { corner, alpha: color.w, is_mirrored: axes.determinant() < 0.0 })
    }

    fn placement(&self, index: usize) -> Option<(Affine3, Weights)> {
        if self.influences.is_empty() {
            let weights = self.pose.own_joint.map(Weights::rigid);
            return Some((self.pose.transform, weights.unwrap_or_default()));
        }
        let first_joint = self.pose.own_joint? + 1;
        let (mut sum, mut total, mut followed) = (Mat4::ZERO, 0.0, Vec::new());
        for [joints, weights] in &self.influences {
            let pairs = joints.get(index, [0.0; 4])?.into_iter().zip(weights.get(index, [0.0; 4])?);
            for (joint, weight) in pairs.filter(|&(_, weight)| weight > 0.0) {
                sum += *self.pose.joints.get(joint as usize)? * weight;
                total += weight;
                followed.push((first_joint + joint as usize, weight));
            }
        }
        // Blender, too, gives a vertex with no weights to a joint.
        Some(match followed.is_empty() {
            true => (Affine3::from_mat4(self.pose.joints[0]), Weights::rigid(first_joint)),
            false => (Affine3::from_mat4(sum / total), Weights::of(followed)),
        })
    }
}
