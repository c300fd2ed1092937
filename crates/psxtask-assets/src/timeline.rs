//! Timelines, from TOML. The data is `epok::Timeline`, in `timeline.cpp`.
//!
//! Names are resolved here, so the console follows indices of the property layout.

use epok_model::{
    Access, Class, Family, Fixed, Registry, Slot, Type, class_ref_id, engine, event_id, script_name,
};
use schemars::JsonSchema;
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::data::Data;
use crate::{Cooked, Diagnostic, Result, Source};

/// The most curves, markers, or keys of one track.
pub const MAX_ITEMS: usize = u16::MAX as usize;

/// In place of a reference's index, for a marker that calls nothing.
const NO_TARGET: i32 = -2;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct File {
    /// The playing actor's class, or that of one of its components.
    #[schemars(with = "String", extend("format" = "class"))]
    class: Spanned<String>,
    /// Seconds. Absent, it ends at the last key or marker.
    #[schemars(with = "Option<f64>")]
    duration: Option<Spanned<f64>>,
    #[serde(default, rename = "track")]
    tracks: Vec<Track>,
    #[serde(default, rename = "marker")]
    markers: Vec<Marker>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Track {
    /// A reference property to follow.
    #[schemars(with = "Option<String>")]
    target: Option<Spanned<String>>,
    /// A component of the actor that is reached.
    #[schemars(with = "Option<String>", extend("format" = "class", "of" = "epok.ActorComponent"))]
    component: Option<Spanned<String>>,
    /// What it drives, such as `position.y`.
    #[schemars(with = "String")]
    property: Spanned<String>,
    ease: Option<Ease>,
    #[schemars(skip)]
    keys: Spanned<Vec<(Spanned<f64>, Spanned<Value>)>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Marker {
    /// A reference property to follow.
    #[schemars(with = "Option<String>")]
    target: Option<Spanned<String>>,
    /// A component of the actor that is reached.
    #[schemars(with = "Option<String>", extend("format" = "class", "of" = "epok.ActorComponent"))]
    component: Option<Spanned<String>>,
    /// Seconds.
    #[schemars(with = "f64")]
    time: Spanned<f64>,
    /// A method with no parameters and no result.
    #[schemars(with = "String")]
    event: Option<Spanned<String>>,
    name: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Ease {
    Step,
    Linear,
    In,
    Out,
    Smooth,
}

/// `Timeline::Target`: a component class's id or 0, and a reference property's index or -1.
type Target = [i32; 2];

/// One number of a property over time.
struct Curve {
    target: Target,
    property: u16,
    offset: u16,
    size: u8,
    ease: Ease,
    /// Raw times and values.
    keys: Vec<[i32; 2]>,
}

/// Cooks a timeline for the classes in `registry`.
pub fn cook(source: &Source, registry: &Registry) -> Result<Cooked> {
    let file: File = source.toml()?;
    let names = Names { source, registry };
    let subject = names.class(&file.class)?;
    let limit = file.duration.as_ref().map(|duration| names.time(duration, None)).transpose()?;

    let mut curves = Vec::new();
    for track in &file.tracks {
        curves.extend(names.curves(subject, track, limit)?);
    }
    let mut markers = Vec::new();
    for marker in &file.markers {
        let (class, [component, reference]) =
            names.target(subject, &marker.target, &marker.component)?;
        let (reference, id) = match (&marker.event, &marker.name) {
            (Some(event), None) => (reference, names.event(class, event)?),
            (None, Some(name)) => (NO_TARGET, epok_model::event_id(name) as i32),
            _ => {
                let message = "a marker has either an `event` to call or a `name` to wait for";
                return Err(names.error(&marker.time, message.to_owned()));
            }
        };
        markers.push([component, reference, names.time(&marker.time, limit)?, id]);
    }
    markers.sort_by_key(|&[_, _, time, _]| time);
    if curves.len().max(markers.len()) > MAX_ITEMS {
        return Err(
            source.error(format!("a timeline may have {MAX_ITEMS} curves and as many markers"))
        );
    }
    let key_times = curves.iter().flat_map(|curve| &curve.keys).map(|&[time, _]| time);
    let last = key_times.chain(markers.iter().map(|&[_, _, time, _]| time)).max();

    let mut out = Data::default();
    out.words(&[class_ref_id(&subject.name) as i32, limit.or(last).unwrap_or(0)]);
    out.halves(&[curves.len() as u16, markers.len() as u16]);
    let [to_curves, to_markers] = [(); 2].map(|()| out.pointer());
    out.point_here(to_curves);
    let write = |curve: &Curve| {
        out.words(&curve.target).halves(&[curve.property, curve.offset]);
        out.bytes(&[curve.size, curve.ease as u8]).halves(&[curve.keys.len() as u16]).pointer()
    };
    let to_keys: Vec<_> = curves.iter().map(write).collect();
    for (curve, pointer) in curves.iter().zip(to_keys) {
        out.point_here(pointer).words(curve.keys.as_flattened());
    }
    out.point_here(to_markers).words(markers.as_flattened());
    Ok(Cooked::new(out.finish()))
}

/// Resolves what the file writes, with errors at its lines.
struct Names<'a> {
    source: &'a Source<'a>,
    registry: &'a Registry,
}

impl<'a> Names<'a> {
    fn class(&self, written: &Spanned<String>) -> Result<&'a Class> {
        self.registry.find_class(written.get_ref()).ok_or_else(|| {
            let known =
                self.registry.classes().map(|class| class.name.trim_start_matches("epok::"));
            self.error(written, format!("unknown class `{written}`"))
                .suggest(written.get_ref(), known)
        })
    }

    /// The class of the object that a track or a marker addresses, and the way to it.
    fn target(
        &self,
        subject: &'a Class,
        reference: &Option<Spanned<String>>,
        component: &Option<Spanned<String>>,
    ) -> Result<(&'a Class, Target)> {
        let (mut class, mut target) = (subject, [0, -1]);
        if let Some(written) = reference {
            let slot = self.slot(subject, written.get_ref(), written)?;
            let Type::Ref(referred) = &slot.ty else {
                return Err(
                    self.error(written, format!("`{written}` is not a reference to an object"))
                );
            };
            class = self.class(&Spanned::new(written.span(), referred.to_string()))?;
            target[1] = slot.index.into();
        }
        if let Some(written) = component {
            class = self.class(written)?;
            if self.registry.family(&class.name) != Family::Component {
                return Err(self.error(written, format!("`{written}` is not a component class")));
            }
            target[0] = class_ref_id(&class.name) as i32;
        }
        Ok((class, target))
    }

    fn slot(&self, class: &Class, name: &str, at: &Spanned<String>) -> Result<Slot<'a>> {
        let layout = self.registry.layout(&class.name);
        let is_named = |slot: &&Slot| {
            slot.name == name || slot.property.is_some_and(|p| p.id.as_str() == name)
        };
        layout.iter().find(is_named).cloned().ok_or_else(|| {
            let message = format!("{} has no property `{name}`", script_name(&class.name));
            self.error(at, message).suggest(name, layout.iter().map(|slot| &slot.name))
        })
    }

    fn curves(&self, subject: &'a Class, track: &Track, limit: Option<i32>) -> Result<Vec<Curve>> {
        let (class, target) = self.target(subject, &track.target, &track.component)?;
        let path = track.property.get_ref();
        let (name, axis) =
            path.split_once('.').map_or((&**path, None), |(name, axis)| (name, Some(axis)));
        let slot = self.slot(class, name, &track.property)?;
        let axes = &["x", "y", "z"][..slot.ty.vector_len().unwrap_or(0)];
        let (ty, places) =
            match axis.map(|axis| (axis, axes.iter().position(|known| *known == axis))) {
                Some((_, Some(place))) => (&Type::Fixed, place..place + 1),
                Some((axis, None)) => {
                    return Err(
                        self.error(&track.property, format!("`{name}` has no component `{axis}`"))
                    );
                }
                None if axes.is_empty() => (&slot.ty, 0..1),
                None => (&Type::Fixed, 0..axes.len()),
            };
        let ease = match (ty, track.ease) {
            (Type::Fixed | Type::Int32 | Type::UInt32, ease) => ease.unwrap_or(Ease::Linear),
            (Type::Bool | Type::Enum(_), None | Some(Ease::Step)) => Ease::Step,
            (Type::Bool | Type::Enum(_), _) => {
                return Err(
                    self.error(&track.property, format!("`{name}` can only step from key to key"))
                );
            }
            _ => {
                let message =
                    format!("a track drives numbers, vectors, Bools and enums, not `{name}`");
                return Err(self.error(&track.property, message));
            }
        };
        if !(1..=MAX_ITEMS).contains(&track.keys.get_ref().len()) {
            return Err(self.error(&track.keys, format!("a track has 1 to {MAX_ITEMS} keys")));
        }

        let size = self.registry.size_of(ty) as u8;
        let curve = |place| Curve {
            target,
            property: slot.index,
            offset: 4 * place as u16,
            size,
            ease,
            keys: Vec::new(),
        };
        let mut curves: Vec<_> = places.map(curve).collect();
        for (written_time, written) in track.keys.get_ref() {
            let time = self.time(written_time, limit)?;
            if curves[0].keys.last().is_some_and(|&[previous, _]| previous > time) {
                return Err(self.error(written_time, "keys must be in order of time"));
            }
            let values = match written.get_ref() {
                Value::Array(values) if values.len() == curves.len() => values.as_slice(),
                value if curves.len() == 1 => std::slice::from_ref(value),
                _ => {
                    return Err(self.error(
                        written,
                        format!("`{name}` takes {} numbers in brackets", curves.len()),
                    ));
                }
            };
            for (curve, value) in curves.iter_mut().zip(values) {
                let unfit = || {
                    self.error(written, format!("a key of `{path}` must be {}", self.expected(ty)))
                };
                curve.keys.push([time, self.raw(ty, value).ok_or_else(unfit)?]);
            }
        }
        Ok(curves)
    }

    fn raw(&self, ty: &Type, value: &Value) -> Option<i32> {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        let whole = number.filter(|n| n.fract() == 0.0).and_then(|n| i32::try_from(n as i64).ok());
        match ty {
            Type::Fixed => Fixed::from_f64(number?).map(|fixed| fixed.0),
            Type::Int32 => whole,
            Type::UInt32 => whole.filter(|&whole| whole >= 0),
            Type::Enum(name) => self.registry.enumeration(name)?.value_of(value.as_str()?),
            _ => value.as_bool().map(i32::from),
        }
    }

    fn expected(&self, ty: &Type) -> String {
        match ty {
            Type::Fixed => "a number between -524288 and 524288".into(),
            Type::Int32 => "a whole number of 32 bits".into(),
            Type::UInt32 => format!("a whole number from 0 to {}", i32::MAX),
            Type::Enum(name) => {
                let variants =
                    self.registry.enumeration(name).into_iter().flat_map(|e| &e.variants);
                let names: Vec<_> =
                    variants.map(|variant| format!("\"{}\"", variant.name)).collect();
                format!("one of {}", names.join(", "))
            }
            _ => "true or false".into(),
        }
    }

    /// The id under which the console's table of events has the method.
    fn event(&self, class: &Class, written: &Spanned<String>) -> Result<i32> {
        let declared = self.registry.ancestry(&class.name).filter(|c| c.name != engine::OBJECT);
        let events: Vec<_> = declared
            .flat_map(|ancestor| &ancestor.functions)
            .filter(|f| f.params.is_empty() && f.result == Type::Void && !f.flags.overrides)
            .filter(|f| f.access == Access::Public && (f.flags.callable || f.flags.event))
            .map(|function| &function.name)
            .collect();
        if !events.iter().any(|name| *name == written.get_ref()) {
            let message = format!(
                "{} has no method `{written}` with no parameters and no result",
                script_name(&class.name)
            );
            return Err(self.error(written, message).suggest(written.get_ref(), events));
        }
        Ok(event_id(written.get_ref()) as i32)
    }

    fn time(&self, written: &Spanned<f64>, limit: Option<i32>) -> Result<i32> {
        match Fixed::from_f64(*written.get_ref()).filter(|time| time.0 >= 0) {
            None => Err(self.error(written, "a time must be from 0 to 524287 seconds")),
            Some(time) if limit.is_some_and(|limit| time.0 > limit) => {
                Err(self.error(written, "this is after the timeline's `duration`"))
            }
            Some(time) => Ok(time.0),
        }
    }

    fn error<T>(&self, at: &Spanned<T>, message: impl std::fmt::Display) -> Diagnostic {
        self.source.error_at(at.span().start, message)
    }
}
