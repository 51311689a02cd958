//! The names of items.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

const BASE_AVATARS: &str = "urn:decentraland:off-chain:base-avatars:";
const BASE_EMOTES: &str = "urn:decentraland:off-chain:base-emotes:";
const SCENE_EMOTES: &str = "urn:decentraland:off-chain:base-scene-emotes:";
const MAX_BYTES: usize = 1024;

/// The name of a wearable, body or emote, in the one spelling that lookups use. Cheap to clone.
///
/// It is in lower case, legacy `dcl://` ids are mapped to URNs, and token ids are dropped. Any other text is a valid
/// name too, so hosts can use their own.
///
/// ```
/// use throng_core::Urn;
///
/// let legacy = Urn::new("dcl://base-avatars/BaseMale")?;
/// assert_eq!(legacy.as_str(), "urn:decentraland:off-chain:base-avatars:basemale");
/// # Ok::<(), throng_core::UrnError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "String", into = "String")
)]
pub struct Urn(Arc<Name>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    text: Box<str>,
    /// Dressing one avatar looks up dozens of long names. The hash is cryptographic, because strangers choose them.
    hash: u64,
}

/// Why some text cannot name an item.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UrnError {
    /// It is empty or all white space.
    #[error("an item's name cannot be empty")]
    Empty,
    /// It is longer than 1,024 bytes.
    #[error("an item's name cannot be longer than {MAX_BYTES} bytes")]
    TooLong,
    /// It holds a control character, which could act on a terminal that shows it.
    #[error("an item's name cannot contain control characters")]
    ControlCharacter,
}

impl Urn {
    /// Normalises a URN, a legacy id or a name of the host's own.
    pub fn new(text: &str) -> Result<Self, UrnError> {
        let lower = checked(text)?.to_lowercase();
        let full = from_legacy(&lower).unwrap_or(lower);
        checked(without_token_id(&full)).map(Self::of_normalised)
    }

    /// Like [`Urn::new`], but a bare name such as `wave` means the base emote of that name.
    pub fn emote(text: &str) -> Result<Self, UrnError> {
        Self::in_collection(BASE_EMOTES, text)
    }

    /// Like [`Urn::new`], but a bare name such as `green_hoodie` means the base wearable of that name.
    pub fn wearable(text: &str) -> Result<Self, UrnError> {
        Self::in_collection(BASE_AVATARS, text)
    }

    fn in_collection(prefix: &str, text: &str) -> Result<Self, UrnError> {
        let text = checked(text)?;
        if text.contains(':') { Self::new(text) } else { Self::new(&format!("{prefix}{text}")) }
    }

    /// A base wearable whose name is known to be valid and in lower case.
    pub(super) fn base_avatar(name: &str) -> Self {
        Self::of_normalised(&format!("{BASE_AVATARS}{name}"))
    }

    fn of_normalised(text: &str) -> Self {
        let words: [u64; 4] = bytemuck::cast(*blake3::hash(text.as_bytes()).as_bytes());
        Self(Arc::new(Name { text: text.into(), hash: words[0] }))
    }

    /// The base scene emote with the name of this base emote, or the reverse. Clients send the bare name for either
    /// kind, so sources look for both.
    pub fn other_base_emote(&self) -> Option<Self> {
        let moved = |from, to| Self::new(&format!("{to}{}", self.as_str().strip_prefix(from)?)).ok();
        moved(BASE_EMOTES, SCENE_EMOTES).or_else(|| moved(SCENE_EMOTES, BASE_EMOTES))
    }

    /// What a source that lacks this name looks for, in order, with the name itself first. A bare name also means the
    /// base wearable or the base emote of that name.
    pub fn meanings(&self) -> Vec<Self> {
        let [wearable, emote] = [Self::wearable, Self::emote].map(|expand| expand(self.as_str()).ok());
        let other_emote = emote.as_ref().and_then(Self::other_base_emote);
        [Some(self.clone()), wearable, emote, other_emote].into_iter().flatten().collect()
    }

    /// The normalised text.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// What follows the last colon, such as `green_hoodie`.
    pub fn name(&self) -> &str {
        self.as_str().rsplit_once(':').map_or(self.as_str(), |(_, name)| name)
    }
}

fn checked(text: &str) -> Result<&str, UrnError> {
    match text.trim() {
        "" => Err(UrnError::Empty),
        text if text.len() > MAX_BYTES => Err(UrnError::TooLong),
        text if text.chars().any(char::is_control) => Err(UrnError::ControlCharacter),
        text => Ok(text),
    }
}

fn from_legacy(id: &str) -> Option<String> {
    Some(match id.strip_prefix("dcl://")?.split_once('/')? {
        ("base-avatars", name) => format!("{BASE_AVATARS}{name}"),
        ("base-emotes", name) => format!("{BASE_EMOTES}{name}"),
        (collection, name) => format!("urn:decentraland:ethereum:collections-v1:{collection}:{name}"),
    })
}

fn without_token_id(urn: &str) -> &str {
    let Some(rest) = urn.strip_prefix("urn:decentraland:") else { return urn };
    let item_segments = match rest.split(':').nth(1) {
        Some("collections-v1" | "collections-v2") => 6,
        Some("collections-thirdparty") => 7,
        _ => return urn,
    };
    urn.match_indices(':').nth(item_segments - 1).map_or(urn, |(end, _)| &urn[..end])
}

impl Hash for Urn {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl FromStr for Urn {
    type Err = UrnError;

    fn from_str(text: &str) -> Result<Self, UrnError> {
        Self::new(text)
    }
}

impl TryFrom<String> for Urn {
    type Error = UrnError;

    fn try_from(text: String) -> Result<Self, UrnError> {
        Self::new(&text)
    }
}

impl From<Urn> for String {
    fn from(urn: Urn) -> Self {
        urn.as_str().into()
    }
}

impl AsRef<str> for Urn {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Urn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Urn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_normalised() {
        let token = "105312291668557186697918027683670432318895095400549111254310977536";
        let d = "urn:decentraland";
        for (given, expected) in [
            (format!(" {d}:off-chain:base-avatars:BaseMale\r\n"), "off-chain:base-avatars:basemale"),
            ("DCL://base-avatars/F_Jeans".into(), "off-chain:base-avatars:f_jeans"),
            ("dcl://base-emotes/raiseHand".into(), "off-chain:base-emotes:raisehand"),
            ("dcl://halloween_2019/bat_hat".into(), "ethereum:collections-v1:halloween_2019:bat_hat"),
            (format!("{d}:ethereum:collections-v1:xmas:hat:12"), "ethereum:collections-v1:xmas:hat"),
            (format!("{d}:matic:collections-v2:0xAB:3"), "matic:collections-v2:0xab:3"),
            (format!("URN:Decentraland:amoy:Collections-V2:0xAB:3:{token}"), "amoy:collections-v2:0xab:3"),
            (format!("{d}:matic:collections-thirdparty:p:c:7"), "matic:collections-thirdparty:p:c:7"),
            (format!("{d}:matic:collections-thirdparty:p:c:7:mainnet:0x1:9"), "matic:collections-thirdparty:p:c:7"),
        ] {
            assert_eq!(Urn::new(&given).unwrap().as_str(), format!("{d}:{expected}"));
        }
    }

    #[test]
    fn a_hosts_own_names_keep_all_their_segments() {
        assert_eq!(Urn::new("Game:a:b:collections-v2:c:d:e").unwrap().as_str(), "game:a:b:collections-v2:c:d:e");
    }

    #[test]
    fn bare_names_belong_to_the_base_collections() {
        assert_eq!(Urn::emote("Wave"), Urn::new("dcl://base-emotes/wave"));
        assert_eq!(Urn::wearable("Beard"), Urn::new("dcl://base-avatars/beard"));
        assert_eq!(Urn::emote("urn:throng:clip:idle").unwrap().as_str(), "urn:throng:clip:idle");
        assert_eq!(Urn::emote("Wave").unwrap().name(), "wave");
    }

    #[test]
    fn unusable_text_is_refused() {
        assert_eq!(Urn::emote(" "), Err(UrnError::Empty));
        assert_eq!(Urn::new("a\u{1b}[2Jb"), Err(UrnError::ControlCharacter));
        assert_eq!(Urn::new(&"a".repeat(MAX_BYTES + 1)), Err(UrnError::TooLong));
    }
}
