//! What can be typed at a place. The text gets a made-up name there, and is mended until it can be
//! read; the scopes in which that name is looked up are the answer.

use std::ops::Range;

use epok_compiler::{Lookup, Scope, Span};
use epok_lua::syntax;
use epok_scene::Node;
use psxtask_build::has_extension;

use super::{Queries, Signature, Symbol};

/// The name that stands at the cursor, joined to whatever has been typed there.
pub const CURSOR: &str = "_psxtask_cursor";

/// The names that can replace some text.
#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// What has been typed of the name so far.
    pub span: Range<usize>,
    /// Whether the name must be put in quotes.
    pub needs_quotes: bool,
    /// The nearest are first.
    pub symbols: Vec<Symbol>,
}

/// A call whose arguments are being typed.
#[derive(Clone, Debug)]
pub struct OpenCall {
    pub signatures: Vec<Signature>,
    /// The index of the argument at the cursor.
    pub argument: usize,
}

impl Queries<'_> {
    /// What can stand at `offset`.
    pub fn completions(&self, path: &str, offset: usize) -> Option<Completions> {
        let (text, is_lua) = (self.text(path)?, has_extension(path, &["lua"]));
        let (before, after) = text.split_at_checked(offset)?;
        let typed = before.trim_end_matches(is_letter).len()..offset;
        if is_lua && before[..typed.start].ends_with("---@") {
            let symbols = self.collect(path, [&Scope::words(epok_lua::ANNOTATIONS)], None);
            return Some(Completions { span: typed, needs_quotes: false, symbols });
        }

        let (mended, needs_quotes) = mend(before, after, is_lua)?;
        let (queries, cursor) = (Queries::new(self.snapshot, [(path, &*mended)]), offset + 1);
        let mut lookups = queries.lookups(path, &mended);
        lookups.retain(|it| (it.span.start()..it.span.end()).contains(&cursor));
        let is_code = is_lua && syntax::is_code(&mended, cursor);
        if lookups.is_empty() && is_code {
            lookups.extend(global_path(&mended, offset));
        }
        let start = lookups.iter().map(|it| it.span.start()).max()?;
        lookups.retain(|it| it.span.start() == start);
        let mut symbols = queries.collect(path, lookups.iter().map(|it| &it.scope), None);
        // Where a name is declared, it is all that there is.
        symbols.retain(|symbol| !symbol.name.contains(CURSOR));
        if symbols.is_empty() {
            return None;
        } else if is_code && matches!(lookups[0].scope, Scope::Variables(_)) {
            symbols.extend(self.collect(path, [&Scope::words(epok_lua::KEYWORDS)], None));
        }
        Some(Completions {
            span: if needs_quotes { typed } else { start..offset },
            needs_quotes,
            symbols,
        })
    }

    /// The innermost call of a script that is open at `offset`.
    pub fn open_call(&self, path: &str, offset: usize) -> Option<OpenCall> {
        let text = self.text(path).filter(|_| has_extension(path, &["lua"]))?;
        let (name, argument) = syntax::open_call(&text, offset)?;
        // What is typed of the arguments may keep the checker from reaching the callee.
        let opening = name.end() + text[name.end()..].find('(')?;
        let rest = text[offset..].find('\n').map_or("", |end| &text[offset + end..]);
        let closed = format!("{}(){rest}", &text[..opening]);
        let found = self.symbol_at(path, name.start());
        let found = found.or_else(|| {
            Queries::new(self.snapshot, [(path, &*closed)]).symbol_at(path, name.start())
        });
        let signatures = found?.1.signatures;
        // `Class.super.method(self, ...)` writes one argument more.
        let is_parents = text[..name.start()].ends_with(".super.");
        let argument = argument.saturating_sub(usize::from(is_parents));
        (!signatures.is_empty()).then_some(OpenCall { signatures, argument })
    }
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The last part of the dotted name at the cursor, for code that the checker does not reach.
fn global_path(text: &str, offset: usize) -> Option<Lookup> {
    let before = text[..offset].trim_end_matches(|c| is_letter(c) || c == '.');
    let is_name = !before.ends_with([':', ')', ']'])
        && !before.ends_with("local ")
        && !before.ends_with("for ");
    Lookup::of_path(text, Span::new(before.len(), offset + CURSOR.len())).pop().filter(|_| is_name)
}

/// The text with [`CURSOR`] in it, and whether it had to be given quotes too. No name follows
/// a string at once.
fn mend(before: &str, after: &str, is_lua: bool) -> Option<(String, bool)> {
    let start = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
    let (end, below) = after.split_at(after.find(['\r', '\n']).unwrap_or(after.len()));
    let (word, end) = end.split_at(end.find(|c| !is_letter(c)).unwrap_or(end.len()));
    let comment = if is_lua { "--" } else { "#" };
    let Nesting { quote, brackets, is_comment } = Nesting::after(start, comment);
    let untyped = before.trim_end_matches(is_letter);
    let name = format!("{}{CURSOR}{word}", &before[untyped.len()..]);

    let is_header = start.trim_start().starts_with('[');
    let is_value = untyped.trim_end().ends_with('=') || brackets.last() == Some(&']') && !is_header;
    let (mended, needs_quotes) = match quote {
        Some(quote) if Nesting::after(&format!("{start}{end}"), comment).quote.is_some() => {
            (format!("{name}{quote}"), false)
        }
        None if untyped.ends_with(['"', '\'']) => return None,
        _ if is_lua || is_comment || is_header || quote.is_some() => (name, false),
        _ if is_value => (format!("\"{name}\""), true),
        _ if end.trim_start().starts_with(['=', '.']) => (name, false),
        _ => (format!("{name} = 0"), false),
    };
    let plain = format!("{untyped}{mended}{end}{below}");
    if is_lua || Node::parse("", &plain).is_ok() {
        return Some((plain, needs_quotes));
    }
    let line = format!("{}{mended}{end}", start.trim_end_matches(is_letter));
    let closing: String = Nesting::after(&line, comment).brackets.iter().rev().collect();
    Some((format!("{untyped}{mended}{end}{closing}{below}"), needs_quotes))
}

/// What is still open after the start of a line.
#[derive(Default)]
struct Nesting {
    quote: Option<char>,
    /// The character that would close each, the outermost first.
    brackets: Vec<char>,
    is_comment: bool,
}

impl Nesting {
    fn after(line: &str, comment: &str) -> Nesting {
        let (mut open, mut characters) = (Nesting::default(), line.char_indices());
        while let Some((at, character)) = characters.next() {
            match (open.quote, character) {
                (Some('"'), '\\') => _ = characters.next(),
                (Some(quote), _) => open.quote = Some(quote).filter(|_| character != quote),
                _ if line[at..].starts_with(comment) => {
                    return Nesting { is_comment: true, ..open };
                }
                (_, '"' | '\'') => open.quote = Some(character),
                (_, '{') => open.brackets.push('}'),
                (_, '[') => open.brackets.push(']'),
                (_, '}' | ']') => _ = open.brackets.pop(),
                _ => {}
            }
        }
        open
    }
}
