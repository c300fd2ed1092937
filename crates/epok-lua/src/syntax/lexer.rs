//! Text to tokens, on demand, so that a hopeless file is refused at its first fault.

use epok_compiler::{Problem, Result, Span, Word};

use super::token::{Kind, Token};
use super::tree::Annotation;

pub struct Lexer<'a> {
    text: &'a str,
    bytes: &'a [u8],
    at: usize,
    pub annotations: Vec<Annotation<'a>>,
    pub documentation: Vec<Word<'a>>,
    pub comments: Vec<Span>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let (annotations, documentation, comments) = Default::default();
        let mut lexer = Self { text, bytes, at: 0, annotations, documentation, comments };
        if text.starts_with("#!") {
            lexer.skip_line();
        }
        lexer
    }

    pub fn next(&mut self) -> Result<Token> {
        self.skip_trivia()?;
        let start = self.at;
        let kind = match self.peek(0) {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                self.skip_word();
                Kind::of_word(&self.bytes[start..self.at])
            }
            b'0'..=b'9' => self.number(),
            b'.' if self.peek(1).is_ascii_digit() => self.number(),
            b'"' | b'\'' => self.quoted_string()?,
            b'[' if self.long_bracket("string")? => Kind::String,
            _ if start == self.bytes.len() => Kind::EndOfFile,
            _ => self.punctuation()?,
        };
        Ok(Token { kind, span: Span::new(start, self.at) })
    }

    /// Passes over the rest of each line that has a fault.
    pub fn next_recovering(&mut self) -> Token {
        loop {
            match self.next() {
                Ok(token) => return token,
                Err(_) => self.at = self.at.min(self.bytes.len()),
            }
            self.skip_line();
        }
    }

    /// The byte `ahead` of the cursor, or 0 past the end.
    #[inline(always)]
    fn peek(&self, ahead: usize) -> u8 {
        if self.at + ahead < self.bytes.len() { self.bytes[self.at + ahead] } else { 0 }
    }

    fn skip_trivia(&mut self) -> Result<()> {
        loop {
            match self.peek(0) {
                b' ' | b'\t'..=b'\r' => self.at += 1,
                b'-' if self.peek(1) == b'-' => {
                    let start = self.at;
                    self.comment()?;
                    self.comments.push(Span::new(start, self.at));
                }
                _ => return Ok(()),
            }
        }
    }

    fn skip_word(&mut self) {
        while matches!(self.peek(0), b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_') {
            self.at += 1;
        }
    }

    fn skip_line(&mut self) {
        while self.at < self.bytes.len() && !matches!(self.bytes[self.at], b'\n' | b'\r') {
            self.at += 1;
        }
    }

    fn comment(&mut self) -> Result<()> {
        let start = self.at;
        self.at += 2;
        if self.long_bracket("comment")? {
            return Ok(());
        }
        self.skip_line();
        let comment = Word { text: &self.text[start..self.at], span: Span::new(start, self.at) };
        if comment.text.starts_with("---") && !comment.text.starts_with("----") {
            let body = comment.skip(3);
            if body.text.starts_with('@') {
                let (tag, rest) = body.skip(1).split(|c| !c.is_ascii_alphanumeric());
                self.annotations.push(Annotation { span: comment.span, tag: tag.text, rest });
            } else {
                self.documentation.push(body);
            }
        }
        Ok(())
    }

    /// Consumes `[==[ ... ]==]` if the cursor is at one.
    fn long_bracket(&mut self, what: &str) -> Result<bool> {
        if self.peek(0) != b'[' {
            return Ok(false);
        }
        let level = self.bytes[self.at + 1..].iter().take_while(|&&byte| byte == b'=').count();
        if self.peek(level + 1) != b'[' {
            return Ok(false);
        }
        let opening = Span::new(self.at, self.at + level + 2);
        let closing = format!("]{}]", "=".repeat(level));
        let Some(length) = self.text[opening.end()..].find(&closing) else {
            return Err(Problem::new(opening, format!("This long {what} is never closed"))
                .hint(format!("end it with `{closing}`")));
        };
        self.at = opening.end() + length + closing.len();
        Ok(true)
    }

    /// Takes everything that Lua would; whether it is well formed is decided when it is read.
    fn number(&mut self) -> Kind {
        let hexadecimal = self.peek(0) == b'0' && matches!(self.peek(1), b'x' | b'X');
        let exponent = if hexadecimal { b'p' } else { b'e' };
        loop {
            match self.peek(0) {
                letter if letter | 0x20 == exponent && matches!(self.peek(1), b'+' | b'-') => {
                    self.at += 2;
                }
                b'0'..=b'9' | b'.' | b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.at += 1,
                _ => return Kind::Number,
            }
        }
    }

    fn quoted_string(&mut self) -> Result<Kind> {
        let (start, quote) = (self.at, self.peek(0));
        self.at += 1;
        while self.at < self.bytes.len() {
            match (self.peek(0), self.peek(1), self.peek(2)) {
                (b'\n' | b'\r', ..) => break,
                (b'\\', b'z', _) => {
                    self.at += 2;
                    while matches!(self.peek(0), b' ' | b'\t'..=b'\r') {
                        self.at += 1;
                    }
                }
                (b'\\', b'\r', b'\n') => self.at += 3,
                (b'\\', ..) => self.at += 2,
                (byte, ..) => {
                    self.at += 1;
                    if byte == quote {
                        return Ok(Kind::String);
                    }
                }
            }
        }
        Err(Problem::new(Span::new(start, start + 1), "This string is never closed")
            .hint(format!("end it with {} on the same line", char::from(quote))))
    }

    fn punctuation(&mut self) -> Result<Kind> {
        let rest = &self.bytes[self.at..];
        match Kind::of_punctuation(rest) {
            Some((Kind::Shift | Kind::Equal | Kind::Pipe | Kind::Ampersand, _))
                if is_foreign(rest) =>
            {
                Err(self.unexpected())
            }
            Some((kind, length)) => {
                self.at += length;
                Ok(kind)
            }
            None => Err(self.unexpected()),
        }
    }

    fn unexpected(&self) -> Problem {
        let rest = &self.text[self.at..];
        let span = |length| Span::new(self.at, self.at + length);
        if CONFLICT_MARKERS.iter().any(|marker| rest.starts_with(marker)) {
            return Problem::new(span(7), "This file has an unresolved merge conflict")
                .hint("keep one side and remove the marker lines");
        }
        if let Some((written, lua)) = C_OPERATORS.iter().find(|(c, _)| rest.starts_with(c)) {
            return Problem::new(span(written.len()), format!("`{written}` is not a Lua operator"))
                .hint(format!("write `{lua}`"));
        }
        let character = rest.chars().next().unwrap_or_default();
        let problem = |shown| {
            Problem::new(span(character.len_utf8()), format!("Unexpected character {shown}"))
        };
        if character.is_ascii_graphic() {
            problem(format!("`{character}`"))
                .hint("Lua has no use for it outside comments and strings")
        } else {
            problem(format!("U+{:04X}", u32::from(character)))
                .hint("outside comments and strings, Lua source is printable ASCII")
        }
    }
}

const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];
const C_OPERATORS: [(&str, &str); 4] = [("!=", "~="), ("&&", "and"), ("||", "or"), ("!", "not")];

/// Whether punctuation that Lua would split into tokens is really something else.
fn is_foreign(rest: &[u8]) -> bool {
    matches!(rest, [b'&', b'&', ..] | [b'|', b'|', ..])
        || CONFLICT_MARKERS.iter().any(|marker| rest.starts_with(marker.as_bytes()))
}
