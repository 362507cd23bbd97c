// The checks on Intel's certificates that the quote library leaves out. It takes any certificate as an issuer,
// and any bytes as a revocation list.
import { BasicConstraintsExtension, X509Certificate, X509Crl } from "@peculiar/x509";
import { utils } from "@phala/dcap-qvl";
import type { Collateral } from "@quorate/protocol";

const isAuthority = (certificate: X509Certificate): boolean =>
  certificate.getExtension(BasicConstraintsExtension)?.ca === true;

/** Reads a chain with the library's own parser, so that both judge the same certificates. */
function chainIn(pem: string | Uint8Array): X509Certificate[] {
  return utils.extractCerts(Buffer.from(pem)).map((der) => new X509Certificate(new Uint8Array(der)));
}

async function requireUnrevoked(
  name: string,
  list: { hex: string; issuer: X509Certificate; now: Date },
  certificates: X509Certificate[],
): Promise<void> {
  let crl: X509Crl;
  try {
    crl = new X509Crl(new Uint8Array(Buffer.from(list.hex, "hex")));
  } catch {
    throw new Error(`the ${name} revocation list cannot be read`);
  }
  if (!(await crl.verify({ publicKey: list.issuer }))) {
    throw new Error(`the ${name} revocation list is not signed by its issuer`);
  }
  if (!crl.nextUpdate || list.now > crl.nextUpdate)
    throw new Error(`the ${name} revocation list has expired`);
  if (certificates.some((it) => crl.findRevoked(it))) throw new Error("a certificate is revoked");
}

/** Throws unless the chains, whose signatures the library has checked, have Intel's shape and are not revoked. */
export async function requireSoundChains(
  platformChain: Uint8Array,
  collateral: Collateral,
  trust: { root: Uint8Array; time: number },
): Promise<void> {
  const root = new X509Certificate(new Uint8Array(trust.root));
  const now = new Date(trust.time * 1_000);

  const [platform, authority, top, ...more] = chainIn(platformChain);
  if (!platform || !authority || !isAuthority(authority) || !top?.equal(root) || more.length > 0) {
    throw new Error("the platform's certificate is not from an authority just under the root");
  }
  // With a longer chain, one broken platform's key could vouch for every platform's patches.
  const signers = [collateral.tcb_info_issuer_chain, collateral.qe_identity_issuer_chain].map((pem) => {
    const [signer, issuer, ...rest] = chainIn(pem);
    if (signer && issuer?.equal(root) && rest.length === 0) return signer;
    throw new Error("the collateral's signer is not just under the root");
  });

  await requireUnrevoked("root's", { hex: collateral.root_ca_crl, issuer: root, now }, [
    authority,
    ...signers,
  ]);
  await requireUnrevoked("platforms'", { hex: collateral.pck_crl, issuer: authority, now }, [platform]);
}
