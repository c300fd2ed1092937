//! The link cable's bytes, over TCP.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

/// One end of a cable to another console. Like a real one, it loses what it cannot carry, and when
/// the other end goes it only falls silent.
pub struct Cable(Option<TcpStream>);

impl Cable {
    /// Sends the console's bytes through this stream as they are, with nothing added.
    pub fn new(stream: TcpStream) -> io::Result<Cable> {
        stream.set_nodelay(true)?;
        Ok(Cable(Some(stream)))
    }

    pub(super) fn is_connected(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn disconnect(&mut self) {
        self.0 = None;
    }

    /// A failure is left for `receive` to find, after the bytes that came before it.
    pub(super) fn send(&mut self, bytes: &[u8]) {
        if let Some(stream) = &mut self.0 {
            _ = stream.set_nonblocking(true).and_then(|()| stream.write(bytes));
        }
    }

    /// Up to `room` bytes. It waits for the first for no longer than `patience`.
    pub(super) fn receive(&mut self, room: usize, patience: Duration) -> Vec<u8> {
        let Some(stream) = self.0.as_mut().filter(|_| room > 0) else { return Vec::new() };
        let mut bytes = vec![0; room];
        let mut read = || {
            stream.set_nonblocking(patience.is_zero())?;
            stream.set_read_timeout(Some(patience).filter(|time| !time.is_zero()))?;
            stream.read(&mut bytes)
        };
        match read().map_err(|error: io::Error| error.kind()) {
            Ok(count @ 1..) => bytes.truncate(count),
            Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {
                bytes.clear();
            }
            Ok(0) | Err(_) => (self.0, bytes) = (None, Vec::new()),
        }
        bytes
    }
}
