//! The two kinds of hash by which content servers name files.

use data_encoding::BASE32_NOPAD;
use prost::encoding::{bytes, uint64};
use sha2::{Digest, Sha256};

const CHUNK_BYTES: usize = 262_144;
const CHILDREN_PER_NODE: usize = 174;
const SHA256_PREFIX: [u8; 2] = [0x12, 0x20];
const RAW_CODEC: u8 = 0x55;
const NODE_CODEC: u8 = 0x70;

/// Text in the form of a content hash. It holds only letters and digits, so it is safe in a path or URL.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ContentHash(String);

impl ContentHash {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let has_form = matches!((text.len(), text.as_bytes()), (46, [b'Q', b'm', ..]) | (59, [b'b', b'a', b'f', ..]));
        (has_form && text.bytes().all(|byte| byte.is_ascii_alphanumeric())).then(|| Self(text.into()))
    }

    /// The file's hash of each kind.
    pub(super) fn both(file: &[u8]) -> [String; 2] {
        [old(file), current(file)]
    }

    pub(crate) fn matches(&self, file: &[u8]) -> bool {
        self.0 == if self.0.starts_with("Qm") { old(file) } else { current(file) }
    }

    #[cfg(feature = "server")]
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// `Qm…`. It looks like IPFS's version 0, but hashes the plain file.
fn old(file: &[u8]) -> String {
    bs58::encode([&SHA256_PREFIX[..], &Sha256::digest(file)].concat()).into_string()
}

/// `baf…`: IPFS's version 1, a balanced tree over raw chunks.
fn current(file: &[u8]) -> String {
    let mut level: Vec<Block> = file.chunks(CHUNK_BYTES).map(Block::leaf).collect();
    while level.len() > 1 {
        level = level.chunks(CHILDREN_PER_NODE).map(Block::parent).collect();
    }
    let root = level.pop().unwrap_or_else(|| Block::leaf(&[]));
    format!("b{}", BASE32_NOPAD.encode(&root.id).to_ascii_lowercase())
}

struct Block {
    id: Vec<u8>,
    file_bytes: u64,
    /// Of this block and all below it.
    stored_bytes: u64,
}

impl Block {
    fn leaf(chunk: &[u8]) -> Self {
        Self { id: block_id(RAW_CODEC, chunk), file_bytes: chunk.len() as u64, stored_bytes: chunk.len() as u64 }
    }

    /// Written field by field, because the format puts field 2 before field 1 and keeps empty names.
    fn parent(children: &[Self]) -> Self {
        const KIND_FILE: u64 = 2;
        let file_bytes = children.iter().map(|child| child.file_bytes).sum();
        let (mut node, mut data) = (Vec::new(), Vec::new());
        uint64::encode(1, &KIND_FILE, &mut data);
        uint64::encode(3, &file_bytes, &mut data);
        for child in children {
            let mut link = Vec::new();
            bytes::encode(1, &child.id, &mut link);
            bytes::encode(2, &Vec::new(), &mut link);
            uint64::encode(3, &child.stored_bytes, &mut link);
            bytes::encode(2, &link, &mut node);
            uint64::encode(4, &child.file_bytes, &mut data);
        }
        bytes::encode(1, &data, &mut node);
        let stored_bytes = node.len() as u64 + children.iter().map(|child| child.stored_bytes).sum::<u64>();
        Self { id: block_id(NODE_CODEC, &node), file_bytes, stored_bytes }
    }
}

fn block_id(codec: u8, block: &[u8]) -> Vec<u8> {
    [&[1, codec][..], &SHA256_PREFIX, &Sha256::digest(block)].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Length, old hash and current hash, from Decentraland's hashing library. Byte i of the file is i mod 251.
    const VECTORS: &str = "\
        0 QmdfTbBqBPQ7VNxZEYEj14VmRuZBkqFbiwReogJgS1zR1n bafkreihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku
        5 QmNvjgShoDRwACxTKU3m7bMajS1pGFPM3gJtakCwEFyMp8 bafkreiaixnpf23vkyecj5xqispjq5ubcwgsntnnurw2bjby7khe4wnjihu
        262144 QmRgPwRd8PpGwUY6g1yqHvqDMKeR3o5obr1fiNj5Nu3XNM bafkreibruh455iawsviqslif5c7uurdcfdemh22mtnytyzvnzn75kpejxy
        262145 QmVUgDpQtVyPdvzgVPV86s8ya9NCJkF54eYVkuzhZ487SZ bafybeiexg2oqkfnj56l7fcmawswqbijt5shq4b5rg6a546uwpkqqzwjioi
        600000 QmSaH6CewmjdYLgsHPG5K1wx5kY3X3tsEAMnLsELvxVWCX bafybeicp64het67shnhxiyl3sg5mylxqop6pnqsqpfecb6pmni2ghoxzom
        45875200 QmQat55jJJ1HoDphsEYHAb6Kq2V5W5sQgvsB9eLJiHJgyu bafybeie73j3heycdgkdsehpoe6cxh2y3iywtf6djpi3dzqrywevvjmazny";

    #[test]
    fn both_kinds_match_the_reference_vectors() {
        for line in VECTORS.lines() {
            let fields: Vec<_> = line.split_whitespace().collect();
            let file: Vec<u8> = (0..251).cycle().take(fields[0].parse().unwrap()).collect();
            assert_eq!(ContentHash::both(&file), fields[1..], "{} bytes", file.len());
            assert!(fields[1..].iter().all(|hash| ContentHash::parse(hash).is_some()));
        }
    }

    #[test]
    fn text_that_could_leave_a_folder_is_no_hash() {
        for text in [String::new(), "Qm".into(), format!("Qm/../{}", "a".repeat(40)), format!("baf?{}", "a".repeat(55))]
        {
            assert_eq!(ContentHash::parse(&text), None, "{text}");
        }
    }
}
