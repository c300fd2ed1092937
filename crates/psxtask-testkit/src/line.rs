//! A bad line between two linked consoles.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

/// Relays bytes between two sockets on loopback. Its clock is the consoles' video frames, so a run
/// does not depend on the machine's speed.
pub struct NoisyLine {
    /// The share of bytes that are dropped.
    pub loss: f64,
    /// The share of bytes that have a bit flipped.
    pub corruption: f64,
    /// How many bytes it has been given.
    pub carried: usize,
    sockets: [TcpStream; 2],
    /// What each end has sent in each of the latest frames.
    in_flight: [VecDeque<Vec<u8>>; 2],
    random: fastrand::Rng,
}

impl NoisyLine {
    /// A line that takes this many frames each way and does no harm yet, and its two ends.
    pub fn new(delay: usize) -> (NoisyLine, [TcpStream; 2]) {
        let pair = || -> std::io::Result<_> {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
            let end = TcpStream::connect(listener.local_addr()?)?;
            let (own, _) = listener.accept()?;
            own.set_nonblocking(true).and(own.set_nodelay(true)).map(|()| (own, end))
        };
        let [first, second] = [pair(), pair()].map(|made| made.expect("loopback works"));
        let line = NoisyLine {
            loss: 0.0,
            corruption: 0.0,
            carried: 0,
            sockets: [first.0, second.0],
            in_flight: [(); 2].map(|()| vec![Vec::new(); delay].into()),
            random: fastrand::Rng::with_seed(1),
        };
        (line, [first.1, second.1])
    }

    /// Lets one video frame pass.
    pub fn advance(&mut self) {
        for from in 0..2 {
            let mut bytes = Vec::new();
            // It ends with `WouldBlock`, and keeps what it has read.
            _ = self.sockets[from].read_to_end(&mut bytes);
            self.carried += bytes.len();
            bytes.retain(|_| self.random.f64() >= self.loss);
            for byte in &mut bytes {
                if self.random.f64() < self.corruption {
                    *byte ^= 1 << self.random.u8(0..8);
                }
            }
            self.in_flight[from].push_back(bytes);
            let due = self.in_flight[from].pop_front().unwrap_or_default();
            // The other end may have gone.
            _ = self.sockets[1 - from].write_all(&due);
        }
    }
}
