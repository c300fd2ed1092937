//! What surrounds a place in text that need not parse.

use epok_compiler::Span;

use super::lexer::Lexer;
use super::token::Kind;

/// The innermost call that is open at `offset`: the last name of what it calls, and the index of
/// the argument there.
pub fn open_call(text: &str, offset: usize) -> Option<(Span, usize)> {
    let (mut lexer, mut name) = (Lexer::new(text), None);
    let mut open: Vec<(Option<Span>, usize)> = Vec::new();
    loop {
        let token = lexer.next_recovering();
        match token.kind {
            Kind::EndOfFile => break,
            _ if token.span.start() >= offset => break,
            Kind::OpenParenthesis => open.push((name, 0)),
            Kind::OpenBrace | Kind::OpenBracket => open.push((None, 0)),
            Kind::CloseParenthesis | Kind::CloseBrace | Kind::CloseBracket => _ = open.pop(),
            Kind::Comma => open.last_mut().into_iter().for_each(|call| call.1 += 1),
            // No call reaches past these, so any that is open was left so by mistake.
            Kind::Do | Kind::Then | Kind::End | Kind::Local | Kind::Return | Kind::If => {
                open.clear()
            }
            _ => {}
        }
        name = (token.kind == Kind::Name).then_some(token.span);
    }
    open.into_iter().rev().find_map(|(name, argument)| Some((name?, argument)))
}

/// Whether `offset` is in code, and not in a comment or a string.
pub fn is_code(text: &str, offset: usize) -> bool {
    let mut lexer = Lexer::new(text);
    loop {
        let token = lexer.next_recovering();
        if token.kind == Kind::EndOfFile || token.span.end() > offset {
            return token.span.start() <= offset && token.kind != Kind::String;
        }
    }
}
