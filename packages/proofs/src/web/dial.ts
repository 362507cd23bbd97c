import { once } from "node:events";
import { isIP, type Socket } from "node:net";
import {
  type ConnectionOptions,
  connect,
  createSecureContext,
  getCACertificates,
  type TLSSocket,
} from "node:tls";
import { isQuorateError } from "@quorate/protocol";
import { createGuard } from "../guard.ts";
import { ReadError } from "./failures.ts";
import type { WebSettings } from "./settings.ts";

/** Every connection that a node makes to a listed host. Abort destroys the socket. Both throw {@link ReadError}. */
export type Dialer = {
  tcp(host: string, signal: AbortSignal): Promise<Socket>;
  tls(host: string, signal: AbortSignal, options?: ConnectionOptions): Promise<TLSSocket>;
};

export function hostnameOf(host: string): string {
  return host.replace(/:\d+$/, "");
}

export function createDialer({
  allowAddresses = [],
  certificateAuthorities = [],
  resolve,
}: WebSettings): Dialer {
  const guard = createGuard({ allowed: allowAddresses, resolve });
  const ca =
    certificateAuthorities.length > 0 ? [...getCACertificates(), ...certificateAuthorities] : undefined;

  function tcp(host: string, signal: AbortSignal): Promise<Socket> {
    const port = Number(host.split(":")[1] ?? 443);
    return guard.connect(hostnameOf(host), port, signal).catch((cause) => {
      if (signal.aborted) throw new ReadError("timeout");
      throw new ReadError(isQuorateError(cause, "forbidden") ? "address_refused" : "unreachable", { cause });
    });
  }

  return {
    tcp,
    async tls(host, signal, options) {
      const hostname = hostnameOf(host);
      const socket = connect({
        secureContext: createSecureContext({ ca, ...options }),
        socket: await tcp(host, signal),
        host: hostname,
        servername: isIP(hostname) ? undefined : hostname,
        // Said outright, so that no environment variable turns it off.
        rejectUnauthorized: true,
      }).on("error", () => {});
      try {
        await once(socket, "secureConnect", { signal });
        return socket;
      } catch (cause) {
        socket.destroy();
        if (signal.aborted) throw new ReadError("timeout");
        if (socket.authorizationError) throw new ReadError("bad_certificate", { cause });
        const isTls = /^ERR_SSL_/.test(Object(cause).code);
        throw new ReadError(isTls ? "unsupported_tls" : "unreachable", { cause });
      }
    },
  };
}
