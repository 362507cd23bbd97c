// A certificate authority and an HTTPS server on loopback, for tests and benchmarks.
import { KeyObject } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { createServer, type ServerOptions } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import * as x509 from "@peculiar/x509";

export type Authority = {
  /** Its own certificate, in PEM. */
  certificate: string;
  issue(hostname: string): Promise<{ cert: string; key: string }>;
  /** Writes a copy of TLSNotary into a folder, with this authority in the place of one root. Gives its path. */
  writeTlsnBuild(folder: string): string;
};

const REPLACED_ROOT = "ISRG Root X2";
/** The same length as that root's name, when encoded. */
const NAME = `C=US, O=${"Quorate tests".padEnd(32, "-")}, CN=Test Root 01`;
const DAY_MS = 86_400_000;

const generate = (namedCurve: string): Promise<CryptoKeyPair> =>
  crypto.subtle.generateKey({ name: "ECDSA", namedCurve }, true, ["sign", "verify"]);

/** A short DER sequence without its tag and length, as a compiled-in root holds it. */
const contentOf = (der: ArrayBuffer): Buffer => Buffer.from(der).subarray(2);

export async function createAuthority(): Promise<Authority> {
  const keys = await generate("P-384");
  const terms = {
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + DAY_MS),
    signingAlgorithm: { name: "ECDSA", hash: "SHA-384" },
  };
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    ...terms,
    name: NAME,
    keys,
    extensions: [new x509.BasicConstraintsExtension(true, undefined, true)],
  });

  return {
    certificate: root.toString(),
    async issue(hostname) {
      const { publicKey, privateKey } = await generate("P-256");
      const leaf = await x509.X509CertificateGenerator.create({
        ...terms,
        subject: `CN=${hostname}`,
        issuer: root.subjectName,
        publicKey,
        signingKey: keys.privateKey,
        extensions: [new x509.SubjectAlternativeNameExtension([{ type: "dns", value: hostname }])],
      });
      const key = KeyObject.from(privateKey).export({ type: "pkcs8", format: "pem" });
      return { cert: leaf.toString(), key: String(key) };
    },
    writeTlsnBuild(folder) {
      const build = readFileSync(new URL(import.meta.resolve("tlsn-wasm/tlsn_wasm_bg.wasm")));
      const subject = contentOf(root.subjectName.toArrayBuffer());
      const found = build.indexOf(REPLACED_ROOT);
      if (found === -1)
        throw new Error(`This build of TLSNotary has no ${REPLACED_ROOT}. Replace another root.`);
      // The root's key comes straight after its name.
      const anchor = Buffer.concat([subject, contentOf(root.publicKey.rawData)]);
      anchor.copy(build, found + REPLACED_ROOT.length - subject.length);
      const path = join(folder, "tlsn.wasm");
      writeFileSync(path, build);
      return path;
    },
  };
}

/** Listens on a free port of 127.0.0.1. */
export async function serveHttps(
  options: ServerOptions,
  listener: RequestListener,
): Promise<{ port: number; close(): void }> {
  const server = createServer(options, listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { port: (server.address() as AddressInfo).port, close: () => server.close().closeAllConnections() };
}
