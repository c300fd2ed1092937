//! `epok.d.lua`, in the annotations of the Lua language server (LuaLS).

use std::collections::BTreeSet;

use epok_model::{
    AssetKind, Class, Domain, Enum, Function, Intrinsic, Operand, Param, Profile, Provider, Record,
    Registry, Type, engine, script_name,
};

use super::{is_visible, own_methods, own_properties, written_params};

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// Everything that a script of this profile can name.
pub fn lua(registry: &Registry, profile: Profile) -> String {
    let mut file = Definitions {
        registry,
        profile,
        text: include_str!("profile1.d.lua").to_owned(),
        tables: BTreeSet::from(["epok".to_owned()]),
    };
    if profile >= Profile::Two {
        file.text += include_str!("profile2.d.lua");
        if file.is_free("Text") {
            file.line("\n---@alias Text string");
        }
    }
    file.asset_kinds();
    registry.classes().for_each(|class| file.class(class));
    // The server reads an enum of a script from the script, and would call a copy a duplicate.
    let native_enums = registry
        .enums()
        .filter(|each| !each.location.file.ends_with(".lua") && each.name != engine::SCENE_REF);
    native_enums.for_each(|declared| file.enumeration(declared));
    registry
        .records()
        .filter(|each| each.name != engine::RUN_STATE)
        .for_each(|record| file.record(record));
    for library in registry.library_functions().filter(|f| is_visible(&f.function, profile)) {
        let name = script_name(&library.qualified_name());
        file.line("");
        file.declare_scopes(&name);
        file.function(&name, &library.function);
    }
    file.text
}

struct Definitions<'a> {
    registry: &'a Registry,
    profile: Profile,
    text: String,
    /// The global tables that exist so far.
    tables: BTreeSet<String>,
}

impl Definitions<'_> {
    fn asset_kinds(&mut self) {
        let names = AssetKind::ALL.map(|kind| format!("\"{kind}\""));
        self.line(format!("\n---@alias epok.AssetKindName {}\n", names.join("|")));
        for kind in AssetKind::ALL.map(|kind| kind.to_string()) {
            if self.is_free(&kind) && (kind != "Text" || self.profile == Profile::One) {
                self.line(format!("---@class {kind}"));
            }
        }
    }

    /// Whether the game has no type of this name.
    fn is_free(&self, name: &str) -> bool {
        self.registry.class(name).is_none() && self.registry.global(name).is_none()
    }

    fn class(&mut self, class: &Class) {
        let name = script_name(&class.name);
        self.line("");
        self.declare_scopes(&name);
        // A block for each class, since Lua allows a scope 200 locals.
        self.line("do");
        self.doc(&class.doc);
        match class.parent.as_deref().map(script_name) {
            Some(parent) if class.provider.is_script() => {
                self.line(format!("---@class {name} : {parent}"));
                self.field("super", &parent, "For calls of the parent's methods.");
            }
            Some(parent) => self.line(format!("---@class {name} : {parent}")),
            None => self.line(format!("---@class {name}")),
        }
        self.fields(class, &name);
        if class.provider == Provider::Lua {
            // The script defines the methods too, and only a field is not a duplicate of that.
            for method in own_methods(class, self.profile) {
                self.field(&method.name, &self.function_type(&name, method), &method.doc);
            }
            self.line("local class = {}");
        } else {
            self.line("local class = {}");
            self.native_methods(class);
        }
        self.line(format!("{name} = class\nend"));
        // A class in a string may leave out `epok`, and the server takes the string for a type.
        if let Some(short) = name.strip_prefix("epok.").filter(|short| self.is_free(short)) {
            self.line(format!("\n---@class {short} : {name}"));
        }
        self.tables.insert(name);
    }

    fn fields(&mut self, class: &Class, name: &str) {
        self.field("ref", name, "This object's own reference.");
        let domain = self.registry.domain(&class.name);
        let inherited = class.parent.as_ref().map_or(Domain::None, |p| self.registry.domain(p));
        for (place, ty) in Intrinsic::of(domain).filter(|_| domain != inherited) {
            self.field(place.name(), &self.type_name(&ty), "");
        }
        for property in own_properties(class) {
            self.field(&property.name, &self.type_name(&property.ty), &property.doc);
        }
        if self.profile >= Profile::Two {
            for constant in class.constants.iter().filter(|it| it.as_local().is_none()) {
                self.field(&constant.name, &self.type_name(&constant.ty), &constant.doc);
            }
            for (short, record) in self.registry.records_of(&class.name) {
                let ty = format!("fun(fields?: table): {}", script_name(&record.name));
                self.field(short, &ty, &record.doc);
            }
            for member in &class.components {
                self.field(&member.name, &script_name(&member.class), "");
            }
        }
    }

    fn native_methods(&mut self, class: &Class) {
        if class.name == engine::OBJECT {
            self.line("---Declares the file's class: `local Guard = epok.Actor3D:extend()`.");
            self.line("---@return any\nfunction class:extend() end");
        }
        for method in own_methods(class, self.profile).filter(|m| is_identifier(&m.name)) {
            self.function(&format!("class:{}", method.name), method);
            if let Some(overloaded) = class.overloaded_name(method) {
                self.function(&format!("class:{overloaded}"), method);
            }
        }
    }

    fn enumeration(&mut self, declared: &Enum) {
        let name = script_name(&declared.name);
        self.line("");
        self.declare_scopes(&name);
        self.doc(&declared.doc);
        self.line(format!("---@enum {name}\n{name} = {{"));
        for variant in declared.variants.iter().filter(|variant| is_identifier(&variant.name)) {
            self.line(format!("    {} = {},", variant.name, variant.value));
        }
        self.line("}");
    }

    fn record(&mut self, record: &Record) {
        self.line("");
        self.doc(&record.doc);
        let name = script_name(&record.name);
        self.line(format!("---@class {name}"));
        for field in &record.fields {
            self.field(&field.name, &self.type_name(&field.ty), &field.doc);
        }
        if self.profile >= Profile::Two && !record.provider.is_script() {
            self.line("");
            self.declare_scopes(&name);
            self.line("---One with these fields, and zero in the others.\n---@param fields? table");
            self.line(format!("---@return {name}\nfunction {name}(fields) end"));
        }
    }

    fn function(&mut self, name: &str, function: &Function) {
        let is_class = |param: &Param| matches!(param.ty, Type::Operand(Operand::ClassName(_)));
        let narrows = function.flags.narrows && function.params.iter().any(is_class);
        self.doc(&function.doc);
        let changes = function.result_operand().is_some();
        if narrows || changes {
            self.line("---@generic T");
        }
        if function.flags.is_async && function.flags.pure {
            self.line("---@async");
        }
        for param in written_params(function) {
            // Backquotes make the server take the string for the name of a type.
            let ty =
                if narrows && is_class(param) { "`T`".into() } else { self.param_type(&param.ty) };
            let optional = if param.optional { "?" } else { "" };
            self.line(format!("---@param {}{optional} {ty}", param_name(param)));
        }
        match &function.result {
            _ if changes => self.line("---@return T"),
            Type::Void => {}
            _ if narrows => self.line("---@return T"),
            // The class comes from a property, whose base the server cannot see.
            _ if function.flags.narrows => self.line("---@return any"),
            result => self.line(format!("---@return {}", self.type_name(result))),
        }
        let params: Vec<_> = written_params(function).map(param_name).collect();
        self.line(format!("function {name}({}) end", params.join(", ")));
    }

    fn function_type(&self, class: &str, method: &Function) -> String {
        let param =
            |param: &Param| format!("{}: {}", param_name(param), self.param_type(&param.ty));
        let object = (!method.flags.is_static).then(|| format!("self: {class}"));
        let params: Vec<_> = object.into_iter().chain(written_params(method).map(param)).collect();
        match &method.result {
            Type::Void => format!("fun({})", params.join(", ")),
            result => format!("fun({}): {}", params.join(", "), self.type_name(result)),
        }
    }

    fn type_name(&self, ty: &Type) -> String {
        match ty {
            Type::Ref(class) if class == engine::ACTOR && self.profile >= Profile::Two => {
                "epok.Actor|epok.AnyActor".into()
            }
            Type::Ref(class) => script_name(class),
            Type::Array(element, _) => format!("({})[]", self.type_name(element)),
            &Type::TEXT if self.profile >= Profile::Two => "string".into(),
            Type::Operand(Operand::Result) => "T".into(),
            Type::Asset(_) => "AssetRef".into(),
            Type::Class(_) => "ClassRef".into(),
            Type::Operand(Operand::Message) => "any".into(),
            other => other.to_string(),
        }
    }

    /// In profile 2, `nil` is the null reference. The server lets any field be set to it.
    fn param_type(&self, ty: &Type) -> String {
        match ty {
            Type::Ref(class) if self.profile >= Profile::Two => {
                format!("{}|nil", script_name(class))
            }
            Type::Asset(_) | Type::Class(_)
                if self.profile >= Profile::Two && *ty != Type::TEXT =>
            {
                format!("{}|nil", self.type_name(ty))
            }
            _ => self.type_name(ty),
        }
    }

    /// Makes the tables that lead to a dotted name.
    fn declare_scopes(&mut self, name: &str) {
        for (end, _) in name.match_indices('.') {
            if self.tables.insert(name[..end].to_owned()) {
                self.line(format!("{} = {{}}\n", &name[..end]));
            }
        }
    }

    fn field(&mut self, name: &str, ty: &str, doc: &str) {
        if is_identifier(name) {
            self.doc(doc);
            // The explicit access keeps a field named `private` from being read as one.
            self.line(format!("---@field public {name} {ty}"));
        }
    }

    /// A line of Doxygen's, such as `@param`, must not become an annotation.
    fn doc(&mut self, doc: &str) {
        for line in doc.split(['\r', '\n']).filter(|_| !doc.is_empty()) {
            let escape = if line.trim_start().starts_with(['@', '|']) { "\\" } else { "" };
            self.line(format!("---{escape}{}", line.trim_start()));
        }
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref();
        self.text.push('\n');
    }
}

fn param_name(param: &Param) -> String {
    match param.ty {
        Type::Operand(Operand::Message) => "...".into(),
        _ if KEYWORDS.contains(&&*param.name) => format!("{}_", param.name),
        _ => param.name.to_string(),
    }
}

fn is_identifier(name: &str) -> bool {
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_word && !name.starts_with(|c: char| c.is_ascii_digit()) && !KEYWORDS.contains(&name)
}
