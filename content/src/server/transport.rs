//! The HTTP library, set up with the system's certificates and proxies.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use reqwest::blocking::Client;
use reqwest::{NoProxy, Proxy, redirect};
use rustls::ClientConfig;
use rustls_platform_verifier::Verifier;

/// `timeout` is the longest silence, in a request that sets no limit of its own.
pub(super) fn http_client(connections: usize, timeout: Duration) -> Result<Client, Box<dyn Error>> {
    let builder = Client::builder()
        .tls_backend_preconfigured(tls()?)
        .user_agent(concat!("throng/", env!("CARGO_PKG_VERSION")))
        // The library would turn a POST into a GET.
        .redirect(redirect::Policy::none())
        .pool_max_idle_per_host(connections)
        .timeout(timeout)
        // Shorter, so that a server that cannot be reached is told from a slow reply.
        .connect_timeout(timeout.mul_f32(0.9))
        .no_proxy();
    Ok(proxies()?.into_iter().fold(builder, |builder, proxy| builder.proxy(proxy)).build()?)
}

fn tls() -> Result<ClientConfig, rustls::Error> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds far faster than the default")]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    // Small containers have no certificates of their own.
    let public_roots = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().cloned();
    let verifier = Arc::new(Verifier::new_with_extra_roots(public_roots, ring.clone())?);
    let builder = ClientConfig::builder_with_provider(ring).with_safe_default_protocol_versions()?;
    Ok(builder.dangerous().with_custom_certificate_verifier(verifier).with_no_client_auth())
}

/// The variables are named in curl's order. Left to itself, the library prefers upper case and reads `HTTP_PROXY`.
fn proxies() -> Result<Vec<Proxy>, String> {
    let first_set = |names: &[&'static str]| {
        names.iter().find_map(|&name| Some((name, std::env::var(name).ok().filter(|value| !value.is_empty())?)))
    };
    let exceptions = first_set(&["no_proxy", "NO_PROXY"]).and_then(|(_, list)| NoProxy::from_string(&list));
    let proxies = [
        first_set(&["http_proxy"]).map(|(name, url)| (name, Proxy::http(url))),
        first_set(&["https_proxy", "HTTPS_PROXY"]).map(|(name, url)| (name, Proxy::https(url))),
        first_set(&["all_proxy", "ALL_PROXY"]).map(|(name, url)| (name, Proxy::all(url))),
    ];
    // The value may hold a password, so the message leaves it out.
    let checked = |(name, proxy): (_, reqwest::Result<Proxy>)| {
        proxy.map(|proxy| proxy.no_proxy(exceptions.clone())).map_err(|_| format!("{name} is not a proxy's URL"))
    };
    proxies.into_iter().flatten().map(checked).collect()
}
