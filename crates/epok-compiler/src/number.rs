//! Numeric literals, read exactly: a float in between would round some ties the wrong way.

/// One more fractional bit than Fixed has, which decides the rounding.
const FRACTION_BITS: u32 = 13;
/// Stands for every magnitude that no type can hold.
const HUGE: i64 = 1 << 56;

/// A literal before it has a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    /// The magnitude in 8192ths, rounded down.
    scaled: i64,
    negative: bool,
    /// Written with no point and no exponent.
    pub is_integer: bool,
}

impl Number {
    /// Reads one of Lua's numerals.
    pub fn parse(text: &str) -> Option<Self> {
        let (text, radix, marker) = match text.as_bytes() {
            [b'0', b'x' | b'X', rest @ ..] => (rest, 16, b'p'),
            text => (text, 10, b'e'),
        };
        let (mut digits, mut point, mut exponent) = (Vec::new(), None, None);
        for (at, &byte) in text.iter().enumerate() {
            if byte == b'.' && point.is_none() {
                point = Some(digits.len());
            } else if byte | 0x20 == marker {
                exponent = Some(parse_exponent(&text[at + 1..])?);
                break;
            } else {
                digits.push(char::from(byte).to_digit(radix)? as u8);
            }
        }
        if digits.is_empty() {
            return None;
        }
        let whole_digits = point.unwrap_or(digits.len()) as i64;
        let scaled = if radix == 10 {
            scale(&digits, 10, whole_digits + exponent.unwrap_or(0))
        } else {
            let bits: Vec<u8> =
                digits.iter().flat_map(|d| [3, 2, 1, 0].map(|n| d >> n & 1)).collect();
            scale(&bits, 2, whole_digits * 4 + exponent.unwrap_or(0))
        };
        Some(Self { scaled, negative: false, is_integer: point.is_none() && exponent.is_none() })
    }

    pub fn negated(self) -> Self {
        Self { negative: !self.negative, ..self }
    }

    /// The whole units.
    pub fn units(self) -> i64 {
        self.signed(self.scaled >> FRACTION_BITS)
    }

    /// The nearest number of 4096ths, with ties away from zero.
    pub fn raw(self) -> i64 {
        self.signed((self.scaled + 1) / 2)
    }

    fn signed(self, magnitude: i64) -> i64 {
        if self.negative { -magnitude } else { magnitude }
    }
}

fn parse_exponent(text: &[u8]) -> Option<i64> {
    let (sign, digits) = match text {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let valid = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    let push = |value: i64, digit: &u8| (value * 10 + i64::from(digit - b'0')).min(HUGE);
    valid.then(|| sign * digits.iter().fold(0, push))
}

/// The number whose point stands after `point` of its `digits`, in 8192ths.
fn scale(digits: &[u8], radix: i64, point: i64) -> i64 {
    // Sixty-four zeros on either side already take any digit out of range, or to nothing.
    let length = digits.len() as i64;
    let point = point.clamp(-64, length + 64);
    let digit =
        |at: i64| if (0..length).contains(&at) { i64::from(digits[at as usize]) } else { 0 };
    let whole = (0..point).fold(0, |sum, at| (sum * radix + digit(at)).min(HUGE >> FRACTION_BITS));
    let fraction =
        (point..length).rev().fold(0, |carry, at| ((digit(at) << FRACTION_BITS) + carry) / radix);
    (whole << FRACTION_BITS) + fraction
}

#[cfg(test)]
mod tests {
    use super::Number;

    fn raw(text: &str) -> i64 {
        Number::parse(text).unwrap().raw()
    }

    #[test]
    fn every_form_of_numeral_is_read() {
        for text in ["1.5", "15e-1", ".15E+1", "0x1.8", "0X3p-1", "0x.cP1", "001.500"] {
            assert_eq!(raw(text), 6144, "{text}");
        }
        assert_eq!(raw("5."), 5 * 4096);
        assert_eq!(raw("0xe"), 14 * 4096);
    }

    #[test]
    fn a_tie_rounds_away_from_zero_and_a_hair_less_does_not() {
        let tie = "0.0001220703125";
        assert_eq!(raw(tie), 1);
        assert_eq!(Number::parse(tie).unwrap().negated().raw(), -1);
        assert_eq!(raw("0.00012207031249999999999999999999999"), 0);
    }

    #[test]
    fn absurd_exponents_are_huge_or_zero() {
        assert!(raw("1e99999999999999999999999") > i64::from(u32::MAX));
        assert_eq!(raw("1e-99999999999999999999999"), 0);
        assert_eq!(raw("0e99999999999999999999999"), 0);
    }

    #[test]
    fn malformed_numerals_are_refused() {
        for text in ["1..2", "1e", "1e+", "0x", "0xp1", "1f", "1.0f", "1_000", "1e1.5"] {
            assert_eq!(Number::parse(text), None, "{text}");
        }
    }
}
