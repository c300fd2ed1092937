//! The constructs and situations that the evaluator can meet, so that a test can ask for them all.

use crate::evaluate::Value;
use crate::members::Ty;
use crate::tree::{Builtin, Callee, Expr, Operator, Root, Statement, Step};

macro_rules! constructs {
    ($($name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Construct { $($name),* }

        impl Construct {
            pub const ALL: &[Construct] = &[$(Construct::$name),*];
        }
    };
}

constructs! {
    Local Assignment CallStatement Do If For While ForEachActor ForEachVariant Ipairs Break Return
    Literal Read Component Element RecordField PartOfResult SelfReference Unary Operation
    Logic Equality Ordering Sum Product Quotient Remainder FixedRemainder VectorArithmetic
    Conversion IntegerToEnum Vector Record ArrayList ArrayFill LocalArray ArrayLength IndexOutOfRange
    ClassConstant FileConstant RestatedDefault NullOrStaleReference IsValid
    MethodCall ParentCall NativeCall CallBackFromCpp OverrideParameter FunctionWithoutSelf
    ArrayByReference ArrayByValue RecordByValue
    Join TextLength TextEquality TextSub TextCut ActorName Log Scene
    Replace Translate Language SetLanguage Sign SetSign
    Assert FailedAssert StoreSet StoreGet StoreRemove StoredInPart Listener Send
    Save Load CardStatus WaitCard LoadedValues
    Wait WaitTicks WaitUntil WaitEvent WaitInLoop WaitInExpression LocalAcrossWait
    Play WaitEnd WaitMarker Timeline Clip Effect Sound Tween Fade FadeAmount
    StoppedPlayback EndedPlayback HeldPlayback Choose ChosenItem CloseMenu
    Timer TimerStartsRun SetPaused IsPaused PausedRun InactiveRun DestroyedRun
    AsyncCall Start IsRunning Cancel CancelOfWaitingRun CancelledCallee Restart RestartFromInside
}

impl Construct {
    pub(crate) fn of_statement(statement: &Statement) -> Construct {
        match statement {
            Statement::Declare(..) => Self::Local,
            Statement::Assign(..) => Self::Assignment,
            Statement::Evaluate(_) => Self::CallStatement,
            Statement::Start(_) => Self::Start,
            Statement::Do(_) => Self::Do,
            Statement::If(..) => Self::If,
            Statement::For { .. } => Self::For,
            Statement::While(..) => Self::While,
            Statement::ForEachActor(..) => Self::ForEachActor,
            Statement::ForEachVariant(..) => Self::ForEachVariant,
            Statement::ForEachItem(..) => Self::Ipairs,
            Statement::Break => Self::Break,
            Statement::Return(_) => Self::Return,
        }
    }

    pub(crate) fn of_expression(expr: &Expr) -> Construct {
        match expr {
            Expr::Literal(Ty::Scene, _) => Self::Scene,
            Expr::Literal(..) | Expr::Units(_) | Expr::Text(_) => Self::Literal,
            Expr::Read(place) => match (&place.root, place.path.last()) {
                (Root::Result(_), _) => Self::PartOfResult,
                (_, Some(Step::Member(Ty::Vector, _))) => Self::Component,
                (_, Some(Step::Member(..))) => Self::RecordField,
                (_, Some(Step::Index(_))) => Self::Element,
                (_, None) => Self::Read,
            },
            Expr::SelfRef => Self::SelfReference,
            Expr::Not(_) | Expr::Negate(_) | Expr::Length(_) => Self::Unary,
            Expr::Binary(..) => Self::Operation,
            Expr::Join(_) => Self::Join,
            Expr::Convert { to: Ty::Enum, .. } => Self::IntegerToEnum,
            Expr::Convert { .. } => Self::Conversion,
            Expr::Vector(_) => Self::Vector,
            Expr::Record(..) => Self::Record,
            Expr::Array(_) => Self::ArrayList,
            Expr::Fill(..) => Self::ArrayFill,
            Expr::Call(call) => match call.callee {
                Callee::Method(_) => Self::MethodCall,
                Callee::Parent(_) => Self::ParentCall,
                Callee::Relay => Self::CallBackFromCpp,
                _ => Self::NativeCall,
            },
            Expr::Builtin(builtin, _) => match builtin {
                Builtin::IsValid => Self::IsValid,
                Builtin::Name => Self::ActorName,
                Builtin::Sub => Self::TextSub,
                Builtin::Replace => Self::Replace,
                Builtin::Translate => Self::Translate,
                Builtin::Language => Self::Language,
                Builtin::SetLanguage => Self::SetLanguage,
                Builtin::Sign => Self::Sign,
                Builtin::Log => Self::Log,
                Builtin::AssignSign | Builtin::SetSign => Self::SetSign,
                Builtin::Assert => Self::Assert,
                Builtin::StoreSet => Self::StoreSet,
                Builtin::StoreGet => Self::StoreGet,
                Builtin::StoreRemove => Self::StoreRemove,
                Builtin::Save => Self::Save,
                Builtin::Load => Self::Load,
                Builtin::CardStatus => Self::CardStatus,
                Builtin::WaitCard => Self::WaitCard,
                Builtin::Listen(_) | Builtin::EventValue => Self::Listener,
                Builtin::Send => Self::Send,
                Builtin::Wait => Self::Wait,
                Builtin::WaitTicks => Self::WaitTicks,
                Builtin::WaitUntil => Self::WaitUntil,
                Builtin::WaitEvent => Self::WaitEvent,
                Builtin::Play(_) => Self::Play,
                Builtin::WaitEnd => Self::WaitEnd,
                Builtin::WaitMarker => Self::WaitMarker,
                Builtin::Cancel(_) => Self::Cancel,
                Builtin::IsRunning(_) => Self::IsRunning,
                Builtin::FadeAmount => Self::FadeAmount,
                Builtin::Choose => Self::Choose,
                Builtin::CloseMenu => Self::CloseMenu,
                Builtin::SetPaused => Self::SetPaused,
                Builtin::IsPaused => Self::IsPaused,
                Builtin::After(_) => Self::Timer,
            },
        }
    }

    pub(crate) fn of_operation(operator: Operator, left: &Value) -> Construct {
        match (operator, left) {
            (_, Value::Text(_) | Value::Entry(..)) => Self::TextEquality,
            (Operator::Equal | Operator::NotEqual, _) => Self::Equality,
            (_, Value::Vector(_)) => Self::VectorArithmetic,
            (Operator::And | Operator::Or, _) => Self::Logic,
            (Operator::Add | Operator::Subtract, _) => Self::Sum,
            (Operator::Multiply, _) => Self::Product,
            (Operator::Divide, _) => Self::Quotient,
            (Operator::Remainder, Value::Scalar(Ty::Fixed, _)) => Self::FixedRemainder,
            (Operator::Remainder, _) => Self::Remainder,
            _ => Self::Ordering,
        }
    }
}
