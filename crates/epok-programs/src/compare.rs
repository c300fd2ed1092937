//! A played game's state dump and log, against the evaluator's outcome.

use serde_json::{Value as Json, json};

use crate::evaluate::{ActorOutcome, Outcome, Value};
use crate::game::{ENTRIES, actor_name};
use crate::members::{FIELDS, POSITION, RECORDS, Ty};
use crate::tree::LOG_MARK;

pub fn differences(outcome: &Outcome, profile: u8, dump: &Json, log: &str) -> Vec<String> {
    let mut differences = Vec::new();
    let mut compare = |subject: &str, expected: Json, found: &Json| {
        if in_units(&expected) != in_units(found) {
            differences.push(format!("{subject} is {found}, not {expected}"));
        }
    };
    let dumped = |name: &str| {
        let mut actors = dump["actors"].as_array().into_iter().flatten();
        actors.find(|actor| actor["name"] == name).unwrap_or(&Json::Null)
    };
    for (index, actor) in outcome.actors.iter().enumerate() {
        let name = actor_name(index);
        let found = dumped(&name);
        let Some(ActorOutcome { fields, is_active, waits, timers }) = actor else {
            compare(&name, Json::Null, found);
            continue;
        };
        let subject = |part| format!("{name} (program {}): {part}", found["properties"]["program"]);
        for (id, (field, value)) in FIELDS.iter().zip(fields).enumerate() {
            let holder = if id == POSITION { found } else { &found["properties"] };
            if field.since <= profile && !field.is_constant() {
                compare(&subject(field.name), to_json(outcome, value), &holder[field.name]);
            }
        }
        compare(&subject("active"), json!(is_active), &found["active"]);
        compare(&subject("waits"), json!(waits), &sorted(&found["waits"], "method"));
        compare(&subject("timers"), json!(timers), &sorted(&found["timers"], "ticks_left"));
    }
    if profile > 1 {
        let store = outcome.store.iter().map(|(name, value)| (name, to_json(outcome, value)));
        compare(
            "the store",
            Json::Object(store.map(|(name, value)| (name.clone(), value)).collect()),
            &dump["store"],
        );
        compare("paused", json!(outcome.is_paused), &dump["paused"]);
        let sign = &dumped("sign")["components"][0]["properties"];
        compare("the sign", to_json(outcome, &outcome.sign), &sign["text"]);
        let after_place = format!(": {LOG_MARK}");
        let lines = log.lines().filter_map(|line| Some(line.split_once(&after_place)?.1));
        compare("the log", json!(outcome.log), &lines.collect());
    }
    differences
}

/// One field of each entry in a list that may be absent.
fn sorted(list: &Json, key: &str) -> Json {
    let mut fields: Vec<_> = list.as_array().into_iter().flatten().map(|it| &it[key]).collect();
    fields.sort_by_key(|field| field.to_string());
    json!(fields)
}

fn to_json(outcome: &Outcome, value: &Value) -> Json {
    let parts = value.parts().iter().map(|part| to_json(outcome, part));
    match *value {
        Value::Scalar(Ty::Bool, _) => json!(value.holds()),
        Value::Scalar(Ty::Fixed, raw) => json!(raw as f64 / 4096.0),
        Value::Scalar(Ty::Ref, _) => {
            json!(value.actor().filter(|&actor| outcome.actors[actor].is_some()).map(actor_name))
        }
        Value::Scalar(Ty::Enum | Ty::Scene, _) | Value::Text(_) => json!(value.spelled()),
        Value::Entry(entry, _) => json!(format!("assets/text#{}", ENTRIES[entry].0)),
        Value::Scalar(_, number) => json!(number),
        Value::Record(record, _) => {
            RECORDS[record].fields.iter().map(|field| field.0).zip(parts).collect()
        }
        Value::Vector(_) | Value::Array(_) => parts.collect(),
    }
}

/// With numbers as raw Q12, so that `5` equals `5.0`.
fn in_units(value: &Json) -> Json {
    match value {
        Json::Array(items) => items.iter().map(in_units).collect(),
        Json::Object(fields) => fields.iter().map(|(name, part)| (name, in_units(part))).collect(),
        Json::Number(number) => json!(number.as_f64().map(|n| (n * 4096.0).round() as i64)),
        other => other.clone(),
    }
}
