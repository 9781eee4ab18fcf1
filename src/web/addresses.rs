//! Where to listen, and which of this computer's addresses a phone is likeliest to reach.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, UdpSocket};
use std::str::FromStr;

/// A browser remembers its leave to visit, and the chosen side, for each port, so it pays to keep to one.
const USUAL_PORT: u16 = 8743;

/// How the names of interfaces begin that lead to containers, virtual machines and tunnels.
const VIRTUAL_INTERFACES: [&str; 14] = [
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vbox",
    "virtualbox",
    "vmnet",
    "vmware",
    "tun",
    "utun",
    "wg",
    "tailscale",
    "zt",
];

/// One of this computer's addresses on a network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkAddress {
    pub address: IpAddr,
    /// The system's name for its interface, such as "Wi-Fi" or "wlan0".
    pub interface: String,
    is_tunnel: bool,
}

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
        let likeliest = || network_addresses().first().map_or(Ipv4Addr::LOCALHOST.into(), |first| first.address);
        let listener = match self {
            Self::Network => return Self::Address(likeliest()).bind(),
            Self::Address(address) => match TcpListener::bind((address, USUAL_PORT)) {
                // Windows denies a port that Hyper-V has reserved.
                Err(error) if matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied) => {
                    TcpListener::bind((address, 0))
                }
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

/// This computer's IPv4 addresses on networks, with the one that a phone is likeliest to reach first.
pub fn network_addresses() -> Vec<NetworkAddress> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    // Some systems do not say whether a working interface is up, so being down only puts one last.
    let (up, down): (Vec<_>, Vec<_>) = interfaces.partition(if_addrs::Interface::is_oper_up);
    let route = default_route();
    let named =
        |group: &[if_addrs::Interface]| group.iter().map(|each| (each.name.clone(), each.ip())).collect::<Vec<_>>();
    log::info!(
        "addresses that are up: {:?}, down: {:?}, with the default route from {route:?}",
        named(&up),
        named(&down)
    );
    let describe = |each: if_addrs::Interface| NetworkAddress {
        address: each.ip(),
        is_tunnel: each.is_p2p(),
        interface: each.name,
    };
    [up, down].into_iter().flat_map(|group| likeliest_first(group.into_iter().map(describe).collect(), route)).collect()
}

/// The address that this computer would reach the internet from. Connecting a UDP socket sends nothing.
fn default_route() -> Option<IpAddr> {
    const RESERVED_FOR_DOCUMENTATION: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 1);
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((RESERVED_FOR_DOCUMENTATION, 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

fn likeliest_first(mut addresses: Vec<NetworkAddress>, default_route: Option<IpAddr>) -> Vec<NetworkAddress> {
    // On a network with only IPv6 a computer gives itself one of 192.0.0.0/29, which no other device can reach.
    addresses.retain(|each| {
        matches!(each.address, IpAddr::V4(address) if !address.is_loopback() && !matches!(address.octets(), [192, 0, 0, 0..8]))
    });
    addresses.sort_by_key(|each| {
        let is_virtual = VIRTUAL_INTERFACES.iter().any(|start| each.interface.to_lowercase().starts_with(start));
        let range = match each.address {
            IpAddr::V4(address) if address.octets().starts_with(&[192, 168]) => 0,
            IpAddr::V4(address) if address.is_private() => 1,
            _ => 2,
        };
        (is_virtual || each.is_tunnel, Some(each.address) != default_route, range)
    });
    addresses
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(interfaces: &[(&str, &str)], default_route: &str) -> Vec<String> {
        let describe = |(name, address): &(&str, &str)| NetworkAddress {
            address: address.parse().unwrap(),
            interface: (*name).to_owned(),
            is_tunnel: name.contains("VPN"),
        };
        let addresses = likeliest_first(interfaces.iter().map(describe).collect(), default_route.parse().ok());
        addresses.into_iter().map(|each| each.interface).collect()
    }

    #[test]
    fn the_wifi_comes_before_tunnels_and_containers() {
        let interfaces = [
            ("docker0", "172.17.0.1"),
            ("vEthernet (WSL)", "192.168.80.1"),
            ("eth0", "10.0.0.7"),
            ("wlan0", "192.168.1.20"),
        ];
        assert_eq!(ranked(&interfaces, ""), ["wlan0", "eth0", "vEthernet (WSL)", "docker0"]);
    }

    #[test]
    fn the_default_route_comes_first_unless_it_is_a_tunnel() {
        let interfaces = [("Ethernet 3", "192.168.56.1"), ("Work VPN", "10.8.0.2"), ("Wi-Fi", "172.20.10.2")];
        assert_eq!(ranked(&interfaces, "172.20.10.2"), ["Wi-Fi", "Ethernet 3", "Work VPN"]);
        assert_eq!(ranked(&interfaces[1..], "10.8.0.2"), ["Wi-Fi", "Work VPN"]);
    }

    #[test]
    fn virtual_machines_come_last_by_their_names_on_windows_and_macs() {
        for name in ["VirtualBox Host-Only Network", "VMware Network Adapter VMnet8", "bridge100"] {
            assert_eq!(ranked(&[(name, "192.168.56.1"), ("Wi-Fi", "10.0.0.7")], ""), ["Wi-Fi", name]);
        }
    }

    #[test]
    fn addresses_that_no_phone_can_reach_are_left_out() {
        assert_eq!(ranked(&[("en0", "192.0.0.2"), ("lo", "127.0.0.1"), ("en1", "10.0.0.7")], "192.0.0.2"), ["en1"]);
    }
}
