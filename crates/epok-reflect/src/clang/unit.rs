//! A parsed translation unit, with its errors and its files.

use std::ffi::{CString, c_uint};
use std::ptr::null_mut;

use clang_sys::*;

use super::{Cursor, load, take};

/// One parsed source file and everything that it includes.
pub struct Unit {
    index: CXIndex,
    raw: CXTranslationUnit,
}

/// A byte of a file. For text that a macro produced, this is where the macro is used.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub file: String,
    pub offset: usize,
}

/// An error of the compiler's.
pub struct Problem {
    /// Its own place, then those of its notes, such as where a template was instantiated.
    pub positions: Vec<Position>,
    pub message: String,
}

impl Unit {
    /// Parses `main`. Each of `files`, a path with its bytes, is used in place of the disk's.
    pub fn parse(
        main: &str,
        arguments: &[String],
        files: &[(&str, &[u8])],
    ) -> Result<Unit, String> {
        load()?;
        let terminated = |text: &str| CString::new(text).map_err(|error| error.to_string());
        let main = terminated(main)?;
        let arguments = arguments.iter().map(|a| terminated(a)).collect::<Result<Vec<_>, _>>()?;
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
        let names = files.iter().map(|file| terminated(file.0)).collect::<Result<Vec<_>, _>>()?;
        let mut unsaved: Vec<_> = std::iter::zip(&names, files)
            .map(|(name, (_, bytes))| CXUnsavedFile {
                Filename: name.as_ptr(),
                Contents: bytes.as_ptr().cast(),
                Length: bytes.len() as _,
            })
            .collect();

        // SAFETY: the library is loaded, and every pointer outlives the call, which copies them.
        unsafe {
            let mut unit = Unit { index: clang_createIndex(0, 0), raw: null_mut() };
            let status = clang_parseTranslationUnit2(
                unit.index,
                main.as_ptr(),
                arguments.as_ptr(),
                arguments.len() as _,
                unsaved.as_mut_ptr(),
                unsaved.len() as _,
                CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing,
                &mut unit.raw,
            );
            match status {
                CXError_Success => Ok(unit),
                _ => Err(format!("libclang stopped with error code {status}")),
            }
        }
    }

    /// The parent of all top-level declarations.
    pub fn root(&self) -> Cursor<'_> {
        // SAFETY: the unit is alive.
        Cursor::new(unsafe { clang_getTranslationUnitCursor(self.raw) })
    }

    /// Every call of a constructor. A walk of the tree misses those that convert the elements of a
    /// braced list, since it sees the list as it was written.
    pub fn constructor_calls(&self) -> Vec<Cursor<'_>> {
        extern "C" fn push(list: CXClientData, reference: *const CXIdxEntityRefInfo) {
            // SAFETY: `list` is the vector below, and libclang's pointers last for this call.
            unsafe {
                if (*(*reference).referencedEntity).kind == CXIdxEntity_CXXConstructor {
                    (*list.cast::<Vec<Cursor>>()).push(Cursor::new((*reference).cursor));
                }
            }
        }
        let mut calls = Vec::<Cursor>::new();
        let mut callbacks =
            IndexerCallbacks { indexEntityReference: Some(push), ..Default::default() };
        // SAFETY: the unit is alive, and owns what the cursors refer to.
        unsafe {
            let action = clang_IndexAction_create(self.index);
            clang_indexTranslationUnit(
                action,
                (&raw mut calls).cast(),
                &mut callbacks,
                size_of::<IndexerCallbacks>() as c_uint,
                CXIndexOptIndexFunctionLocalSymbols | CXIndexOptIndexImplicitTemplateInstantiations,
                self.raw,
            );
            clang_IndexAction_dispose(action);
        }
        calls.retain(|call| call.is_call());
        calls
    }

    /// The errors, in the order found. Warnings are left to the real compiler.
    pub fn errors(&self) -> Vec<Problem> {
        // SAFETY: the unit is alive, indices are in range, and each diagnostic is released once.
        unsafe {
            let read = |index| {
                let diagnostic = clang_getDiagnostic(self.raw, index);
                let is_error = clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error;
                let notes = clang_getChildDiagnostics(diagnostic);
                let notes = (0..clang_getNumDiagnosticsInSet(notes))
                    .map(|index| clang_getDiagnosticInSet(notes, index))
                    .filter(|note| {
                        !take(clang_getDiagnosticSpelling(*note)).contains("included from")
                    });
                let problem = is_error.then(|| Problem {
                    positions: std::iter::once(diagnostic)
                        .chain(notes)
                        .filter_map(|each| Position::of(clang_getDiagnosticLocation(each)))
                        .collect(),
                    message: take(clang_getDiagnosticSpelling(diagnostic)),
                });
                clang_disposeDiagnostic(diagnostic);
                problem
            };
            (0..clang_getNumDiagnostics(self.raw)).filter_map(read).collect()
        }
    }

    /// The path and the bytes of every file that was read.
    pub fn files(&self) -> Vec<(String, &[u8])> {
        extern "C" fn push(file: CXFile, _: *mut CXSourceLocation, _: c_uint, list: CXClientData) {
            // SAFETY: `list` is the vector below, which nothing else uses during the visit.
            unsafe { &mut *list.cast::<Vec<CXFile>>() }.push(file);
        }
        let mut files = Vec::<CXFile>::new();
        // SAFETY: the unit is alive, and owns each file's contents for as long as it is borrowed.
        unsafe {
            clang_getInclusions(self.raw, push, (&raw mut files).cast());
            let read = |file| {
                let mut size = 0;
                let bytes = clang_getFileContents(self.raw, file, &mut size);
                let bytes =
                    (!bytes.is_null()).then(|| std::slice::from_raw_parts(bytes.cast(), size));
                (take(clang_getFileName(file)), bytes.unwrap_or_default())
            };
            files.into_iter().map(read).collect()
        }
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        // SAFETY: both are owned here, and the unit, which may be null, goes before its index.
        unsafe {
            clang_disposeTranslationUnit(self.raw);
            clang_disposeIndex(self.index);
        }
    }
}

impl Position {
    /// # Safety
    /// The unit that `location` came from must be alive.
    pub(super) unsafe fn of(location: CXSourceLocation) -> Option<Position> {
        let (mut file, mut offset) = (null_mut(), 0);
        // SAFETY: by the precondition; null stands for the results that are not wanted.
        unsafe {
            clang_getExpansionLocation(location, &mut file, null_mut(), null_mut(), &mut offset);
            let offset = offset as usize;
            (!file.is_null()).then(|| Position { file: take(clang_getFileName(file)), offset })
        }
    }
}
