import type { Resolve } from "../guard.ts";

/** A credential, and the one place where it may be sent. */
export type Secret = {
  host: string;
  header: string;
  /** What goes before the value in the header, such as "Bearer ". */
  prefix: string;
  value: string;
};

/** What a node's operator decides about the web. No definition can change any of it. */
export type WebSettings = {
  /** By the names that definitions give them. Only executors need any. */
  secrets?: Readonly<Record<string, Secret>> | undefined;
  /** Private addresses and CIDR ranges that may be called. */
  allowAddresses?: readonly string[] | undefined;
  /** PEM certificates to trust beside Node's own. A proof cannot use them: its roots are compiled in. */
  certificateAuthorities?: readonly string[] | undefined;
  /** How long a plain fetch may take, with its redirects. It is 15 if left out. */
  fetchSeconds?: number | undefined;
  /** How long a TLSNotary session may take. It is 120 if left out. */
  sessionSeconds?: number | undefined;
  /** How many sessions a notary witnesses at once. It is 2 if left out. */
  maxSessions?: number | undefined;
  /** In place of the system's DNS. */
  resolve?: Resolve | undefined;
  /** The path of another build of TLSNotary's WebAssembly, with other roots. Only code can set it. */
  tlsnBuild?: string | undefined;
};
