//! C++ types as reflected types. An enum or a record is reflected by being used.

use epok_model::{
    Access, AssetKind, Diagnostic, Enum, Field, Name, Operand, Provider, Record, Type, Variant,
    engine,
};

use crate::clang::{self, Cursor, Kind, TypeKind};
use crate::classes::{access, default_constructor, is_reflected};
use crate::reader::{Reader, doc};

impl Reader<'_> {
    /// The type of a parameter, which may be an operand. Errors point at `user`.
    pub fn parameter_type(&mut self, ty: clang::Type, user: Cursor) -> Result<Type, Diagnostic> {
        match self.operand(ty, user)? {
            Some(operand) => Ok(Type::Operand(operand)),
            None => self.value_type(ty, user),
        }
    }

    /// The type of a property, a field or a result. Errors point at `user`.
    pub fn value_type(&mut self, ty: clang::Type, user: Cursor) -> Result<Type, Diagnostic> {
        let hint = match ty.kind() {
            TypeKind::Bool => return Ok(Type::Bool),
            TypeKind::Signed if ty.size() == 4 => return Ok(Type::Int32),
            TypeKind::Unsigned if ty.size() == 4 => return Ok(Type::UInt32),
            TypeKind::Enum => return self.enumeration(ty.declaration()).map(Type::Enum),
            TypeKind::Class if is_reflected(ty.declaration()) => {
                "refer to an object with epok::Ref<Class>, or hold one with EPOK_COMPONENT"
            }
            TypeKind::Class if ty.declaration().qualified_name() == "epok::Text" => {
                "it can only be a parameter; a text that is kept or returned is an epok::TextRef"
            }
            TypeKind::Class if self.operand(ty, user)?.is_some() => "it can only be a parameter",
            TypeKind::Class => return self.class_type(ty, user),
            TypeKind::Signed | TypeKind::Unsigned => "use int32_t or uint32_t",
            TypeKind::Float => "use epok::Fixed: the console has no floating point",
            TypeKind::Pointer => "refer to an object with epok::Ref<Class>",
            TypeKind::Reference => "use a value; a parameter may also be a const reference",
            TypeKind::Void | TypeKind::Other => {
                "use bool, int32_t, uint32_t, epok::Fixed, an enum, a vector, a reference, \
                 epok::Array or a plain struct of those"
            }
        };
        Err(self.unsupported(ty, user).hint(hint))
    }

    fn unsupported(&self, ty: clang::Type, user: Cursor) -> Diagnostic {
        self.error(user, format!("The type {} cannot be reflected", ty.spelling()))
    }

    fn operand(&self, ty: clang::Type, user: Cursor) -> Result<Option<Operand>, Diagnostic> {
        Ok(Some(match ty.declaration().qualified_name().as_str() {
            "epok::Caller" => Operand::Caller(self.class_argument(ty, user)?),
            "epok::ClassName" => Operand::ClassName(self.class_argument(ty, user)?),
            "epok::Site" => Operand::Site,
            "epok::SceneName" => Operand::SceneName,
            "epok::Text" => Operand::Text,
            "epok::Method" => Operand::Method,
            "epok::Message" => Operand::Message,
            "epok::types::Value" => Operand::Value,
            "epok::types::Result" => Operand::Result,
            _ => return Ok(None),
        }))
    }

    fn class_type(&mut self, ty: clang::Type, user: Cursor) -> Result<Type, Diagnostic> {
        Ok(match ty.declaration().qualified_name().as_str() {
            "epok::Fixed" => Type::Fixed,
            "epok::Vector2" => Type::Vector2,
            "epok::Vector3" => Type::Vector3,
            "epok::Ref" => Type::Ref(self.class_argument(ty, user)?),
            "epok::SubclassOf" => Type::Class(self.class_argument(ty, user)?),
            "epok::AssetRef" => Type::Asset(None),
            "epok::ClassRef" => Type::Class(engine::OBJECT.into()),
            "epok::AssetOf" => {
                let kind = ty.last_template_argument();
                Type::Asset(kind.rsplit("::").next().and_then(AssetKind::from_name))
            }
            "epok::Array" => {
                let length = ty.last_template_argument().trim_end_matches('U').parse().ok();
                let parts = ty.template_argument(0).zip(length);
                let (element, length) = parts.ok_or_else(|| self.unsupported(ty, user))?;
                Type::Array(Box::new(self.value_type(element, user)?), length)
            }
            _ => Type::Record(self.record(ty, user)?),
        })
    }

    /// The `T` of `Ref<T>`. One that is only declared may be defined elsewhere, even in Lua.
    fn class_argument(&self, ty: clang::Type, user: Cursor) -> Result<Name, Diagnostic> {
        let argument = ty.template_argument(0).filter(|class| class.kind() == TypeKind::Class);
        let class = argument.ok_or_else(|| self.unsupported(ty, user))?.declaration();
        let name = class.qualified_name();
        if class.is_definition() && !is_reflected(class) {
            return Err(self.error(user, format!("{name} is not a reflected class")));
        }
        Ok(name.into())
    }

    /// Adds the enum if it is new.
    pub fn enumeration(&mut self, cursor: Cursor) -> Result<Name, Diagnostic> {
        let name = self.public_name(cursor)?;
        if self.declarations.enums.iter().any(|known| known.name == name) {
            return Ok(name);
        }
        let underlying = cursor.underlying_type();
        let variant = |variant: Cursor| match i32::try_from(variant.variant_value()) {
            Ok(value) => Ok(Variant { name: variant.name().into(), value }),
            Err(_) => {
                Err(self.error(variant, format!("{} does not fit in an int32_t", variant.name())))
            }
        };
        let variants: Vec<_> =
            cursor.children_of(Kind::Variant).map(variant).collect::<Result<_, _>>()?;
        if underlying.size() > 4 || variants.is_empty() {
            let message =
                format!("The enum {name} must list its variants and be at most 32 bits wide");
            return Err(self.error(cursor, message));
        }
        let location = self.location(cursor);
        self.declarations.enums.push(Enum {
            name: name.clone(),
            cpp_name: name.clone(),
            header: location.file.clone(),
            size: underlying.size() as u8,
            signed: underlying.kind() == TypeKind::Signed,
            variants,
            location,
            doc: doc(cursor),
        });
        Ok(name)
    }

    /// Adds the record if it is new.
    fn record(&mut self, ty: clang::Type, user: Cursor) -> Result<Name, Diagnostic> {
        let cursor = ty.declaration();
        let name = self.public_name(cursor)?;
        if self.declarations.records.iter().any(|known| known.name == name) {
            return Ok(name);
        }
        let is_plain = |member: Cursor| match member.kind() {
            Kind::Base => false,
            Kind::Field => {
                access(member) == Access::Public
                    && !member.is_bit_field()
                    && !member.ty().is_const()
            }
            _ => !member.is_virtual(),
        };
        let is_template = ty.template_argument(0).is_some();
        let is_empty = cursor.children_of(Kind::Field).next().is_none();
        if cursor.kind() != Kind::Class
            || is_template
            || is_empty
            || default_constructor(cursor) != Some(Access::Public)
            || !cursor.children().into_iter().all(is_plain)
        {
            let rule = "a reflected struct has public data members, can be made with no \
                arguments, and has no bases or virtual methods";
            return Err(self.unsupported(ty, user).hint(rule));
        }
        let field = |field: Cursor| {
            Ok(Field {
                name: field.name().into(),
                ty: self.value_type(field.ty(), field)?,
                default: None,
                doc: doc(field),
            })
        };
        let fields =
            cursor.children_of(Kind::Field).map(field).collect::<Result<_, Diagnostic>>()?;
        let location = self.location(cursor);
        let header = location.file.clone();
        self.declarations.records.push(Record {
            name: name.clone(),
            provider: Provider::Cpp,
            header,
            fields,
            location,
            doc: doc(cursor),
        });
        Ok(name)
    }
}
