//! The one server that requests may go to.

use std::fmt;
use std::net::IpAddr;

use throng_core::AssetError;
use ureq::http::Uri;

pub(super) struct Origin {
    /// Scheme, host and port, with no slash after them.
    site: String,
    /// What comes between the site and `/content`.
    prefix: String,
    pub(super) is_loopback: bool,
}

impl Origin {
    pub(super) fn parse(url: &str) -> Result<Self, AssetError> {
        let invalid = || AssetError::invalid(format!("{url:?}"), "not a server's URL, such as https://peer.example");
        let uri: Uri = url.trim().parse().map_err(|_| invalid())?;
        let site = site(&uri).filter(|_| uri.query().is_none()).ok_or_else(invalid)?;
        let path = uri.path().trim_end_matches('/');
        let prefix = ["/content/contents", "/content", "/lambdas"].iter().find_map(|end| path.strip_suffix(end));
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let is_loopback =
            host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        Ok(Self { site, prefix: prefix.unwrap_or(path).into(), is_loopback })
    }

    /// Where a redirect leads, if that is on this server.
    pub(super) fn redirect(&self, location: &str) -> Option<String> {
        let uri: Uri = location.parse().ok()?;
        let is_here = if location.starts_with('/') { !location.starts_with("//") } else { site(&uri)? == self.site };
        Some(format!("{}{}", self.site, uri.path_and_query().filter(|_| is_here)?))
    }
}

fn site(uri: &Uri) -> Option<String> {
    let (scheme, default_port) = match uri.scheme_str()?.to_ascii_lowercase().as_str() {
        "http" => ("http", ":80"),
        "https" => ("https", ":443"),
        _ => return None,
    };
    let authority = uri.authority()?.as_str().to_ascii_lowercase();
    let has_bad_port = uri.port_u16().is_none() && authority.len() != uri.host()?.len();
    let is_plain = !authority.contains('@') && !has_bad_port && !uri.host()?.is_empty();
    is_plain.then(|| format!("{scheme}://{}", authority.strip_suffix(default_port).unwrap_or(&authority)))
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.site, self.prefix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_has_one_spelling() {
        for url in ["https://peer.example", "HTTPS://Peer.example:443/", "https://peer.example/content/contents/"] {
            assert_eq!(Origin::parse(url).unwrap().to_string(), "https://peer.example");
        }
        assert_eq!(Origin::parse("http://[::1]:81/a/content").unwrap().to_string(), "http://[::1]:81/a");
        for url in
            ["", "peer.example", "ftp://a.example", "http://u:p@a.example", "http://a.example?b", "http://a:99999"]
        {
            assert!(Origin::parse(url).is_err(), "{url}");
        }
    }

    #[test]
    fn redirects_stay_on_the_server() {
        let origin = Origin::parse("https://peer.example").unwrap();
        for location in ["/a?b", "https://peer.example:443/a?b"] {
            assert_eq!(origin.redirect(location).unwrap(), "https://peer.example/a?b");
        }
        for location in [
            "//b.example/a",
            "http://peer.example/a",
            "https://peer.example:444/a",
            "https://peer.example.b.example/a",
            "https://peer.example@b.example/a",
        ] {
            assert_eq!(origin.redirect(location), None, "{location}");
        }
    }
}
