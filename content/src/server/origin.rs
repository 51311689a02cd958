//! The one server that requests may go to.

use std::fmt;

use throng_core::AssetError;
use url::Url;

/// A server's URL, up to where `/content` and `/lambdas` would follow.
pub(super) struct Origin(Url);

impl Origin {
    pub(super) fn parse(text: &str) -> Result<Self, AssetError> {
        let invalid = |cause: &dyn fmt::Display| {
            let cause = format!("not a server's URL, such as https://peer.example: {cause}");
            AssetError::invalid(format!("{text:?}"), cause)
        };
        let mut url = Url::parse(text).map_err(|error| invalid(&error))?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(invalid(&"it starts with neither http:// nor https://"));
        } else if has_user(&url) || url.query().is_some() {
            return Err(invalid(&"it has a user or a query"));
        }
        let path = url.path().trim_end_matches('/').to_owned();
        let prefix = ["/content/contents", "/content", "/lambdas"].iter().find_map(|end| path.strip_suffix(end));
        url.set_path(prefix.unwrap_or(&path));
        url.set_fragment(None);
        Ok(Self(url))
    }

    /// Each segment is escaped, so none can lead elsewhere.
    pub(super) fn join(&self, segments: impl IntoIterator<Item: AsRef<str>>) -> Url {
        let mut url = self.0.clone();
        url.path_segments_mut().expect("an HTTP URL has a path").pop_if_empty().extend(segments);
        url
    }
}

/// Part of the cache's keys, so it must not change.
impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

/// Where a redirect leads, if that is the same server or HTTPS on the same host.
pub(super) fn redirect(from: &Url, location: &str) -> Option<Url> {
    let to = from.join(location).ok()?;
    let is_upgrade = (from.scheme(), to.scheme()) == ("http", "https") && from.host() == to.host();
    ((is_upgrade || from.origin() == to.origin()) && !has_user(&to)).then_some(to)
}

fn has_user(url: &Url) -> bool {
    !url.username().is_empty() || url.password().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_has_one_spelling() {
        for url in ["https://peer.example", "HTTPS://Peer.example:443/", "https://peer.example/content/contents/"] {
            assert_eq!(Origin::parse(url).unwrap().to_string(), "https://peer.example");
        }
        let nested = Origin::parse("http://[::1]:81/a/content").unwrap();
        assert_eq!(nested.to_string(), "http://[::1]:81/a");
        assert_eq!(nested.join(["b", "c/../?d"]).as_str(), "http://[::1]:81/a/b/c%2F..%2F%3Fd");
        for url in
            ["", "peer.example", "ftp://a.example", "http://u:p@a.example", "http://a.example?b", "http://a:99999"]
        {
            assert!(Origin::parse(url).is_err(), "{url}");
        }
    }

    #[test]
    fn redirects_stay_on_the_server() {
        let [plain, secure] = ["http://peer.example/x", "https://peer.example/x"].map(|url| Url::parse(url).unwrap());
        for (from, location) in [(&secure, "/a?b"), (&secure, "a?b"), (&plain, "https://peer.example:443/a?b")] {
            assert_eq!(redirect(from, location).unwrap().as_str(), "https://peer.example/a?b");
        }
        for (from, location) in [
            (&secure, "//b.example/a"),
            (&secure, "http://peer.example/a"),
            (&secure, "https://peer.example:444/a"),
            (&plain, "http://peer.example:81/a"),
            (&plain, "https://peer.example.b.example/a"),
            (&plain, "https://peer.example@b.example/a"),
        ] {
            assert_eq!(redirect(from, location), None, "{location}");
        }
    }
}
