//! Methods and library functions.

use epok_model::{Diagnostic, Function, FunctionFlags, Id, LibraryFunction, Name, Param, Type};

use crate::clang::{Cursor, Kind, TypeKind};
use crate::classes::access;
use crate::options::Options;
use crate::reader::{Reader, doc};

const FLAGS: [&str; 6] =
    ["BlueprintCallable", "BlueprintEvent", "BlueprintPure", "Narrows", "Spawns", "Development"];

impl Reader<'_> {
    /// Adds a free function, unless an earlier declaration of it already has.
    pub fn library_function(
        &mut self,
        cursor: Cursor,
        options: &Options,
    ) -> Result<(), Diagnostic> {
        let function = self.function(cursor, options)?;
        if function.flags.event {
            return Err(self.error(cursor, "Only a virtual method can be a BlueprintEvent"));
        }
        let name = self.public_name(cursor)?;
        let namespace = name.rsplit_once("::").map_or("", |(namespace, _)| namespace).into();
        let functions = &mut self.declarations.functions;
        if functions.iter().all(|earlier| earlier.function.id != function.id) {
            let header = function.location.file.clone();
            functions.push(LibraryFunction { namespace, header, function });
        }
        Ok(())
    }

    /// A method is reflected if it is marked, or if it overrides one that is.
    pub fn method(&mut self, cursor: Cursor) -> Result<Option<Function>, Diagnostic> {
        let ancestors = std::iter::successors(cursor.overridden(), |method| method.overridden());
        let marked = ancestors.filter_map(|method| Some((method, self.options(method)?))).next();
        let inherited = match marked {
            Some((ancestor, _)) => self.method(ancestor)?,
            None => None,
        };
        let mut method = match (self.options(cursor), &inherited) {
            (Some(options), _) => self.function(cursor, &options)?,
            // An override keeps the parameter names that scripts were told to use.
            (None, Some(inherited)) => Function {
                id: Id::cpp(&cursor.usr()),
                flags: with_qualifiers(inherited.flags, cursor),
                access: access(cursor),
                location: self.location(cursor),
                ..inherited.clone()
            },
            (None, None) => return Ok(None),
        };
        if let Some(inherited) = inherited {
            method.flags.overrides = true;
            method.flags.event |= inherited.flags.event;
            method.flags.callable |= inherited.flags.callable;
            let unnamed = cursor.children_of(Kind::Parameter).map(|param| param.name().is_empty());
            for ((param, unnamed), inherited) in
                method.params.iter_mut().zip(unnamed).zip(inherited.params)
            {
                if unnamed {
                    param.name = inherited.name;
                }
            }
        }
        if cursor.is_static() {
            return Err(self
                .error(cursor, format!("The static method {} cannot be reflected", method.name))
                .hint("make it a free function in a namespace, which scripts call as a library"));
        }
        if method.flags.event && !cursor.is_virtual() {
            return Err(
                self.error(cursor, format!("The BlueprintEvent {} must be virtual", method.name))
            );
        }
        Ok(Some(method))
    }

    fn function(&mut self, cursor: Cursor, options: &Options) -> Result<Function, Diagnostic> {
        options.allow(&FLAGS, &["Since", "Name"])?;
        let name = cursor.name();
        let is_operator = name.contains(|c: char| c.is_ascii_punctuation() && c != '_');
        if cursor.is_variadic() || is_operator {
            return Err(
                self.error(cursor, "An operator or a function with `...` cannot be reflected")
            );
        }
        let returned = cursor.result_type();
        let is_wait = returned.kind() == TypeKind::Class
            && returned.declaration().qualified_name() == "epok::waits::Wait";
        let awaited = is_wait.then(|| returned.template_argument(0)).flatten();
        let result = awaited.unwrap_or(returned);
        let flags = FunctionFlags {
            is_async: is_wait,
            callable: options.has("BlueprintCallable") || options.has("BlueprintPure"),
            event: options.has("BlueprintEvent"),
            pure: options.has("BlueprintPure"),
            narrows: options.has("Narrows"),
            spawns: options.has("Spawns"),
            development: options.has("Development"),
            ..FunctionFlags::default()
        };
        let params = cursor.children_of(Kind::Parameter).enumerate();
        Ok(Function {
            name: options.value("Name").unwrap_or(&name).into(),
            cpp_name: name.into(),
            id: options.id("Function", cursor)?,
            params: params
                .map(|(index, param)| self.param(param, index))
                .collect::<Result<_, _>>()?,
            result: match result.kind() {
                TypeKind::Void => Type::Void,
                _ => self.value_type(result, cursor)?,
            },
            flags: with_qualifiers(flags, cursor),
            access: access(cursor),
            since: options.choice("Since", &[("1", 1), ("2", 2)])?.unwrap_or(1),
            location: self.location(cursor),
            doc: doc(cursor),
        })
    }

    fn param(&mut self, cursor: Cursor, index: usize) -> Result<Param, Diagnostic> {
        let written = cursor.ty();
        let by_reference = written.kind() == TypeKind::Reference && written.pointee().is_const();
        let ty =
            self.parameter_type(if by_reference { written.pointee() } else { written }, cursor)?;
        // An expression before the name is an argument of the type's template.
        let offset = |cursor: Cursor| cursor.position().map(|position| position.offset);
        let optional = cursor.children_of(Kind::Expression).any(|e| offset(e) >= offset(cursor));
        let after_name = String::from_utf8_lossy(self.initializer(cursor).unwrap_or_default());
        let default = after_name.split_once('=').map_or("", |(_, value)| value.trim()).to_owned();
        let name = match cursor.name() {
            name if name.is_empty() => Name::from(format!("argument{}", index + 1)),
            name => name.into(),
        };
        Ok(Param { name, ty, by_reference, optional, default })
    }
}

fn with_qualifiers(flags: FunctionFlags, function: Cursor) -> FunctionFlags {
    FunctionFlags {
        is_final: function.is_final(),
        is_const: function.is_const(),
        is_noexcept: function.is_noexcept(),
        is_pure_virtual: function.is_pure_virtual(),
        is_inexact: function.is_virtual() && is_inexact(function),
        ..flags
    }
}

/// Whether writing the reflected types as C++ again would give another signature.
fn is_inexact(function: Cursor) -> bool {
    let result = function.result_type();
    let params = function.children_of(Kind::Parameter).map(Cursor::ty);
    let values = params.map(|ty| if ty.kind() == TypeKind::Reference { ty.pointee() } else { ty });
    result.is_const()
        || values
            .chain([result])
            .any(|ty| ty.is_long() || ty.declaration().qualified_name() == "epok::ClassRef")
}
