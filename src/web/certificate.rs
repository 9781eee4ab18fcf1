//! The self-signed certificate. It is kept, because a new one makes every phone warn again.

use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair};
use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde::{Deserialize, Serialize};

use crate::files;

const DAY: Duration = Duration::from_secs(24 * 3600);
/// Apple refuses a certificate that is valid for more than 825 days.
const VALID_DAYS: u32 = 800;
/// A laptop that goes between home and the club keeps one certificate for both.
const MOST_ADDRESSES: usize = 8;
const MAX_FILE_BYTES: u64 = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Kept {
    addresses: Vec<IpAddr>,
    expires: SystemTime,
    certificate_pem: String,
    key_pem: String,
}

/// Uses the certificate at `path`, or replaces it if it is damaged, about to expire or not for `address`.
pub(super) fn tls_for(address: IpAddr, path: &Path) -> Result<Arc<ServerConfig>> {
    let kept = files::read(path, MAX_FILE_BYTES).ok().and_then(|bytes| serde_json::from_slice::<Kept>(&bytes).ok());
    let suits = |kept: &&Kept| kept.addresses.contains(&address) && kept.expires > SystemTime::now() + 2 * DAY;
    if let Some(tls) = kept.as_ref().filter(suits).and_then(|kept| kept.tls().ok()) {
        return Ok(tls);
    }
    let earlier = kept.into_iter().flat_map(|kept| kept.addresses).filter(|earlier| *earlier != address);
    let new = Kept::new([address].into_iter().chain(earlier).take(MOST_ADDRESSES).collect())?;
    files::write_private(path, &serde_json::to_vec_pretty(&new)?)?;
    new.tls()
}

impl Kept {
    fn new(addresses: Vec<IpAddr>) -> Result<Self> {
        let mut params = CertificateParams::new(addresses.iter().map(IpAddr::to_string).collect::<Vec<_>>())?;
        // A phone's clock may be behind the computer's.
        let begins = SystemTime::now() - DAY;
        let expires = begins + VALID_DAYS * DAY;
        (params.not_before, params.not_after) = (begins.into(), expires.into());
        params.distinguished_name.push(DnType::CommonName, "Driftwink");
        params.extended_key_usages.push(ExtendedKeyUsagePurpose::ServerAuth);
        let key = KeyPair::generate()?;
        Ok(Self { addresses, expires, certificate_pem: params.self_signed(&key)?.pem(), key_pem: key.serialize_pem() })
    }

    fn tls(&self) -> Result<Arc<ServerConfig>> {
        let certificate = CertificateDer::from_pem_slice(self.certificate_pem.as_bytes())?;
        let key = PrivateKeyDer::from_pem_slice(self.key_pem.as_bytes())?;
        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange, which a game does not need; it builds easily"
        )]
        let builder = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        Ok(Arc::new(
            builder
                .with_safe_default_protocol_versions()?
                .with_no_client_auth()
                .with_single_cert(vec![certificate], key)?,
        ))
    }
}
