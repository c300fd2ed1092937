//! The loop points that a sound file holds.

use std::ops::Range;

use super::decode::Recording;
use super::wav::Wav;
use crate::Source;

/// The part of the sound that the file marks as its loop. Points often outlive an edit of the
/// sound, so those that do not fit it are a warning.
pub fn in_file<const N: usize>(source: &Source, recording: &Recording<N>) -> Option<Range<usize>> {
    let length = recording.channels[0].len();
    let warn = |fault: String| source.warn(source.error(fault));
    let Range { start, end } = match Wav::parse(&source.bytes) {
        Some(wav) => wav.first_loop()?,
        None => loop_in_tags(&recording.tags, length).map_err(warn).ok()??,
    };
    let looped = start..end.min(length);
    // Editors disagree on whether the end is the last sample or the one after it.
    if start > end || (start < end && looped.is_empty()) || end > length + 1 {
        let outcome = if looped.is_empty() { "it all loops" } else { "the loop ends with it" };
        warn(format!(
            "the loop from sample {start} to {end} does not lie within the sound's {length} \
             samples, so {outcome}"
        ));
    }
    Some(looped).filter(|looped| !looped.is_empty())
}

/// The loop in the comments `LOOPSTART` and `LOOPLENGTH` or `LOOPEND` of an OGG or FLAC file
/// that has `length` samples.
fn loop_in_tags(tags: &[(String, String)], length: usize) -> Result<Option<Range<usize>>, String> {
    let number = |wanted: &str| {
        let tag = tags.iter().find(|(name, _)| name.replace('_', "").eq_ignore_ascii_case(wanted));
        tag.map(|(name, value)| {
            let wrong = |_| format!("its comment {name} is `{value}`, not a number of samples");
            value.trim().parse::<usize>().map_err(wrong)
        })
        .transpose()
    };
    let Some(start) = number("LOOPSTART")? else { return Ok(None) };
    let end = number("LOOPLENGTH")?.map(|samples| start.saturating_add(samples));
    Ok(Some(start..end.or(number("LOOPEND")?).unwrap_or(length)))
}
