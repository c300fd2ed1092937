//! Declarations and their types.

use std::ffi::CStr;
use std::marker::PhantomData;

use clang_sys::*;

use super::{Position, Unit, take};

/// Calls libclang with handles that belong to a borrowed unit.
macro_rules! call {
    ($call:expr) => {
        // SAFETY: the borrow keeps the unit alive, and on the thread that loaded the library.
        // libclang answers a question that does not suit a cursor or a type with a null value.
        unsafe { $call }
    };
}

/// A node of the syntax tree.
#[derive(Clone, Copy)]
pub struct Cursor<'unit>(CXCursor, PhantomData<&'unit Unit>);

/// The sorts of node that reflection tells apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Namespace,
    /// An `extern "C"` block, which names no scope.
    Linkage,
    Class,
    Template,
    Base,
    Field,
    Method,
    Constructor,
    Function,
    Parameter,
    Variable,
    Enum,
    Variant,
    Alias,
    Macro,
    Annotation,
    Final,
    Expression,
    /// The name of a type, where it is used.
    TypeName,
    /// The name of a function that is not chosen yet.
    Overloads,
    Other,
}

impl<'unit> Cursor<'unit> {
    pub(super) fn new(raw: CXCursor) -> Self {
        Cursor(raw, PhantomData)
    }

    pub fn kind(self) -> Kind {
        match self.0.kind {
            CXCursor_Namespace => Kind::Namespace,
            CXCursor_LinkageSpec | CXCursor_UnexposedDecl => Kind::Linkage,
            CXCursor_ClassDecl | CXCursor_StructDecl => Kind::Class,
            CXCursor_ClassTemplate
            | CXCursor_ClassTemplatePartialSpecialization
            | CXCursor_FunctionTemplate => Kind::Template,
            CXCursor_CXXBaseSpecifier => Kind::Base,
            CXCursor_FieldDecl => Kind::Field,
            CXCursor_CXXMethod => Kind::Method,
            CXCursor_Constructor => Kind::Constructor,
            CXCursor_FunctionDecl => Kind::Function,
            CXCursor_ParmDecl => Kind::Parameter,
            CXCursor_VarDecl => Kind::Variable,
            CXCursor_EnumDecl => Kind::Enum,
            CXCursor_EnumConstantDecl => Kind::Variant,
            CXCursor_TypedefDecl | CXCursor_TypeAliasDecl => Kind::Alias,
            CXCursor_MacroDefinition => Kind::Macro,
            CXCursor_AnnotateAttr => Kind::Annotation,
            CXCursor_CXXFinalAttr => Kind::Final,
            CXCursor_TypeRef => Kind::TypeName,
            CXCursor_OverloadedDeclRef => Kind::Overloads,
            kind if call!(clang_isExpression(kind)) != 0 => Kind::Expression,
            _ => Kind::Other,
        }
    }

    pub fn is_scoped_enum(self) -> bool {
        call!(clang_EnumDecl_isScoped(self.0)) != 0
    }

    pub fn children(self) -> Vec<Self> {
        extern "C" fn push(child: CXCursor, _: CXCursor, list: CXClientData) -> CXChildVisitResult {
            // SAFETY: `list` is the vector below, which nothing else uses during the visit.
            unsafe { &mut *list.cast::<Vec<Cursor>>() }.push(Cursor::new(child));
            CXChildVisit_Continue
        }
        let mut children = Vec::new();
        call!(clang_visitChildren(self.0, push, (&raw mut children).cast()));
        children
    }

    /// Every node below this one, in no particular order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let mut pending = self.children();
        std::iter::from_fn(move || pending.pop().inspect(|node| pending.extend(node.children())))
    }

    pub fn children_of(self, kind: Kind) -> impl Iterator<Item = Self> {
        self.children().into_iter().filter(move |child| child.kind() == kind)
    }

    /// The scope that declares this.
    pub fn parent(self) -> Self {
        Cursor::new(call!(clang_getCursorSemanticParent(self.0)))
    }

    /// The declaration that has the body, or this one if none has.
    pub fn definition(self) -> Self {
        let definition = call!(clang_getCursorDefinition(self.0));
        if call!(clang_Cursor_isNull(definition)) == 0 { Cursor::new(definition) } else { self }
    }

    /// The declaration that an expression names or calls.
    pub fn referenced(self) -> Option<Self> {
        let target = call!(clang_getCursorReferenced(self.0));
        (call!(clang_Cursor_isNull(target)) == 0).then(|| Cursor::new(target))
    }

    /// Whether this is made from a template, or is a member of a class that is.
    pub fn is_instantiation(self) -> bool {
        call!(clang_Cursor_isNull(clang_getSpecializedCursorTemplate(self.0))) == 0
    }

    /// The type that a function template's instance has as its first argument.
    pub fn first_template_argument(self) -> Option<Type<'unit>> {
        let argument = call!(clang_Cursor_getTemplateArgumentType(self.0, 0));
        (argument.kind != CXType_Invalid).then(|| Type::new(argument))
    }

    /// Whether this calls a function or a constructor.
    pub fn is_call(self) -> bool {
        self.0.kind == CXCursor_CallExpr
    }

    /// Whether no other unit can name this, though it is declared outside any function.
    pub fn has_internal_linkage(self) -> bool {
        call!(clang_getCursorLinkage(self.0)) == CXLinkage_Internal
    }

    pub fn is_braced_list(self) -> bool {
        self.0.kind == CXCursor_InitListExpr
    }

    pub fn is_string_literal(self) -> bool {
        self.0.kind == CXCursor_StringLiteral
    }

    /// Whether this is an implicit conversion, or parentheses or braces around another expression.
    pub fn is_transparent(self) -> bool {
        matches!(self.0.kind, CXCursor_UnexposedExpr | CXCursor_ParenExpr | CXCursor_InitListExpr)
    }

    /// The text of a string literal that needs no escapes. libclang cannot evaluate one that
    /// initializes an array.
    pub fn unescaped_literal(self) -> Option<String> {
        let spelling = self.name();
        let text = spelling.strip_prefix('"')?.strip_suffix('"')?;
        (!text.contains('\\')).then(|| text.to_owned())
    }

    pub fn name(self) -> String {
        take(call!(clang_getCursorSpelling(self.0)))
    }

    /// The name with its namespaces and classes, as in `epok::Actor`.
    pub fn qualified_name(self) -> String {
        let mut name = self.name();
        let mut scope = self.parent();
        while matches!(scope.kind(), Kind::Namespace | Kind::Class | Kind::Linkage) {
            if scope.kind() != Kind::Linkage {
                name = format!("{}::{name}", scope.name());
            }
            scope = scope.parent();
        }
        name
    }

    /// Clang's identifier for the entity, the same in every unit.
    pub fn usr(self) -> String {
        take(call!(clang_getCursorUSR(self.0)))
    }

    /// The documentation comment as written, markers included.
    pub fn comment(self) -> String {
        take(call!(clang_Cursor_getRawCommentText(self.0)))
    }

    /// Where the name is.
    pub fn position(self) -> Option<Position> {
        call!(Position::of(clang_getCursorLocation(self.0)))
    }

    /// Just past the last token.
    pub fn end(self) -> Option<Position> {
        call!(Position::of(clang_getRangeEnd(clang_getCursorExtent(self.0))))
    }

    pub fn ty(self) -> Type<'unit> {
        Type::new(call!(clang_getCursorType(self.0)))
    }

    pub fn result_type(self) -> Type<'unit> {
        Type::new(call!(clang_getCursorResultType(self.0)))
    }

    /// The integer type beneath an enum.
    pub fn underlying_type(self) -> Type<'unit> {
        Type::new(call!(clang_getEnumDeclIntegerType(self.0)))
    }

    pub fn variant_value(self) -> i64 {
        match self.parent().underlying_type().kind() {
            TypeKind::Unsigned => call!(clang_getEnumConstantDeclUnsignedValue(self.0)) as i64,
            _ => call!(clang_getEnumConstantDeclValue(self.0)),
        }
    }

    /// The value of an integer variable, if it is a constant.
    pub fn integer(self) -> Option<i64> {
        self.evaluate(CXEval_Int, |result| call!(clang_EvalResult_getAsLongLong(result)))
    }

    /// The text of an expression that is a string literal.
    pub fn string(self) -> Option<String> {
        self.evaluate(CXEval_StrLiteral, |result| {
            call!(CStr::from_ptr(clang_EvalResult_getAsStr(result))).to_string_lossy().into_owned()
        })
    }

    fn evaluate<T>(self, kind: CXEvalResultKind, read: fn(CXEvalResult) -> T) -> Option<T> {
        let result = call!(clang_Cursor_Evaluate(self.0));
        if result.is_null() {
            return None;
        }
        let value = (call!(clang_EvalResult_getKind(result)) == kind).then(|| read(result));
        call!(clang_EvalResult_dispose(result));
        value
    }

    /// The method of the nearest base that this one overrides.
    pub fn overridden(self) -> Option<Self> {
        let (mut list, mut count) = (std::ptr::null_mut(), 0);
        call!(clang_getOverriddenCursors(self.0, &mut list, &mut count));
        let first = (count > 0).then(|| Cursor::new(call!(*list)));
        call!(clang_disposeOverriddenCursors(list));
        first
    }

    pub fn is_noexcept(self) -> bool {
        matches!(
            call!(clang_getCursorExceptionSpecificationType(self.0)),
            CXCursor_ExceptionSpecificationKind_BasicNoexcept
                | CXCursor_ExceptionSpecificationKind_ComputedNoexcept
        )
    }

    pub fn is_definition(self) -> bool {
        call!(clang_isCursorDefinition(self.0)) != 0
    }

    pub fn is_anonymous(self) -> bool {
        call!(clang_Cursor_isAnonymous(self.0)) != 0
    }

    pub fn is_private(self) -> bool {
        call!(clang_getCXXAccessSpecifier(self.0)) == CX_CXXPrivate
    }

    pub fn is_protected(self) -> bool {
        call!(clang_getCXXAccessSpecifier(self.0)) == CX_CXXProtected
    }

    pub fn is_final(self) -> bool {
        self.children_of(Kind::Final).next().is_some()
    }

    pub fn is_abstract(self) -> bool {
        call!(clang_CXXRecord_isAbstract(self.0)) != 0
    }

    pub fn is_virtual_base(self) -> bool {
        call!(clang_isVirtualBase(self.0)) != 0
    }

    pub fn is_virtual(self) -> bool {
        call!(clang_CXXMethod_isVirtual(self.0)) != 0
    }

    pub fn is_pure_virtual(self) -> bool {
        call!(clang_CXXMethod_isPureVirtual(self.0)) != 0
    }

    pub fn is_static(self) -> bool {
        call!(clang_CXXMethod_isStatic(self.0)) != 0
    }

    pub fn is_const(self) -> bool {
        call!(clang_CXXMethod_isConst(self.0)) != 0
    }

    pub fn is_variadic(self) -> bool {
        call!(clang_Cursor_isVariadic(self.0)) != 0
    }

    pub fn is_bit_field(self) -> bool {
        call!(clang_Cursor_isBitField(self.0)) != 0
    }

    pub fn is_default_constructor(self) -> bool {
        call!(clang_CXXConstructor_isDefaultConstructor(self.0)) != 0
    }
}

/// A type, with aliases resolved.
#[derive(Clone, Copy)]
pub struct Type<'unit> {
    raw: CXType,
    written: CXType,
    unit: PhantomData<&'unit Unit>,
}

/// The sorts of type that reflection tells apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TypeKind {
    Void,
    Bool,
    Signed,
    Unsigned,
    Float,
    Enum,
    Class,
    Pointer,
    Reference,
    Other,
}

impl<'unit> Type<'unit> {
    fn new(written: CXType) -> Self {
        Type { raw: call!(clang_getCanonicalType(written)), written, unit: PhantomData }
    }

    pub fn kind(self) -> TypeKind {
        match self.raw.kind {
            CXType_Void => TypeKind::Void,
            CXType_Bool => TypeKind::Bool,
            CXType_SChar | CXType_Short | CXType_Int | CXType_Long | CXType_LongLong => {
                TypeKind::Signed
            }
            CXType_UChar | CXType_UShort | CXType_UInt | CXType_ULong | CXType_ULongLong => {
                TypeKind::Unsigned
            }
            CXType_Float | CXType_Double | CXType_LongDouble => TypeKind::Float,
            CXType_Enum => TypeKind::Enum,
            CXType_Record => TypeKind::Class,
            CXType_Pointer => TypeKind::Pointer,
            CXType_LValueReference => TypeKind::Reference,
            _ => TypeKind::Other,
        }
    }

    /// The type as its author wrote it.
    pub fn spelling(self) -> String {
        take(call!(clang_getTypeSpelling(self.written)))
    }

    /// The last argument of a template, as text: how libclang shows one that is not a type.
    pub fn last_template_argument(self) -> String {
        let spelling = take(call!(clang_getTypeSpelling(self.raw)));
        let last = spelling.trim_end_matches('>').rsplit(['<', ',']).next();
        last.unwrap_or_default().trim().to_owned()
    }

    /// Whether this is `long`, which is as wide as `int32_t` but another type.
    pub fn is_long(self) -> bool {
        matches!(self.raw.kind, CXType_Long | CXType_ULong)
    }

    /// The size in bytes on the console; negative if the type is incomplete.
    pub fn size(self) -> i64 {
        call!(clang_Type_getSizeOf(self.raw))
    }

    pub fn is_const(self) -> bool {
        call!(clang_isConstQualifiedType(self.raw)) != 0
    }

    pub fn declaration(self) -> Cursor<'unit> {
        Cursor::new(call!(clang_getTypeDeclaration(self.raw))).definition()
    }

    pub fn pointee(self) -> Self {
        Type::new(call!(clang_getPointeeType(self.raw)))
    }

    /// The type argument of a template at `index`, if it has one.
    pub fn template_argument(self, index: u32) -> Option<Self> {
        let argument = call!(clang_Type_getTemplateArgumentAsType(self.raw, index));
        (argument.kind != CXType_Invalid).then(|| Type::new(argument))
    }
}
