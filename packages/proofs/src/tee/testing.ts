// A platform under a root of its own, whose quotes have Intel's format and real signatures. For tests.
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import * as x509 from "@peculiar/x509";
import type { Collateral, Measurement } from "@quorate/protocol";
import { bytesToHex, type Hex } from "viem";

export type TestPlatform = {
  root: { der: Uint8Array; pem: string };
  measurement: Measurement;
  collateral: Collateral;
  quote(reportData: Hex): Promise<Hex>;
};

/** Ways in which a platform can be unsound. */
export type Flaws = {
  status?: string;
  moduleStatus?: string;
  debug?: boolean;
  revoked?: "platform" | "authority";
  expiredList?: boolean;
  /** Its authority's certificate does not allow it to issue others. */
  issuedByLeaf?: boolean;
  /** The platform's own key signs what is said about its patches. */
  ratesItself?: boolean;
};

type Holder = { certificate: x509.X509Certificate; key: CryptoKey; chain: string };

const ECDSA = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const DAY_MS = 86_400_000;
const FMSPC = "00906ed50000";

const days = (count: number): Date => new Date(Date.now() + count * DAY_MS);
const bytes = (hex: string): Buffer => Buffer.from(hex.replace(/^0x/, ""), "hex");
const generate = (): Promise<CryptoKeyPair> => crypto.subtle.generateKey(ECDSA, true, ["sign", "verify"]);
const sign = async (key: CryptoKey, data: Uint8Array): Promise<Buffer> =>
  Buffer.from(await crypto.subtle.sign(ECDSA, key, new Uint8Array(data)));

function littleEndian(value: number, size: number): Buffer {
  const buffer = Buffer.alloc(size);
  buffer.writeUIntLE(value, 0, size);
  return buffer;
}
const sized = (size: number, ...parts: Uint8Array[]): Buffer =>
  Buffer.concat([littleEndian(Buffer.concat(parts).length, size), ...parts]);

/** Intel's extension, with the three fields that a verifier reads. Each DER value here is under 128 bytes. */
function platformExtension(): x509.Extension {
  const der = (tag: string, content: string): string => tag + sized(1, bytes(content)).toString("hex");
  const field = (id: string, value: string): string =>
    der("30", der("06", `2a864886f84d010d01${id}`) + value);
  const tcb = der("30", field("0211", der("02", "01")) + field("0212", der("04", "01".repeat(16))));
  const value = der("30", field("02", tcb) + field("04", der("04", FMSPC)));
  return new x509.Extension("1.2.840.113741.1.13.1", false, new Uint8Array(bytes(value)));
}

async function certify(name: string, isAuthority: boolean, issuer?: Holder): Promise<Holder> {
  const { publicKey, privateKey: key } = await generate();
  const certificate = await x509.X509CertificateGenerator.create({
    subject: `CN=${name}`,
    issuer: issuer?.certificate.subject ?? `CN=${name}`,
    notBefore: days(-2),
    notAfter: days(30),
    publicKey,
    signingKey: issuer?.key ?? key,
    signingAlgorithm: ECDSA,
    extensions: [new x509.BasicConstraintsExtension(isAuthority), platformExtension()],
  });
  return { certificate, key, chain: `${certificate.toString()}\n${issuer?.chain ?? ""}` };
}

async function revocationList(issuer: Holder, revoked: Holder | false, nextUpdate: Date): Promise<string> {
  const list = await x509.X509CrlGenerator.create({
    issuer: issuer.certificate.subject,
    thisUpdate: days(-2),
    nextUpdate,
    entries: revoked ? [{ serialNumber: revoked.certificate.serialNumber }] : [],
    signingKey: issuer.key,
    signingAlgorithm: ECDSA,
  });
  return Buffer.from(list.rawData).toString("hex");
}

function ratings({ status = "UpToDate", moduleStatus = "UpToDate" }: Flaws): {
  tcb: string;
  enclave: string;
} {
  const dates = { issueDate: days(-1), nextUpdate: days(1) };
  const module = { mrsigner: "00".repeat(48), attributes: "00".repeat(8), attributesMask: "ff".repeat(8) };
  const components = Array(16).fill({ svn: 0 });
  const level = (tcbStatus: string): object[] => [{ tcb: { isvsvn: 0 }, tcbStatus }];
  return {
    tcb: JSON.stringify({
      ...{ id: "TDX", version: 3, ...dates, fmspc: FMSPC, tdxModule: module },
      tdxModuleIdentities: [{ id: "TDX_01", ...module, tcbLevels: level(moduleStatus) }],
      tcbLevels: [
        { tcb: { sgxtcbcomponents: components, tdxtcbcomponents: components, pcesvn: 1 }, tcbStatus: status },
      ],
    }),
    enclave: JSON.stringify({
      ...{ id: "TD_QE", version: 2, ...dates, mrsigner: "00".repeat(32), isvprodid: 0 },
      ...{ miscselect: "00000000", miscselectMask: "ffffffff" },
      ...{ attributes: "00".repeat(16), attributesMask: "ff".repeat(16), tcbLevels: level("UpToDate") },
    }),
  };
}

/** The signed part of a version 4 quote: its header, and the trust domain's report. */
function reportOf(measurement: Measurement, reportData: Hex, debug = false): Buffer {
  const header = Buffer.alloc(48);
  bytes("0400020081000000").copy(header);
  const report = Buffer.alloc(584);
  const { mrtd, rtmr0, rtmr1, rtmr2, rtmr3 } = measurement;
  report.set([1, 1], 0);
  report.set([Number(debug), 0, 0, 0x10], 120);
  report.set(bytes(mrtd), 136);
  report.set(Buffer.concat([rtmr0, rtmr1, rtmr2, rtmr3, reportData].map(bytes)), 328);
  return Buffer.concat([header, report]);
}

export async function createTestPlatform(flaws: Flaws = {}): Promise<TestPlatform> {
  const root = await certify("Test root", true);
  const authority = await certify("Test platform authority", !flaws.issuedByLeaf, root);
  const platform = await certify("Test platform", false, authority);
  const rater = flaws.ratesItself ? platform : await certify("Test rater", false, root);
  const { tcb, enclave } = ratings(flaws);
  const signed = async (text: string): Promise<string> =>
    (await sign(rater.key, Buffer.from(text))).toString("hex");
  const register = (): Hex => bytesToHex(randomBytes(48));
  const measurement = {
    mrtd: register(),
    rtmr0: register(),
    rtmr1: register(),
    rtmr2: register(),
    rtmr3: register(),
  };

  // The platform's key vouches for the quoting enclave's, by its hash in that enclave's report.
  const quoting = await generate();
  const quotingKey = Buffer.from(await crypto.subtle.exportKey("raw", quoting.publicKey)).subarray(1);
  const salt = randomBytes(32);
  const enclaveReport = Buffer.alloc(384);
  createHash("sha256").update(quotingKey).update(salt).digest().copy(enclaveReport, 320);
  const certification = sized(
    4,
    enclaveReport,
    await sign(platform.key, enclaveReport),
    sized(2, salt),
    littleEndian(5, 2),
    sized(4, Buffer.from(platform.chain)),
  );

  return {
    root: { der: new Uint8Array(root.certificate.rawData), pem: root.chain },
    measurement,
    collateral: {
      root_ca_crl: await revocationList(root, flaws.revoked === "authority" && authority, days(1)),
      pck_crl: await revocationList(
        authority,
        flaws.revoked === "platform" && platform,
        days(flaws.expiredList ? -1 : 1),
      ),
      pck_crl_issuer_chain: authority.chain,
      tcb_info: tcb,
      tcb_info_signature: await signed(tcb),
      tcb_info_issuer_chain: rater.chain,
      qe_identity: enclave,
      qe_identity_signature: await signed(enclave),
      qe_identity_issuer_chain: rater.chain,
    },
    async quote(reportData) {
      const report = reportOf(measurement, reportData, flaws.debug);
      const proof = sized(
        4,
        await sign(quoting.privateKey, report),
        quotingKey,
        littleEndian(6, 2),
        certification,
      );
      return bytesToHex(Buffer.concat([report, proof]));
    },
  };
}

/** Answers `GetQuote` on a Unix socket, as dstack's guest agent does. */
export async function serveDstack(platform: TestPlatform, socket: string): Promise<{ close(): void }> {
  const server = createServer(async (request, response) => {
    if (request.url !== "/GetQuote") return void response.writeHead(404).end();
    const { report_data: data } = Object(await json(request));
    response.end(JSON.stringify({ quote: (await platform.quote(`0x${data}`)).slice(2), event_log: "[]" }));
  });
  await once(server.listen(socket), "listening");
  return { close: () => server.close().closeAllConnections() };
}
