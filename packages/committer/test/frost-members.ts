import { createAuthenticator, createLogger, createRoutes, listen } from "@quorate/host";
import { createNodeClient } from "@quorate/sdk";
import { verifyTypedData } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { aggregate, createKeygen } from "../src/frost/index.ts";
import { createCeremony, signMessage } from "../src/frost/messages.ts";

/** Key generation signs for a deployment, and never calls it. */
export const offline = {
  chainId: 31337,
  contracts: { Committees: "0x0000000000000000000000000000000000000001" },
};

export const newAccount = () => privateKeyToAccount(generatePrivateKey());

/** Members with a server each on loopback. Each begins its key generation when `start` is called. */
export async function gather(size, threshold, deployment = offline) {
  const accounts = Array.from({ length: size }, newAccount);
  const servers = await Promise.all(accounts.map(() => listen({ port: 0 })));
  const members = accounts.map(({ address }, index) => ({ account: address, endpoint: servers[index].url }));
  const addresses = accounts.map(({ address }) => address);
  const ceremony = createCeremony({ deployment, members: addresses, threshold }, "");
  const stop = new AbortController();

  /** `tamper(message, recipient)` gives what the member signs and sends in place of an honest message. */
  function start(index, { tamper, signal = stop.signal, ...options } = {}) {
    const account = accounts[index];
    const honest = createNodeClient(deployment, account);
    const call = async (peer, route, input, callOptions) => {
      const message = await tamper(input.message, addresses.indexOf(peer.account));
      return honest.call(
        peer,
        route,
        { ...input, ...(await signMessage(ceremony, account, message)) },
        callOptions,
      );
    };
    const nodes = tamper ? { ...honest, call } : honest;
    const keygen = createKeygen({ deployment, account, members, threshold, nodes, ...options });
    const authenticate = createAuthenticator({
      deployment,
      node: account.address,
      isSignedBy: (address, typedData, signature) => verifyTypedData({ ...typedData, address, signature }),
    });
    servers[index].serve(createRoutes(keygen.handlers, { authenticate, log: createLogger("silent") }));
    return keygen.run(signal);
  }

  async function close() {
    stop.abort();
    await Promise.all(servers.map((server) => server.close()));
  }
  return { accounts, addresses, members, ceremony, start, close };
}

export async function generate(size, threshold, deployment = offline) {
  const group = await gather(size, threshold, deployment);
  return Promise.all(group.members.map((_, index) => group.start(index))).finally(group.close);
}

/** Both rounds of signing, up to the shares. */
export function signingRound(signers, digest) {
  const sessions = signers.map((signer) => signer.commit(digest));
  const commitments = sessions.map(({ commitment }) => commitment);
  const shares = signers.map((signer, index) => signer.sign(sessions[index].session, commitments));
  return { digest, commitments, shares };
}

export function signWith(share, signers, digest) {
  return aggregate(share, signingRound(signers, digest)).signature;
}
