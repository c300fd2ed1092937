//! Expressions, with only the parentheses that precedence needs.

use super::Printer;
use crate::members::{FIELDS, RECORDS, Role, SCENES, Ty, mood_name};
use crate::tree::{
    Builtin, Call, Callee, Expr, Kind, LOG_MARK, Operator, Place, Playback, Receiver, Root, Step,
};

const JOIN: u8 = 4;
const UNARY: u8 = 7;
const PRIMARY: u8 = 8;

impl Printer<'_> {
    /// In parentheses if it binds less tightly than `at_least`.
    pub fn expr(&self, expr: &Expr, at_least: u8) -> String {
        let (precedence, text) = match expr {
            Expr::Literal(ty, value) => (UNARY, self.literal(*ty, *value)),
            Expr::Units(units) => (UNARY, units.to_string()),
            // Rust and Lua have the same escapes for these characters.
            Expr::Text(text) => (UNARY, format!("{text:?}")),
            Expr::Read(place) => (PRIMARY, self.place(place)),
            Expr::SelfRef => (PRIMARY, "self.ref".to_owned()),
            Expr::Not(a) => (UNARY, format!("not {}", self.expr(a, UNARY))),
            Expr::Negate(a) => (UNARY, format!("-{}", self.expr(a, PRIMARY))),
            Expr::Length(a) => (UNARY, format!("#{}", self.expr(a, UNARY))),
            Expr::Binary(operator, a, b) => {
                let (precedence, symbol) = spelling(*operator);
                let (a, b) = (self.expr(a, precedence), self.expr(b, precedence + 1));
                (precedence, format!("{a} {symbol} {b}"))
            }
            Expr::Join(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.expr(part, JOIN + 1)).collect();
                (JOIN, parts.join(" .. "))
            }
            Expr::Convert { from, to, value } => {
                let function = match (from, to) {
                    (Ty::Int, Ty::Fixed) => "epok.to_fixed".to_owned(),
                    (Ty::Fixed, Ty::Int) => "epok.to_int".to_owned(),
                    (_, Ty::Enum) => self.type_name(*to),
                    _ => format!("epok.{}", self.type_name(*to)),
                };
                (PRIMARY, format!("{function}({})", self.expr(value, 0)))
            }
            Expr::Vector(axes) => (PRIMARY, format!("epok.Vector3({})", self.list(axes))),
            Expr::Record(record, fields) => {
                let written = fields.iter().map(|(field, value)| (*field, value));
                let table =
                    if fields.is_empty() { "".into() } else { self.table(*record, written) };
                (PRIMARY, format!("{}({table})", self.type_name(Ty::Record(*record))))
            }
            Expr::Array(elements) => (UNARY, format!("{{ {} }}", self.list(elements))),
            Expr::Fill(length, value) => {
                (PRIMARY, format!("epok.Array({length}, {})", self.expr(value, 0)))
            }
            Expr::Call(call) => (PRIMARY, self.call(call)),
            Expr::Builtin(builtin, arguments) => (PRIMARY, self.builtin(*builtin, arguments)),
        };
        if precedence < at_least { format!("({text})") } else { text }
    }

    pub fn table<'e>(
        &self,
        record: usize,
        fields: impl Iterator<Item = (usize, &'e Expr)>,
    ) -> String {
        let entry = |(field, value): (usize, _)| {
            format!("{} = {}", RECORDS[record].fields[field].0, self.expr(value, 0))
        };
        format!("{{ {} }}", fields.map(entry).collect::<Vec<_>>().join(", "))
    }

    pub fn call(&self, Call { receiver, callee, arguments }: &Call) -> String {
        let (methods, arguments) = (&self.unit.methods, self.list(arguments));
        let name = match *callee {
            Callee::Parent(id) => {
                let comma = if arguments.is_empty() { "" } else { ", " };
                let (class, name) = (self.unit.class(true), &methods[id].name);
                return format!("{class}.super.{name}(self{comma}{arguments})");
            }
            Callee::Method(id) if methods[id].signature.kind == Kind::Static => {
                return format!("{}.{}({arguments})", self.unit.class(false), methods[id].name);
            }
            Callee::Method(id) => methods[id].name.clone(),
            Callee::Note(ty) => format!("note_{ty:?}").to_lowercase(),
            Callee::Peek => "peek".to_owned(),
            Callee::Bump => "bump".to_owned(),
            Callee::Relay => "relay".to_owned(),
            Callee::Destroy => "destroy".to_owned(),
            Callee::SetActive => "set_active".to_owned(),
            Callee::SetTicksWhenPaused => "set_ticks_when_paused".to_owned(),
        };
        format!("{}:{name}({arguments})", self.receiver(receiver))
    }

    pub fn place(&self, place: &Place) -> String {
        let root = match &place.root {
            Root::Local(local) => self.local(*local),
            Root::Result(call) => self.call(call),
            Root::Field(receiver, field) => match (FIELDS[*field].role, FIELDS[*field].name) {
                (Role::FileConstant, name) => name.to_owned(),
                (Role::Constant, name) => format!("{}.{name}", self.unit.class(false)),
                (_, name) => format!("{}.{name}", self.receiver(receiver)),
            },
        };
        place.path.iter().fold(root, |whole, step| match step {
            Step::Member(ty, index) => format!("{whole}.{}", ty.members()[*index].0),
            Step::Index(index) => format!("{whole}[{}]", self.expr(index, 0)),
        })
    }

    fn builtin(&self, builtin: Builtin, arguments: &[Expr]) -> String {
        let mut all = arguments.to_vec();
        match builtin {
            Builtin::Sign => return "self.sign.text".to_owned(),
            Builtin::AssignSign => return format!("self.sign.text = {}", self.list(arguments)),
            Builtin::Log => all.insert(0, Expr::Text(LOG_MARK.into())),
            Builtin::Listen(id)
            | Builtin::Cancel(id)
            | Builtin::IsRunning(id)
            | Builtin::After(id) => all.push(Expr::Text(self.unit.methods[id].name.clone())),
            _ => {}
        }
        format!("{}({})", function(builtin), self.list(&all))
    }

    fn receiver(&self, receiver: &Receiver) -> String {
        receiver.as_ref().map_or("self".to_owned(), |reference| self.expr(reference, PRIMARY))
    }

    fn list<'e>(&self, values: impl IntoIterator<Item = &'e Expr>) -> String {
        values.into_iter().map(|value| self.expr(value, 0)).collect::<Vec<_>>().join(", ")
    }

    fn literal(&self, ty: Ty, value: i64) -> String {
        match ty {
            Ty::Bool => (value != 0).to_string(),
            Ty::Scene if value == 0 => "epok.SceneRef()".to_owned(),
            Ty::Scene => format!("epok.SceneRef({:?})", SCENES[value as usize]),
            Ty::Ref => "nil".to_owned(),
            Ty::Enum => {
                format!("{}.{}", self.type_name(ty), mood_name(value).expect("it is a variant"))
            }
            // Twelve decimals are exact.
            Ty::Fixed => {
                format!("{:.12}", value as f64 / 4096.0).trim_end_matches('0').to_owned() + "0"
            }
            _ if value > 0xffff && value % 2 == 1 => format!("{value:#x}"),
            _ => value.to_string(),
        }
    }
}

fn function(builtin: Builtin) -> &'static str {
    match builtin {
        Builtin::IsValid => "epok.is_valid",
        Builtin::Name => "epok.name",
        Builtin::Sub => "epok.text.sub",
        Builtin::Replace => "epok.text.replace",
        Builtin::Translate => "epok.translate",
        Builtin::Language => "epok.language",
        Builtin::SetLanguage => "epok.set_language",
        Builtin::SetSign => "self.sign:set_text",
        Builtin::Log => "epok.log",
        Builtin::Assert => "assert",
        Builtin::StoreSet => "epok.store.set",
        Builtin::StoreGet => "epok.store.get",
        Builtin::StoreRemove => "epok.store.remove",
        Builtin::Save => "epok.store.save",
        Builtin::Load => "epok.store.load",
        Builtin::CardStatus => "epok.store.status",
        Builtin::WaitCard => "epok.store.wait",
        Builtin::Listen(_) => "epok.events.listen",
        Builtin::Send => "epok.events.send",
        Builtin::EventValue => "epok.events.value",
        Builtin::Wait => "epok.wait",
        Builtin::WaitTicks => "epok.wait_ticks",
        Builtin::WaitUntil => "epok.wait_until",
        Builtin::WaitEvent => "epok.wait_event",
        Builtin::Play(Playback::Timeline) => "epok.play_sequence",
        Builtin::Play(Playback::Clip) => {
            "epok.component(self, \"epok.AnimatorComponent\"):play_once"
        }
        Builtin::Play(Playback::Effect) => "epok.play_effect",
        Builtin::Play(Playback::Sound) => "epok.play_audio",
        Builtin::Play(Playback::Tween(..)) => "epok.tween",
        Builtin::Play(Playback::Fade) => "epok.screen.fade",
        Builtin::WaitEnd => "epok.wait_end",
        Builtin::WaitMarker => "epok.wait_marker",
        Builtin::Cancel(_) => "epok.cancel",
        Builtin::IsRunning(_) => "epok.is_running",
        Builtin::FadeAmount => "epok.screen.fade_amount",
        Builtin::Choose => "self.menu:choose",
        Builtin::CloseMenu => "self.menu:close",
        Builtin::After(_) => "epok.timer.after",
        Builtin::SetPaused => "epok.time.set_paused",
        Builtin::IsPaused => "epok.time.is_paused",
        Builtin::Sign | Builtin::AssignSign => unreachable!("they are not calls"),
    }
}

fn spelling(operator: Operator) -> (u8, &'static str) {
    match operator {
        Operator::Or => (1, "or"),
        Operator::And => (2, "and"),
        Operator::Equal => (3, "=="),
        Operator::NotEqual => (3, "~="),
        Operator::Less => (3, "<"),
        Operator::LessEqual => (3, "<="),
        Operator::Greater => (3, ">"),
        Operator::GreaterEqual => (3, ">="),
        Operator::Add => (5, "+"),
        Operator::Subtract => (5, "-"),
        Operator::Multiply => (6, "*"),
        Operator::Divide => (6, "/"),
        Operator::Remainder => (6, "%"),
    }
}
