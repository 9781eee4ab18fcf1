//! Where to listen, and which of this computer's addresses a phone is likeliest to reach.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::str::FromStr;

/// A browser remembers its leave to visit, and the chosen side, for each port, so it pays to keep to one.
const USUAL_PORT: u16 = 8743;

/// How the names of interfaces begin that lead to containers, virtual machines and tunnels.
const VIRTUAL_INTERFACES: [&str; 11] =
    ["docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale", "zt"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listen {
    /// On the first of [`network_addresses`].
    Network,
    /// On the usual port, or a free one if that is taken.
    Address(IpAddr),
    Socket(SocketAddr),
}

impl Listen {
    pub const THIS_COMPUTER: Self = Self::Socket(SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0));

    /// What `DRIFTWINK_LISTEN` says, or else the network.
    pub fn from_environment() -> Result<Self, &'static str> {
        std::env::var("DRIFTWINK_LISTEN")
            .ok()
            .filter(|text| !text.is_empty())
            .map_or(Ok(Self::Network), |text| text.parse())
    }

    /// The listener, and the address to give to phones.
    pub(super) fn bind(self) -> io::Result<(TcpListener, SocketAddr)> {
        let likeliest = || network_addresses().first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into());
        let listener = match self {
            Self::Network => return Self::Address(likeliest()).bind(),
            Self::Address(address) => match TcpListener::bind((address, USUAL_PORT)) {
                Err(error) if error.kind() == ErrorKind::AddrInUse => TcpListener::bind((address, 0)),
                bound => bound,
            },
            Self::Socket(socket) => TcpListener::bind(socket),
        }?;
        let mut socket = listener.local_addr()?;
        if socket.ip().is_unspecified() {
            socket.set_ip(likeliest());
        }
        Ok((listener, socket))
    }
}

impl FromStr for Listen {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().replace("localhost", "127.0.0.1");
        let parsed = text.parse().map(Self::Socket).or_else(|_| text.parse().map(Self::Address));
        parsed.map_err(|_| "give one of this computer's addresses, such as 192.168.1.20, or 192.168.1.20:8743")
    }
}

/// This computer's IPv4 addresses on networks, with those of a home or a club first.
pub fn network_addresses() -> Vec<IpAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|interface| interface.ip().is_ipv4() && !interface.is_loopback());
    interfaces.sort_by_key(|interface| unlikeliness(&interface.name, interface.ip()));
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}

fn unlikeliness(interface: &str, address: IpAddr) -> impl Ord + use<> {
    let is_virtual = VIRTUAL_INTERFACES.iter().any(|start| interface.to_lowercase().starts_with(start));
    let range = match address {
        IpAddr::V4(address) if address.octets().starts_with(&[192, 168]) => 0,
        IpAddr::V4(address) if address.is_private() => 1,
        _ => 2,
    };
    (is_virtual, range)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wifi_comes_before_tunnels_and_containers() {
        let mut interfaces = [
            ("docker0", "172.17.0.1"),
            ("vEthernet (WSL)", "192.168.80.1"),
            ("eth0", "10.0.0.7"),
            ("wlan0", "192.168.1.20"),
        ];
        interfaces.sort_by_key(|(name, address)| unlikeliness(name, address.parse().unwrap()));
        assert_eq!(interfaces.map(|(name, _)| name), ["wlan0", "eth0", "vEthernet (WSL)", "docker0"]);
    }
}
