//! The engine's functions.

use std::future::pending;

use super::playbacks::ticks_of;
use super::runs::Signal;
use super::value::{NOTHING, Value, substring};
use super::{Frame, Timer};
use crate::constructs::Construct;
use crate::game::{ENTRIES, LANGUAGES, actor_name};
use crate::tree::{Builtin, Expr};

impl<'a> Frame<'a> {
    pub async fn builtin(&mut self, builtin: Builtin, exprs: &'a [Expr]) -> Value {
        let eager = if matches!(builtin, Builtin::Assert) { &exprs[..1] } else { exprs };
        let arguments = self.values(eager).await;
        let number = || arguments[0].number();
        match builtin {
            Builtin::Assert if arguments[0].holds() => {}
            Builtin::Assert => {
                self.values(&exprs[1..]).await;
                self.world.reach(Construct::FailedAssert);
                self.world.is_stopping.set(true);
                pending::<()>().await;
            }
            Builtin::Send => self.world.send(&arguments[0].spelled(), arguments[1].number()),
            Builtin::Wait => self.sleep(ticks_of(&arguments[0])).await,
            Builtin::WaitTicks => self.sleep(number()).await,
            Builtin::WaitUntil => {
                let mut holds = arguments[0].holds();
                while !holds {
                    self.sleep(1).await;
                    holds = self.value(&exprs[0]).await.holds();
                }
                self.end_if_cancelled().await;
            }
            Builtin::WaitEvent => {
                return self.wait_for(Signal::Event(arguments[0].spelled())).await;
            }
            Builtin::WaitEnd => return self.wait_for_playback(number(), Signal::End).await,
            Builtin::WaitMarker => return self.wait_for_playback(number(), Signal::Marker).await,
            Builtin::WaitCard => return self.wait_for_card().await,
            Builtin::Choose => return self.choose().await,
            _ => match self.query(builtin, &arguments) {
                Some(result) => return result,
                None => self.command(builtin, &arguments),
            },
        }
        NOTHING
    }

    /// Those that give a result at once.
    fn query(&self, builtin: Builtin, arguments: &[Value]) -> Option<Value> {
        let world = &self.world;
        let (text, number) = (|| arguments[0].spelled(), |at: usize| arguments[at].number());
        Some(match builtin {
            Builtin::IsValid => Value::bool(world.follow(&arguments[0]).is_some()),
            Builtin::IsRunning(method) => Value::bool(world.is_running(self.actor, method)),
            Builtin::IsPaused => Value::bool(world.wants_pause.get()),
            Builtin::EventValue => Value::int(world.event_value.get()),
            Builtin::Play(kind) => Value::int(world.play(kind, self.actor, arguments)),
            Builtin::FadeAmount => world.fade_amount(),
            Builtin::StoreGet => world.stored(&text(), &arguments[1]),
            Builtin::Save | Builtin::Load => {
                Value::bool(world.store.borrow_mut().begin(number(0), builtin == Builtin::Save))
            }
            Builtin::CardStatus => world.store.borrow().status(),
            Builtin::Name => {
                Value::Text(world.follow(&arguments[0]).map(actor_name).unwrap_or_default())
            }
            Builtin::Sub => {
                let part =
                    substring(&text(), number(1), arguments.get(2).map_or(-1, Value::number));
                if part == text() { arguments[0].clone() } else { self.composed(part) }
            }
            Builtin::Replace => {
                self.composed(text().replace(&arguments[1].spelled(), &spelled(&arguments[2..])))
            }
            Builtin::Translate => match ENTRIES.iter().position(|entry| entry.0 == text()) {
                Some(entry) => Value::Entry(entry, world.language.clone()),
                None => Value::Text(text()),
            },
            Builtin::Language => Value::Text(LANGUAGES[world.language.get()].to_owned()),
            Builtin::Sign => world.sign.borrow().clone(),
            _ => return None,
        })
    }

    fn command(&self, builtin: Builtin, arguments: &[Value]) {
        let (world, text) = (&self.world, || arguments[0].spelled());
        match builtin {
            Builtin::StoreSet => {
                world.store.borrow_mut().values.insert(text(), arguments[1].as_stored());
            }
            Builtin::StoreRemove => _ = world.store.borrow_mut().values.remove(&text()),
            Builtin::Listen(method) => {
                world.listeners.borrow_mut().push((text(), self.actor, method))
            }
            Builtin::Cancel(method) => world.cancel_runs(self.actor, Some(method)),
            Builtin::After(method) => {
                let (ticks_left, since) = (ticks_of(&arguments[0]).max(1), world.tick.get());
                world.set_timer(Timer { actor: self.actor, method, ticks_left, since });
            }
            Builtin::SetPaused => world.wants_pause.set(arguments[0].holds()),
            Builtin::CloseMenu => world.close_menu(0),
            Builtin::SetLanguage => {
                let language = LANGUAGES.iter().position(|&name| name == text());
                language.inspect(|&language| world.language.set(language));
            }
            Builtin::AssignSign => _ = world.sign.replace(arguments[0].clone()),
            Builtin::SetSign => _ = world.sign.replace(self.composed(spelled(arguments))),
            Builtin::Log => {
                let actor = world.follow(&arguments[2]).map_or("null".to_owned(), actor_name);
                world.log.borrow_mut().push(spelled(&arguments[..2]) + &actor);
            }
            _ => unreachable!("the others wait or give a result"),
        }
    }
}

pub fn spelled(values: &[Value]) -> String {
    values.iter().map(Value::spelled).collect()
}
