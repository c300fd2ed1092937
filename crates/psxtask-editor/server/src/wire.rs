//! What the xtask and a server say to each other, over the server's stdin and stdout.
//! Both compile this file.

use std::io::{self, Read, Write};

/// The number that stands for every client, or for the server itself.
pub const EVERYONE: u32 = 0;

/// Enough for the largest file that a client imports, in Base64.
pub const MAX_MESSAGE: usize = 192 << 20;

/// One message to or from a client.
pub struct Packet {
    pub client: u32,
    pub kind: Kind,
    pub data: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The first each way: the server's settings, and then the address that it listens on.
    Ready,
    Opened,
    Closed,
    Text,
    /// The length of some JSON, that JSON, and then bytes.
    Binary,
}

const KINDS: [Kind; 5] = [Kind::Ready, Kind::Opened, Kind::Closed, Kind::Text, Kind::Binary];

impl Packet {
    pub fn of_parts(client: u32, json: Vec<u8>, bytes: &[u8]) -> Packet {
        if bytes.is_empty() {
            return Packet { client, kind: Kind::Text, data: json };
        }
        let data = [&(json.len() as u32).to_le_bytes(), &json[..], bytes].concat();
        Packet { client, kind: Kind::Binary, data }
    }

    /// Its JSON and its bytes.
    pub fn parts(&self) -> Option<(&[u8], &[u8])> {
        if self.kind != Kind::Binary {
            return Some((&self.data, &[]));
        }
        let (length, rest) = self.data.split_first_chunk()?;
        rest.split_at_checked(u32::from_le_bytes(*length) as usize)
    }

    pub fn write(&self, pipe: &mut impl Write) -> io::Result<()> {
        let length = u32::try_from(self.data.len()).map_err(io::Error::other)?;
        pipe.write_all(
            [self.client, self.kind as u32, length].map(u32::to_le_bytes).as_flattened(),
        )?;
        pipe.write_all(&self.data)?;
        pipe.flush()
    }

    pub fn read(pipe: &mut impl Read) -> io::Result<Packet> {
        let mut header = [[0; 4]; 3];
        pipe.read_exact(header.as_flattened_mut())?;
        let [client, kind, length] = header.map(u32::from_le_bytes);
        let kind = *KINDS.get(kind as usize).ok_or(io::ErrorKind::InvalidData)?;
        let mut data = vec![0; length as usize];
        pipe.read_exact(&mut data)?;
        Ok(Packet { client, kind, data })
    }
}
