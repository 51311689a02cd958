//! What a model's authors allow.

/// A model's licence, as VRM states it. Throng enforces none of it: that is for the host.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Licence {
    /// The model's name.
    pub name: String,
    /// Who made it.
    pub authors: Vec<String>,
    /// Where the licence's text is; empty if the file does not say.
    pub url: String,
    /// Anything more that the file says in words or links, such as its copyright or a named licence.
    pub notes: Vec<String>,
    /// What is allowed. All else is not.
    pub allowed: Vec<LicenceUse>,
}

macro_rules! uses {
    ($($name:ident $words:literal,)*) => {
        /// Something that a [`Licence`] may allow.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum LicenceUse {
            $(#[doc = concat!("Allows ", $words, ".")] $name,)*
        }

        const USES: &[(LicenceUse, &str)] = &[$((LicenceUse::$name, $words)),*];
    };
}

uses! {
    WearingByLicensees "wearing by people with a separate licence",
    WearingByAnyone "wearing by anyone",
    PersonalProfit "use for a person's profit",
    Corporate "use by companies",
    WithoutCredit "use without credit",
    Redistribution "redistribution",
    Modification "modification",
    RedistributionOfModified "redistribution of modified copies",
    Violent "very violent use",
    Sexual "very sexual use",
    PoliticalOrReligious "political or religious use",
    Hateful "antisocial or hateful use",
}

impl Licence {
    /// One that allows nothing but wearing by its authors, for no profit and with credit.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), authors: Vec::new(), url: String::new(), notes: Vec::new(), allowed: Vec::new() }
    }

    /// Whether it allows something.
    pub fn allows(&self, purpose: LicenceUse) -> bool {
        self.allowed.contains(&purpose)
    }

    /// Its permissions and notes in plain words, each as a heading and its text. Notes are the file's own text.
    pub fn terms(&self) -> Vec<(&'static str, String)> {
        let permissions = USES
            .iter()
            .map(|&(purpose, words)| (words, if self.allows(purpose) { "allowed" } else { "not allowed" }.into()));
        permissions.chain(self.notes.iter().map(|note| ("note", note.clone()))).collect()
    }
}
