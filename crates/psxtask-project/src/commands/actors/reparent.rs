//! Moves actors in the hierarchy without moving them in the world.

use std::iter::successors;

use epok_model::{Domain, Intrinsic, Value};
use glam::{Affine3, EulerRot, Quat, Vec3};
use serde_json::Value as Json;

use super::Draft;
use super::names::RELATIVES;
use crate::Refusal;
use crate::commands::require;
use crate::document::number;
use crate::stage::{Origin, Stage};

impl Draft<'_> {
    pub(super) fn reparent(
        &mut self,
        actors: &[String],
        parent: Option<&str>,
    ) -> Result<(), Refusal> {
        let stage = self.stage;
        let above = parent.map(|name| stage.find(name)).transpose()?;
        let reference = parent.map(|name| self.reference(name).map(Json::from)).transpose()?;
        for name in actors {
            let (actor, is_child) = stage.find(name).map(|it| (it, stage.actors[it].is_child))?;
            let is_cycle = above.is_some_and(|above| stage.ancestry(above).any(|it| it == actor));
            require!(!is_cycle, "{name} cannot be inside itself");
            let table = stage.table(actor);
            let has_place = !matches!(table.origin, Origin::Script | Origin::Owner);
            require!(has_place && (above.is_some() || !is_child), "{name} cannot move there");
            RELATIVES.iter().try_for_each(|key| self.set(&table, &[key], None))?;

            let base = above.filter(|&above| stage.domain(above) == stage.domain(actor));
            let key = if base.is_some() { "inside" } else { "parent" };
            self.set(&table, &[key], reference.as_ref())?;
            let base = base.map_or(Affine3::IDENTITY, |base| world_transform(stage, base));
            let local = base.inverse() * world_transform(stage, actor);
            for (place, value) in place_values(stage, actor, local) {
                self.set(&table, &[place.name()], Some(&value))?;
            }
        }
        Ok(())
    }
}

/// 2D and UI actors lie in the XY plane.
pub fn world_transform(stage: &Stage, actor: usize) -> Affine3 {
    let chain = successors(Some(actor), |&index| stage.actors[index].attach);
    chain.fold(Affine3::IDENTITY, |below, index| {
        let [position, rotation, scale] = authored(stage, index);
        let [x, y, z] = rotation.to_array().map(f32::to_radians);
        let rotation = Quat::from_euler(EulerRot::YXZ, y, x, z);
        Affine3::from_scale_rotation_translation(scale, rotation, position) * below
    })
}

/// The values that give an actor this transform, where they differ from those that it has.
pub fn place_values(stage: &Stage, actor: usize, local: Affine3) -> Vec<(Intrinsic, Json)> {
    // A base of no size has no inverse.
    if !local.is_finite() || local.matrix3.determinant() == 0.0 {
        return Vec::new();
    }
    let (scale, rotation, position) = local.to_scale_rotation_translation();
    let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
    let new = [position, Vec3::new(x, y, z).map(f32::to_degrees), scale];
    let changed = places(stage.domain(actor)).zip(new).zip(authored(stage, actor));
    let changed = changed.filter(|((_, new), old)| !new.abs_diff_eq(*old, 1e-3));
    let spell = |(((place, length), new), _): (((_, Option<usize>), Vec3), _)| match length {
        Some(length) => {
            (place, new.to_array()[..length].iter().map(|&axis| rounded(axis.into())).collect())
        }
        None => (place, rounded(new.z.into())),
    };
    changed.map(spell).collect()
}

/// A thousandth is a millimetre, and little more than a `Fixed` can tell apart.
pub fn rounded(value: f64) -> Json {
    number((value * 1000.0).round() / 1000.0)
}

/// A domain's position, rotation and scale, as far as it has them, each with its length.
fn places(domain: Domain) -> impl Iterator<Item = (Intrinsic, Option<usize>)> {
    let count = if domain == Domain::UI { 1 } else { 3 };
    Intrinsic::of(domain).take(count).map(|(place, ty)| (place, ty.vector_len()))
}

fn authored(stage: &Stage, actor: usize) -> [Vec3; 3] {
    let mut parts = [Vec3::ZERO, Vec3::ZERO, Vec3::ONE];
    for (part, (place, _)) in parts.iter_mut().zip(places(stage.domain(actor))) {
        let mut values = stage.actors[actor].instance.values.values();
        match values.find(|set| set.name == place.name()).map(|set| &set.value) {
            Some(Value::Vector3(axes)) => *part = axes.map(|it| it.to_f64() as f32).into(),
            Some(Value::Vector2([x, y])) => {
                (part.x, part.y) = (x.to_f64() as f32, y.to_f64() as f32)
            }
            Some(Value::Fixed(angle)) => part.z = angle.to_f64() as f32,
            _ => {}
        }
    }
    parts
}
