//! The grammar of expressions.

use epok_compiler::limits::{MAX_CHAIN, MAX_DEPTH, MAX_HEIGHT};
use epok_compiler::{Number, Problem, Result, Span};
use epok_ir::{Arithmetic, Comparison};

use super::parser::Parser;
use super::string;
use super::token::Kind;
use super::tree::{BinaryOperator, Expr, ExprKind, UnaryOperator};

const UNARY_PRIORITY: u8 = 12;

impl<'a> Parser<'a> {
    pub fn expression(&mut self) -> Result<Expr<'a>> {
        self.nested(0)
    }

    pub fn expressions(&mut self) -> Result<Vec<Expr<'a>>> {
        let mut list = vec![self.expression()?];
        while self.eat(Kind::Comma)? {
            list.push(self.expression()?);
        }
        Ok(list)
    }

    /// An expression one level deeper. A statement's own expression is level 0.
    fn nested(&mut self, priority: u8) -> Result<Expr<'a>> {
        if self.expressions > MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.expressions += 1;
        let expr = self.operation(priority);
        self.expressions -= 1;
        expr
    }

    /// An expression whose operators all bind more tightly than `priority`.
    fn operation(&mut self, priority: u8) -> Result<Expr<'a>> {
        let start = self.token.span;
        let mut left = if let Some(operator) = unary(self.token.kind) {
            self.advance()?;
            let operand = Box::new(self.nested(UNARY_PRIORITY)?);
            self.node(start, ExprKind::Unary(operator, operand))?
        } else {
            self.operand()?
        };
        let (mut links, mut chain_priority) = (0, 0);
        while let Some((operator, left_priority, right_priority)) = binary(self.token.kind)
            && left_priority > priority
        {
            links = if left_priority == chain_priority { links + 1 } else { 1 };
            chain_priority = left_priority;
            check_chain(start, links)?;
            let span = self.advance()?;
            // Only right-associative operators can recurse without bound.
            let right = if right_priority < left_priority {
                self.nested(right_priority)?
            } else {
                self.operation(right_priority)?
            };
            let kind = ExprKind::Binary(operator, span, Box::new(left), Box::new(right));
            left = self.node(start, kind)?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr<'a>> {
        let start = self.token.span;
        let written = start.of(self.text);
        let kind = match self.token.kind {
            Kind::Nil => ExprKind::Nil,
            Kind::True => ExprKind::Bool(true),
            Kind::False => ExprKind::Bool(false),
            Kind::Ellipsis => ExprKind::Varargs,
            Kind::Number => ExprKind::Number(Number::parse(written).ok_or_else(|| {
                Problem::new(start, format!("Malformed number {written}"))
                    .hint("write it as 3, 1.5, 1e3 or 0xff, with no suffix")
            })?),
            Kind::String => ExprKind::String(string::decode(written).map_err(|message| {
                Problem::new(start, message)
                    .hint("escapes are Lua's, and a backslash itself is `\\\\`")
            })?),
            Kind::OpenBrace => return self.table(),
            Kind::Function => {
                self.advance()?;
                self.function_body(start)?;
                return self.node(start, ExprKind::Function);
            }
            _ => return self.suffixed(),
        };
        self.advance()?;
        Ok(Expr { kind, span: start, height: 1 })
    }

    /// A name or a parenthesized expression, with its fields, indices and calls.
    pub fn suffixed(&mut self) -> Result<Expr<'a>> {
        let start = self.token.span;
        let mut expr = if self.eat(Kind::OpenParenthesis)? {
            let inner = Box::new(self.expression()?);
            self.close(Kind::CloseParenthesis, "`)`", start)?;
            self.node(start, ExprKind::Parenthesized(inner))?
        } else {
            self.expect(Kind::Name, "an expression")?;
            Expr { kind: ExprKind::Name(start.of(self.text)), span: start, height: 1 }
        };
        let mut links = 0;
        loop {
            let kind = match self.token.kind {
                Kind::Dot => {
                    self.advance()?;
                    ExprKind::Field(Box::new(expr), self.name()?)
                }
                Kind::OpenBracket => ExprKind::Index(Box::new(expr), Box::new(self.index()?)),
                Kind::Colon => {
                    self.advance()?;
                    ExprKind::MethodCall(Box::new(expr), self.name()?, self.arguments()?)
                }
                Kind::OpenParenthesis | Kind::OpenBrace | Kind::String => {
                    ExprKind::Call(Box::new(expr), self.arguments()?)
                }
                _ => return Ok(expr),
            };
            links += 1;
            check_chain(start, links)?;
            expr = self.node(start, kind)?;
        }
    }

    fn index(&mut self) -> Result<Expr<'a>> {
        let opening = self.advance()?;
        let index = self.expression()?;
        self.close(Kind::CloseBracket, "`]`", opening)?;
        Ok(index)
    }

    fn arguments(&mut self) -> Result<Vec<Expr<'a>>> {
        if self.at(Kind::OpenBrace) || self.at(Kind::String) {
            return Ok(vec![self.operand()?]);
        }
        if self.recovers && !self.at(Kind::OpenParenthesis) {
            return Ok(Vec::new());
        }
        let opening = self.expect(Kind::OpenParenthesis, "`(`")?;
        let list = if self.at(Kind::CloseParenthesis) { Vec::new() } else { self.expressions()? };
        self.close(Kind::CloseParenthesis, "`)`", opening)?;
        Ok(list)
    }

    fn table(&mut self) -> Result<Expr<'a>> {
        let opening = self.advance()?;
        let mut fields = Vec::new();
        while !self.at(Kind::CloseBrace) && !self.at(Kind::EndOfFile) {
            let computed = self.at(Kind::OpenBracket);
            let first = if computed { self.index()? } else { self.expression()? };
            if computed || matches!(first.kind, ExprKind::Name(_)) && self.at(Kind::Assign) {
                self.expect(Kind::Assign, "`=`")?;
                fields.push((Some(first.span), self.expression()?));
            } else {
                fields.push((None, first));
            }
            if !self.eat(Kind::Comma)? && !self.eat(Kind::Semicolon)? {
                break;
            }
        }
        self.close(Kind::CloseBrace, "`}`", opening)?;
        self.node(opening, ExprKind::Table(fields))
    }

    /// Builds a node, refusing one so tall that walking it could exhaust the stack.
    fn node(&self, start: Span, kind: ExprKind<'a>) -> Result<Expr<'a>> {
        let below = match &kind {
            ExprKind::Parenthesized(a) | ExprKind::Field(a, _) | ExprKind::Unary(_, a) => a.height,
            ExprKind::Index(a, b) | ExprKind::Binary(_, _, a, b) => a.height.max(b.height),
            ExprKind::Call(a, list) | ExprKind::MethodCall(a, _, list) => {
                list.iter().fold(a.height, |height, expr| height.max(expr.height))
            }
            ExprKind::Table(fields) => fields.iter().map(|(_, e)| e.height).max().unwrap_or(0),
            _ => 0,
        };
        if usize::from(below) > MAX_HEIGHT {
            let message = format!("An operand is inside at most {MAX_HEIGHT} operations");
            return Err(Problem::new(start, message).hint("keep part of it in a local"));
        }
        Ok(Expr { kind, span: start.to(self.previous), height: below + 1 })
    }
}

fn check_chain(start: Span, links: usize) -> Result<()> {
    if links > MAX_CHAIN {
        let message = format!("An expression chains at most {MAX_CHAIN} operations");
        return Err(Problem::new(start, message).hint("keep part of it in a local"));
    }
    Ok(())
}

fn unary(kind: Kind) -> Option<UnaryOperator> {
    Some(match kind {
        Kind::Minus => UnaryOperator::Negate,
        Kind::Not => UnaryOperator::Not,
        Kind::Hash => UnaryOperator::Length,
        Kind::Tilde => UnaryOperator::BitwiseNot,
        _ => return None,
    })
}

/// An operator with its priority towards the left and towards the right.
fn binary(kind: Kind) -> Option<(BinaryOperator, u8, u8)> {
    use BinaryOperator as Operator;
    let compare = |comparison| (Operator::Compare(comparison), 3, 3);
    Some(match kind {
        Kind::Or => (Operator::Or, 1, 1),
        Kind::And => (Operator::And, 2, 2),
        Kind::Equal => compare(Comparison::Equal),
        Kind::NotEqual => compare(Comparison::NotEqual),
        Kind::Less => compare(Comparison::Less),
        Kind::LessEqual => compare(Comparison::LessEqual),
        Kind::Greater => compare(Comparison::Greater),
        Kind::GreaterEqual => compare(Comparison::GreaterEqual),
        Kind::Pipe | Kind::Tilde | Kind::Ampersand | Kind::Shift => (Operator::Bitwise, 4, 4),
        Kind::DoubleDot => (Operator::Concatenate, 9, 8),
        Kind::Plus => (Operator::Arithmetic(Arithmetic::Add), 10, 10),
        Kind::Minus => (Operator::Arithmetic(Arithmetic::Subtract), 10, 10),
        Kind::Star => (Operator::Arithmetic(Arithmetic::Multiply), 11, 11),
        Kind::Slash => (Operator::Arithmetic(Arithmetic::Divide), 11, 11),
        Kind::Percent => (Operator::Arithmetic(Arithmetic::Remainder), 11, 11),
        Kind::DoubleSlash => (Operator::FloorDivide, 11, 11),
        Kind::Caret => (Operator::Power, 14, 13),
        _ => return None,
    })
}
