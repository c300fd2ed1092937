//! Walks one parsed header and collects what it marks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use epok_model::{Declarations, Diagnostic, Global, Location, Name, Provider};

use crate::Reflection;
use crate::clang::{Cursor, Kind, Position, Unit};
use crate::defaults::{self, Probe};
use crate::options::{Options, annotation};
use crate::sources::{Author, Origin, Sources};
use crate::uses::{self, CppUse};

const INCLUDABLE: &str = "a header can include the game's files, the engine's, <cstdint>, \
    <cstddef> and <stdarg.h>; the console has no other standard library";

/// Reflects one header. One that does not compile declares nothing.
pub fn read(sources: &Sources, header: &str) -> Reflection {
    parse(sources, header, |reader, unit| {
        reader.report_compiler_errors(unit);
        if reader.diagnostics.is_empty() {
            reader.scope(unit.root());
            if sources.provider == Provider::Cpp {
                reader.globals(unit.root());
                uses::find(reader, unit);
            }
            defaults::evaluate(reader);
        }
    })
}

/// Searches the bodies of one unit. The compiler may accept what libclang does not.
pub fn scan(sources: &Sources, file: &str) -> Reflection {
    parse(sources, file, |reader, unit| {
        reader.report_compiler_errors(unit);
        let first = std::mem::take(&mut reader.diagnostics).into_iter().next();
        let warning = first.map(|error| uses::incomplete_scan(error.location, &error.message));
        reader.diagnostics.extend(warning);
        uses::find(reader, unit);
    })
}

fn parse(sources: &Sources, file: &str, walk: impl FnOnce(&mut Reader, &Unit)) -> Reflection {
    let unit = match sources.parse(file, &[]) {
        Ok(unit) => unit,
        Err(cause) => {
            let diagnostics = vec![Diagnostic::error(Location::start_of(file), cause)];
            return Reflection { diagnostics, ..Reflection::default() };
        }
    };
    let mut reader = Reader::new(sources, file, &unit);
    walk(&mut reader, &unit);
    let Reader { files, declarations, diagnostics, uses, .. } = reader;
    let paths = files.into_values().map(|file| file.origin.path);
    let outside_files = paths.filter(|path| Path::new(path).is_absolute()).collect();
    Reflection { declarations, diagnostics, uses, outside_files }
}

/// The state of one header's walk. Other modules add the methods for each sort of declaration.
pub struct Reader<'a> {
    pub sources: &'a Sources<'a>,
    pub header: &'a str,
    /// By the names that libclang gives them.
    pub files: BTreeMap<String, File<'a>>,
    pub declarations: Declarations,
    pub diagnostics: Vec<Diagnostic>,
    pub uses: Vec<CppUse>,
    /// The defaults that are still to be evaluated.
    pub probes: Vec<Probe>,
}

/// A file that the header included, or the header itself.
pub struct File<'a> {
    pub origin: Origin,
    pub bytes: &'a [u8],
    line_starts: Vec<usize>,
    is_reported: bool,
}

impl<'a> Reader<'a> {
    fn new(sources: &'a Sources<'a>, header: &'a str, unit: &'a Unit) -> Self {
        let file = |(name, bytes): (String, &'a [u8])| {
            let origin = sources.origin(&name);
            let mut line_starts = vec![0];
            if origin.author != Author::Tool {
                line_starts.extend((1..=bytes.len()).filter(|end| bytes[end - 1] == b'\n'));
            }
            let is_reported = sources.is_reported_by(header, &origin);
            (name, File { origin, bytes, line_starts, is_reported })
        };
        Reader {
            sources,
            header,
            files: unit.files().into_iter().map(file).collect(),
            declarations: Declarations::default(),
            diagnostics: Vec::new(),
            uses: Vec::new(),
            probes: Vec::new(),
        }
    }

    /// Only each file's first: later errors mostly follow from it.
    fn report_compiler_errors(&mut self, unit: &Unit) {
        let mut broken = BTreeSet::new();
        for error in unit.errors() {
            let author = |at: &Position| Some(self.files.get(&at.file)?.origin.author);
            let is_own = |at: &&Position| author(at) == Some(Author::Own);
            let location = self.locate(error.positions.iter().find(is_own));
            if broken.insert(location.file.clone()) {
                let hint = error.message.ends_with("' file not found").then_some(INCLUDABLE);
                let error = Diagnostic::error(location, error.message);
                self.diagnostics.push(hint.into_iter().fold(error, Diagnostic::hint));
            }
        }
    }

    /// Reads the declarations of a namespace, or those nested in a class.
    fn scope(&mut self, scope: Cursor) {
        let in_reflected_class = scope.kind() == Kind::Class && annotation(scope).is_some();
        for cursor in scope.children() {
            let kind = cursor.kind();
            let is_member = matches!(kind, Kind::Field | Kind::Method);
            let is_redeclared = kind == Kind::Method && scope.kind() != Kind::Class;
            if !self.file(cursor).is_some_and(|file| file.is_reported)
                || (is_member && in_reflected_class)
                || is_redeclared
            {
                continue;
            }
            if let Some(options) = self.options(cursor) {
                let result = self.declaration(cursor, &options);
                self.report(result);
            }
            if matches!(kind, Kind::Namespace | Kind::Linkage | Kind::Class) {
                self.scope(cursor);
            }
        }
    }

    /// Notes the names that the game declares at global scope, which generated code must avoid.
    fn globals(&mut self, scope: Cursor) {
        for cursor in scope.children() {
            let kind = cursor.kind();
            let takes_its_name = match kind {
                // A class that is only declared may well be a script's.
                Kind::Class => cursor.is_definition(),
                Kind::Linkage
                | Kind::Method
                | Kind::Constructor
                | Kind::Expression
                | Kind::TypeName
                | Kind::Overloads
                | Kind::Other => false,
                _ => true,
            };
            if !(takes_its_name || kind == Kind::Linkage) || !self.is_own(cursor) {
                continue;
            }
            if kind == Kind::Linkage || kind == Kind::Enum && !cursor.is_scoped_enum() {
                self.globals(cursor);
            }
            if takes_its_name {
                self.declarations.globals.push(Global {
                    name: cursor.name().into(),
                    is_macro: kind == Kind::Macro,
                    location: self.location(cursor),
                });
            }
        }
    }

    fn declaration(&mut self, cursor: Cursor, options: &Options) -> Result<(), Diagnostic> {
        match (options.marker.as_str(), cursor.kind()) {
            ("EPOK_CLASS", Kind::Class) | ("EPOK_ENUM", Kind::Enum) if !cursor.is_definition() => {
                Ok(())
            }
            ("EPOK_CLASS", Kind::Class) => self.class(cursor, options),
            ("EPOK_ENUM", Kind::Enum) => self.enumeration(cursor).map(drop),
            ("EPOK_FUNCTION", Kind::Function) => self.library_function(cursor, options),
            (_, Kind::Template) => Err(self.error(cursor, "A template cannot be reflected")),
            (marker, Kind::Field | Kind::Method) => {
                let class = cursor.parent().name();
                Err(self
                    .error(cursor, format!("{marker} is used in {class}, which is not reflected"))
                    .hint(format!("declare it as `class EPOK_CLASS() {class}`")))
            }
            (marker, _) => Err(self.misplaced(cursor, marker)),
        }
    }

    /// The error for a macro on the wrong sort of declaration.
    pub fn misplaced(&self, cursor: Cursor, marker: &str) -> Diagnostic {
        let place = match marker {
            "EPOK_CLASS" => "between `class` and the class's name",
            "EPOK_ENUM" => "between `enum class` and the enum's name",
            "EPOK_FUNCTION" => "before a method or a free function",
            _ => "before a data member that is not static",
        };
        self.error(cursor, format!("{marker} belongs {place}"))
    }

    /// The macro on a declaration, if it has one.
    pub fn options(&self, cursor: Cursor) -> Option<Options> {
        let (marker, text) = annotation(cursor)?;
        let at = cursor.children_of(Kind::Annotation).next().and_then(Cursor::position);
        Some(Options::parse(marker, &text, self.locate(at.as_ref())))
    }

    /// Keeps a failure for later, so that the walk goes on.
    pub fn report(&mut self, result: Result<(), Diagnostic>) {
        self.diagnostics.extend(result.err());
    }

    /// An error that underlines the declaration's name.
    pub fn error(&self, cursor: Cursor, message: impl Into<String>) -> Diagnostic {
        let at = if self.is_own(cursor) {
            self.location(cursor)
        } else {
            Location::start_of(self.header)
        };
        Diagnostic::error(at, message).width(cursor.name().chars().count().max(1) as u32)
    }

    /// The name with its scopes, which generated code must be able to write.
    pub fn public_name(&self, cursor: Cursor) -> Result<Name, Diagnostic> {
        let mut scope = cursor;
        while !matches!(scope.kind(), Kind::Other | Kind::Expression) {
            if scope.is_anonymous() || scope.is_private() || scope.is_protected() {
                let message = "A reflected declaration must be public, and named in every scope";
                return Err(self.error(cursor, message));
            }
            scope = scope.parent();
        }
        Ok(cursor.qualified_name().into())
    }

    pub fn file(&self, cursor: Cursor) -> Option<&File<'a>> {
        self.files.get(&cursor.position()?.file)
    }

    fn is_own(&self, cursor: Cursor) -> bool {
        self.file(cursor).is_some_and(|file| file.origin.author == Author::Own)
    }

    pub fn is_outside_engine(&self, cursor: Cursor) -> bool {
        self.file(cursor).is_some_and(|file| file.origin.author != Author::Tool)
    }

    pub fn location(&self, cursor: Cursor) -> Location {
        self.locate(cursor.position().as_ref())
    }

    fn locate(&self, position: Option<&Position>) -> Location {
        let found = position.and_then(|at| Some((self.files.get(&at.file)?, at.offset)));
        let Some((file, offset)) = found else { return Location::start_of(self.header) };
        let line = file.line_starts.partition_point(|&start| start <= offset);
        let before = &file.bytes[file.line_starts[line - 1]..offset.min(file.bytes.len())];
        let before = String::from_utf8_lossy(before);
        let within = Location::of_offset(&*file.origin.path, &before, before.len());
        Location { line: within.line + line as u32 - 1, ..within }
    }
}

/// A declaration's documentation comment without its markers.
pub fn doc(cursor: Cursor) -> String {
    let comment = cursor.comment();
    let text = |line: &'_ str| -> String {
        let line = line.trim().trim_end_matches("*/").trim_start_matches(['/', '*']);
        let line = line.strip_prefix(['!', '<']).unwrap_or(line);
        line.strip_prefix(' ').unwrap_or(line).trim_end().into()
    };
    comment.lines().map(text).collect::<Vec<_>>().join("\n").trim().to_owned()
}
