// Guards against SSRF: a definition chooses the hosts that a node calls, and must not reach the node's network.
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect, isIP, type Socket } from "node:net";
import { QuorateError } from "@quorate/protocol";
import ipaddr from "ipaddr.js";

/** Gives a name's IP addresses. */
export type Resolve = (hostname: string) => Promise<string[]>;

export type Guard = {
  /** A host's addresses that may be called. It throws `forbidden` if it has only others. */
  addressesOf(hostname: string): Promise<string[]>;
  /** Connects to one of those very addresses, which prevents DNS rebinding. Abort destroys the socket. */
  connect(hostname: string, port: number, signal: AbortSignal): Promise<Socket>;
};

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** Whether an address is public, or is among the addresses and CIDR ranges in `allowed`. */
export function isAllowedAddress(address: string, allowed: readonly string[] = []): boolean {
  // The library reads the obsolete "::1.2.3.4" as "::ffff:1.2.3.4", and the system does not.
  if (!isIP(address) || !ipaddr.isValid(address) || /^::\d+\./.test(address)) return false;
  // An IPv4-mapped address is judged as itself. Tunnels and NAT64 have ranges that are not "unicast".
  const ip = ipaddr.process(address);
  if (ip.range() === "unicast" && (ip.kind() === "ipv4" || ip.match(GLOBAL_IPV6))) return true;
  return allowed.some((range) => {
    const [base, bits] = ipaddr.parseCIDR(
      range.includes("/") ? range : `${range}/${isIP(range) === 4 ? 32 : 128}`,
    );
    return base.kind() === ip.kind() && ip.match(base, bits);
  });
}

const askSystem: Resolve = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

export function createGuard(options: { allowed?: readonly string[]; resolve?: Resolve | undefined }): Guard {
  const { allowed, resolve = askSystem } = options;

  async function addressesOf(hostname: string): Promise<string[]> {
    const literal = hostname.replace(/^\[(.*)\]$/, "$1");
    const found = isIP(literal) ? [literal] : await resolve(hostname);
    const addresses = found.filter((address) => isAllowedAddress(address, allowed));
    if (addresses.length > 0) return addresses;
    throw new QuorateError(
      "forbidden",
      `${hostname} has no public address. The node's operator can list a private one in allowAddresses.`,
    );
  }

  return {
    addressesOf,
    async connect(hostname, port, signal) {
      const addresses = await unlessAborted(addressesOf(hostname), signal);
      const answers = addresses.map((address) => ({ address, family: isIP(address) }));
      const socket = connect({
        // Node would dial a literal without a look-up, so it is never given the real host.
        host: "guarded.invalid",
        lookup: (_name, _options, answer) => process.nextTick(answer, null, answers),
        autoSelectFamily: true,
        noDelay: true,
        port,
        signal,
      });
      // An abort after the caller has released the socket must not be an uncaught error.
      await once(
        socket.on("error", () => {}),
        "connect",
      );
      return socket;
    },
  };
}

/** A look-up cannot be cancelled, but need not be waited for. */
async function unlessAborted<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  const settled = new AbortController();
  const aborted = signal.aborted ? Promise.resolve() : once(signal, "abort", { signal: settled.signal });
  try {
    return await Promise.race([promise, aborted.then(() => Promise.reject(signal.reason))]);
  } finally {
    settled.abort();
  }
}
