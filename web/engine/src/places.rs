//! From bytes of UTF-8 to units of UTF-16, and back.

pub fn unit_at(source: &str, byte: usize) -> usize {
    source[..source.floor_char_boundary(byte)].encode_utf16().count()
}

pub fn byte_at(source: &str, unit: usize) -> usize {
    let mut units = 0;
    let mut characters = source.char_indices();
    let found = characters.find(|(_, character)| {
        units += character.len_utf16();
        units > unit
    });
    found.map_or(source.len(), |(byte, _)| byte)
}
