//! What running a command costs.

use std::process::Command;

use anyhow::Result;

/// The cost of a process and of all that it waited for.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    /// The peak memory of the largest process.
    pub megabytes: f64,
}

impl Cost {
    /// The middle cost of each command. They take turns, so that a change in the machine's load
    /// falls on all of them.
    pub fn medians<const N: usize>(
        rounds: usize,
        round: impl FnMut(usize) -> Result<[Cost; N]>,
    ) -> Result<[Cost; N]> {
        Ok(Cost::middles((0..rounds).map(round).collect::<Result<_>>()?))
    }

    /// The middle cost of each command in rounds that have been run.
    pub fn middles<const N: usize>(mut rounds: Vec<[Cost; N]>) -> [Cost; N] {
        std::array::from_fn(|command| {
            rounds.sort_by(|a, b| a[command].seconds.total_cmp(&b[command].seconds));
            rounds[rounds.len() / 2][command]
        })
    }

    /// Runs a command that must succeed, and drops its stdout.
    #[cfg(unix)]
    pub fn of(command: &mut Command) -> Result<Cost> {
        let start = std::time::Instant::now();
        let child = command.stdout(std::process::Stdio::null()).spawn()?.id() as libc::pid_t;
        let mut status = 0;
        // SAFETY: `rusage` is plain integers, the pointers are to live locals, and the child is ours.
        let (waited, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::wait4(child, &mut status, 0, &mut usage), usage)
        };
        let seconds = start.elapsed().as_secs_f64();
        anyhow::ensure!(waited == child && status == 0, "{command:?} failed");
        let times = [usage.ru_utime, usage.ru_stime];
        let cpu_seconds = times.iter().map(|t| t.tv_sec as f64 + t.tv_usec as f64 / 1e6).sum();
        let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
        Ok(Cost { seconds, cpu_seconds, megabytes: usage.ru_maxrss as f64 * unit / 1e6 })
    }

    #[cfg(not(unix))]
    pub fn of(_: &mut Command) -> Result<Cost> {
        anyhow::bail!("a process's CPU time and memory are measured on Unix only")
    }
}
