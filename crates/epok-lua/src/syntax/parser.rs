//! The parser's state, and the grammar of statements.

use epok_compiler::limits::MAX_DEPTH;
use epok_compiler::{Problem, Result, Span, Word};

use super::lexer::Lexer;
use super::token::{Kind, Token};
use super::tree::{
    Block, Chunk, Expr, ExprKind, Function, FunctionBody, NumericFor, Statement, StatementKind,
};

/// Parses a file up to its first fault: what follows one is rarely what the author meant.
pub fn parse(text: &str) -> Result<Chunk<'_>> {
    parse_chunk(text, false)
}

/// Parses a file that is being typed. It takes missing tokens as read, takes any expression as a
/// statement, and passes over what it still cannot use.
pub fn parse_recovering(text: &str) -> Result<Chunk<'_>> {
    parse_chunk(text, true)
}

fn parse_chunk(text: &str, recovers: bool) -> Result<Chunk<'_>> {
    let (lexer, previous) = (Lexer::new(text), Span::default());
    let token = Token { kind: Kind::EndOfFile, span: previous };
    let mut parser = Parser { text, lexer, token, previous, blocks: 0, expressions: 0, recovers };
    parser.advance()?;
    let mut block = parser.statements()?;
    while recovers && !parser.at(Kind::EndOfFile) {
        parser.advance()?;
        block.extend(parser.statements()?);
    }
    if parser.token.kind != Kind::EndOfFile {
        let message = format!("This {} closes nothing", parser.found());
        return Err(Problem::new(parser.token.span, message)
            .hint("remove it, or look above for a block that ends too early"));
    }
    let Lexer { annotations, documentation, comments, .. } = parser.lexer;
    Ok(Chunk { block, annotations, documentation, comments })
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    lexer: Lexer<'a>,
    pub token: Token,
    /// The last token consumed.
    pub previous: Span,
    /// How many blocks, and how many expressions, enclose the cursor.
    blocks: usize,
    pub expressions: usize,
    pub recovers: bool,
}

impl<'a> Parser<'a> {
    pub fn advance(&mut self) -> Result<Span> {
        self.previous = self.token.span;
        self.token =
            if self.recovers { self.lexer.next_recovering() } else { self.lexer.next()? };
        Ok(self.previous)
    }

    #[inline(always)]
    pub fn at(&self, kind: Kind) -> bool {
        self.token.kind as u8 == kind as u8
    }

    pub fn eat(&mut self, kind: Kind) -> Result<bool> {
        let found = self.at(kind);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    pub fn expect(&mut self, kind: Kind, what: &str) -> Result<Span> {
        match self.at(kind) {
            true => self.advance(),
            false if self.recovers => Ok(self.previous),
            false => Err(self.expected(what)),
        }
    }

    /// Consumes the token that closes the construct opened at `opening`.
    pub fn close(&mut self, kind: Kind, closing: &str, opening: Span) -> Result<Span> {
        if self.at(Kind::EndOfFile) && !self.recovers {
            let message = format!("This `{}` is never closed", opening.of(self.text));
            return Err(Problem::new(opening, message).hint(format!("add the missing {closing}")));
        }
        self.expect(kind, closing)
    }

    pub fn expected(&self, what: &str) -> Problem {
        let span = if self.at(Kind::EndOfFile) { self.previous } else { self.token.span };
        let problem = Problem::new(span, format!("Expected {what}, found {}", self.found()))
            .or_hint("the mistake is here or just before");
        match self.token.kind {
            Kind::Assign => problem.hint("`=` assigns and `==` compares"),
            Kind::DoubleSlash => problem.hint("a Lua comment starts with `--`"),
            _ => problem,
        }
    }

    fn found(&self) -> String {
        match self.token.kind {
            Kind::EndOfFile => "the end of the file".to_owned(),
            Kind::String => "a string".to_owned(),
            _ => format!("`{}`", self.token.span.of(self.text)),
        }
    }

    pub fn too_deep(&self) -> Problem {
        let message = format!("Nesting exceeds the epok-lua profile's limit of {MAX_DEPTH} levels");
        Problem::new(self.token.span, message)
            .hint("move the inner part into a local or a method of its own")
    }

    pub fn name(&mut self) -> Result<Word<'a>> {
        if !self.at(Kind::Name) {
            return Err(self.expected("a name"));
        }
        let span = self.advance()?;
        Ok(Word { text: span.of(self.text), span })
    }

    fn names(&mut self) -> Result<Vec<Word<'a>>> {
        let mut names = vec![self.name()?];
        while self.eat(Kind::Comma)? {
            names.push(self.name()?);
        }
        Ok(names)
    }

    fn at_block_end(&self) -> bool {
        use Kind::{Else, Elseif, End, EndOfFile, Until};
        matches!(self.token.kind, End | Else | Elseif | Until | EndOfFile)
            // A method at the start of a line ends one that lacks an `end`.
            || self.recovers
                && self.blocks > 0
                && self.at(Kind::Function)
                && self.text[..self.token.span.start()].ends_with(['\n', '\r'])
    }

    /// A nested block. A method's own body is level 0.
    fn block(&mut self) -> Result<Block<'a>> {
        if self.blocks > MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.blocks += 1;
        let block = self.statements()?;
        self.blocks -= 1;
        Ok(block)
    }

    fn statements(&mut self) -> Result<Block<'a>> {
        let mut block = Block::new();
        while !self.at_block_end() {
            if self.eat(Kind::Semicolon)? {
                continue;
            }
            let start = self.token.span;
            if let Some(Statement { kind: StatementKind::Return(_), .. }) = block.last()
                && !self.recovers
            {
                return Err(Problem::new(
                    start,
                    "`return` must be the last statement of its block",
                )
                .hint("move this statement above the `return`, or add a missing `end`"));
            }
            match self.statement() {
                Ok(kind) => block.push(Statement { kind, span: start.to(self.previous) }),
                Err(problem) if !self.recovers => return Err(problem),
                Err(_) if self.token.span == start => _ = self.advance()?,
                Err(_) => {}
            }
        }
        Ok(block)
    }

    fn statement(&mut self) -> Result<StatementKind<'a>> {
        let rest: fn(&mut Self, Span) -> Result<StatementKind<'a>> = match self.token.kind {
            Kind::If => Self::conditional,
            Kind::For => Self::for_loop,
            Kind::While => Self::while_loop,
            Kind::Repeat => Self::repeat_loop,
            Kind::Function => Self::function,
            Kind::Local => Self::local,
            Kind::Return => Self::results,
            Kind::Do => |parser, opening| parser.block_to_end(opening).map(StatementKind::Do),
            Kind::Break => |_, _| Ok(StatementKind::Break),
            Kind::Goto => |parser, _| parser.name().map(|_| StatementKind::Goto),
            Kind::DoubleColon => |parser, _| {
                parser.name()?;
                parser.expect(Kind::DoubleColon, "`::`").map(|_| StatementKind::Label)
            },
            Kind::Name | Kind::OpenParenthesis => return self.assignment_or_call(),
            _ => return Err(self.expected("a statement")),
        };
        let keyword = self.advance()?;
        rest(self, keyword)
    }

    fn block_to_end(&mut self, opening: Span) -> Result<Block<'a>> {
        let block = self.block()?;
        self.close(Kind::End, "`end`", opening)?;
        Ok(block)
    }

    fn loop_body(&mut self, opening: Span) -> Result<Block<'a>> {
        self.expect(Kind::Do, "`do`")?;
        self.block_to_end(opening)
    }

    fn conditional(&mut self, opening: Span) -> Result<StatementKind<'a>> {
        let mut arms = Vec::new();
        while arms.is_empty() || self.eat(Kind::Elseif)? {
            let condition = self.expression()?;
            self.expect(Kind::Then, "`then`")?;
            arms.push((condition, self.block()?));
        }
        let otherwise = if self.eat(Kind::Else)? { Some(self.block()?) } else { None };
        self.close(Kind::End, "`end`", opening)?;
        Ok(StatementKind::If { arms, otherwise })
    }

    fn for_loop(&mut self, opening: Span) -> Result<StatementKind<'a>> {
        let names = self.names()?;
        if let [variable] = names[..]
            && self.eat(Kind::Assign)?
        {
            let start = self.expression()?;
            self.expect(Kind::Comma, "`,`")?;
            let limit = self.expression()?;
            let step = if self.eat(Kind::Comma)? { Some(self.expression()?) } else { None };
            let body = self.loop_body(opening)?;
            let numeric = NumericFor { variable, start, limit, step, body };
            return Ok(StatementKind::NumericFor(Box::new(numeric)));
        }
        self.expect(Kind::In, "`=` or `in`")?;
        let values = self.expressions()?;
        Ok(StatementKind::GenericFor { names, values, body: self.loop_body(opening)? })
    }

    fn while_loop(&mut self, opening: Span) -> Result<StatementKind<'a>> {
        let condition = self.expression()?;
        Ok(StatementKind::While { condition, body: self.loop_body(opening)? })
    }

    fn repeat_loop(&mut self, opening: Span) -> Result<StatementKind<'a>> {
        self.block()?;
        self.close(Kind::Until, "`until`", opening)?;
        self.expression()?;
        Ok(StatementKind::Repeat)
    }

    fn function(&mut self, opening: Span) -> Result<StatementKind<'a>> {
        let mut path = vec![self.name()?];
        while self.eat(Kind::Dot)? {
            path.push(self.name()?);
        }
        let method = if self.eat(Kind::Colon)? { Some(self.name()?) } else { None };
        let body = self.function_body(opening)?;
        Ok(StatementKind::Function(Box::new(Function { path, method, body })))
    }

    pub fn function_body(&mut self, opening: Span) -> Result<FunctionBody<'a>> {
        let parenthesis = self.expect(Kind::OpenParenthesis, "`(`")?;
        let (mut parameters, mut varargs) = (Vec::new(), None);
        let mut more = parenthesis.of(self.text) == "(" && !self.at(Kind::CloseParenthesis);
        while more {
            if self.eat(Kind::Ellipsis)? {
                varargs = Some(self.previous);
                break;
            }
            parameters.push(self.name()?);
            more = self.eat(Kind::Comma)?;
        }
        self.close(Kind::CloseParenthesis, "`)`", parenthesis)?;
        let block = self.block_to_end(opening)?;
        Ok(FunctionBody { parameters, varargs, block, end: self.previous })
    }

    fn local(&mut self, _: Span) -> Result<StatementKind<'a>> {
        if self.eat(Kind::Function)? {
            let opening = self.previous;
            let name = self.name()?;
            self.function_body(opening)?;
            return Ok(StatementKind::LocalFunction(name));
        }
        let names = self.names()?;
        if self.at(Kind::Less) {
            return Err(Problem::new(self.token.span, "Lua 5.2 has no attributes on locals")
                .hint("remove the attribute"));
        }
        let values = if self.eat(Kind::Assign)? { self.expressions()? } else { Vec::new() };
        Ok(StatementKind::Local { names, values })
    }

    fn results(&mut self, _: Span) -> Result<StatementKind<'a>> {
        let empty = self.at_block_end() || self.at(Kind::Semicolon);
        Ok(StatementKind::Return(if empty { Vec::new() } else { self.expressions()? }))
    }

    fn assignment_or_call(&mut self) -> Result<StatementKind<'a>> {
        let first = self.suffixed()?;
        if !self.at(Kind::Assign) && !self.at(Kind::Comma) {
            return match first.kind {
                ExprKind::Call(..) | ExprKind::MethodCall(..) => Ok(StatementKind::Call(first)),
                _ if self.recovers => Ok(StatementKind::Call(first)),
                _ => Err(self.not_a_statement(&first)),
            };
        }
        let mut targets = vec![first];
        while self.eat(Kind::Comma)? {
            targets.push(self.suffixed()?);
        }
        for target in &targets {
            if !matches!(target.kind, ExprKind::Name(_) | ExprKind::Field(..) | ExprKind::Index(..))
            {
                return Err(Problem::new(target.span, "This expression cannot be assigned to")
                    .hint("assign to a local or a property"));
            }
        }
        self.expect(Kind::Assign, "`=`")?;
        Ok(StatementKind::Assign { targets, values: self.expressions()? })
    }

    fn not_a_statement(&self, expr: &Expr) -> Problem {
        let written = expr.span.of(self.text);
        if let [operator @ (b'+' | b'-' | b'*' | b'/' | b'%'), b'=', ..] =
            self.text.as_bytes()[self.token.span.start()..]
        {
            let operator = char::from(operator);
            return Problem::new(self.token.span, format!("`{operator}=` is not a Lua operator"))
                .hint(format!("write `{written} = {written} {operator} ...`"));
        }
        let problem = Problem::new(expr.span, "A statement is an assignment or a call");
        problem
            .suggest(written, ["elseif", "end", "function", "local", "return", "while"])
            .or_hint("assign the value, or remove it")
    }
}
