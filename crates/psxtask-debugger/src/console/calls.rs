//! Calls, which the game makes through its table of callables while it is stopped.

use anyhow::{Context, Result, bail, ensure};
use epok_ir::{Argument, Call, Callee, MessagePart, Object};
use epok_model::{Callable, Operand, Type, class_ref_id, event_id, script_name};

use super::interpreter::Interpreter;
use crate::Moment;
use crate::variables::word;

/// What C++ takes for one parameter.
enum Passed {
    Bytes(Vec<u8>),
    /// A pointer to these characters.
    Chars(String),
}

impl Passed {
    fn words(words: &[u32]) -> Passed {
        Passed::Bytes(words.iter().flat_map(|word| word.to_le_bytes()).collect())
    }
}

impl Interpreter<'_> {
    pub(super) fn call(&mut self, call: &Call, result: &Type) -> Result<Vec<u8>> {
        let (function, arguments) = (call.callee.function(self.registry), call.arguments.len());
        let (callable, object) = match &call.callee {
            Callee::Method { class, name, .. } | Callee::Static { class, name } => {
                let object = if let Callee::Method { object, .. } = &call.callee {
                    Some(object)
                } else {
                    None
                };
                (Callable::Member { class: class.clone(), name: name.clone(), arguments }, object)
            }
            Callee::Library { name, overload } => {
                let mut given = call.arguments.iter().zip(&function.params);
                let any = given.find_map(|pair| match pair {
                    (Argument::Value(value), param) if param.ty.takes_any() => {
                        Some(value.ty.clone())
                    }
                    _ => None,
                });
                (
                    Callable::Library { name: name.clone(), overload: *overload, arguments, any },
                    None,
                )
            }
            Callee::Parent { .. } => bail!("the console cannot call a parent's method"),
        };
        ensure!(
            self.debugger.symbols.info().callables.contains(&callable),
            "the console cannot call {}: it waits, it is given a record, an enum or an array \
             to store, or the game's scripts use nothing like it",
            function.name
        );
        let object = object.map(|object| self.object(object)).transpose()?;
        let mut passed = Vec::new();
        for (given, param) in call.arguments.iter().zip(&function.params) {
            if let Argument::Class(class) = given {
                self.check_class(class, function.flags.spawns)?;
            }
            passed.push(self.argument(given, &param.ty)?);
        }
        passed.extend(object.map(|address| Passed::words(&[address])));
        self.invoke(&callable, &passed, self.registry.size_of(result))
    }

    /// Between ticks, nothing else would carry out the spawns and destructions before the next.
    pub(super) fn settle(&mut self) -> Result<()> {
        if self.debugger.moment().step.is_none() {
            self.invoke(&Callable::Settle, &[], 0)?;
        }
        Ok(())
    }

    /// Gives the game the texts in a value that only the host may have.
    pub(super) fn send_texts(&mut self, ty: &Type, bytes: &mut [u8]) -> Result<()> {
        if *ty == Type::TEXT
            && let Some(chars) = self.debugger.texts.get(&word(bytes)).cloned()
        {
            let size = self.registry.size_of(ty);
            bytes[..size].copy_from_slice(&self.invoke(
                &Callable::MakeText,
                &[Passed::Chars(chars)],
                size,
            )?);
        }
        let mut parts = self.registry.parts(ty).into_iter();
        parts.try_for_each(|(offset, part)| self.send_texts(part, &mut bytes[offset..]))
    }

    fn check_class(&self, class: &str, is_spawned: bool) -> Result<()> {
        let (pooled, name) = (&self.debugger.symbols.description.classes, script_name(class));
        let has_room = pooled.iter().any(|pooled| pooled == class);
        ensure!(
            !is_spawned || has_room,
            "nothing in the game spawns {name}, so the build has no room for one"
        );
        let can_exist = pooled.iter().any(|pooled| self.registry.is_a(pooled, class));
        ensure!(can_exist, "no object of this game can be a {name}");
        Ok(())
    }

    fn argument(&mut self, given: &Argument, ty: &Type) -> Result<Passed> {
        Ok(match given {
            Argument::Value(text) if *ty == Type::Operand(Operand::Text) => {
                Passed::Chars(self.printed(text)?)
            }
            Argument::Value(value) => {
                let mut bytes = self.value(value)?;
                self.send_texts(&value.ty, &mut bytes)?;
                Passed::Bytes(bytes)
            }
            Argument::Caller => Passed::words(&[self.object(&Object::This)?]),
            Argument::Site => Passed::words(&[0]),
            Argument::Class(class) => Passed::words(&[class_ref_id(class)]),
            Argument::Scene(index) => Passed::words(&[*index]),
            Argument::Text(text) => Passed::Chars(text.clone()),
            Argument::Method { name, .. } => {
                Passed::words(&[self.object(&Object::This)?, event_id(name)])
            }
            Argument::Message(parts) => {
                let print = |part: &MessagePart| match part {
                    MessagePart::Text(text) => Ok(text.clone()),
                    MessagePart::Value(value) => self.printed(value),
                };
                Passed::Chars(parts.iter().map(print).collect::<Result<_>>()?)
            }
        })
    }

    fn invoke(
        &mut self,
        callable: &Callable,
        passed: &[Passed],
        result_size: usize,
    ) -> Result<Vec<u8>> {
        let runner = &self.debugger.runner;
        ensure!(runner.crash().is_none(), "the game has crashed; go back to make a call");
        ensure!(runner.now() != Moment::START, "the first scene has not opened yet");
        let (link, callables) = (runner.link, &self.debugger.symbols.info().callables);
        let index =
            callables.iter().position(|it| it == callable).context("the build lacks this call")?;

        let (mut scratch, mut addresses) = (vec![0; 4 * (1 + passed.len())], Vec::new());
        let mut append = |bytes: &[u8]| {
            let address = (link.scratch() + scratch.len() as u32).next_multiple_of(8);
            scratch.resize((address - link.scratch()) as usize, 0);
            scratch.extend(bytes);
            address
        };
        addresses.push(append(&vec![0; result_size]));
        for each in passed {
            addresses.push(match each {
                Passed::Bytes(bytes) => append(bytes),
                Passed::Chars(chars) => {
                    let start = append(&[chars.as_bytes(), &[0]].concat());
                    append(&start.to_le_bytes())
                }
            });
        }
        let header = addresses.iter().flat_map(|address| address.to_le_bytes());
        scratch.iter_mut().zip(header).for_each(|(byte, value)| *byte = value);

        self.before_change()?;
        let runner = &mut self.debugger.runner;
        link.write_scratch(runner.console(), &scratch)?;
        runner.unmute();
        let has_returned = link.call(runner.session(), index)?.context("the call does not end")?;
        ensure!(has_returned, "a fault stopped the call, as the log says");
        runner.console().read(addresses[0], result_size)
    }
}
