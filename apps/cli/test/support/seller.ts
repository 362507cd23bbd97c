// A stock x402 resource server and facilitator, on loopback.
import { serveHttps } from "@quorate/proofs/testing";
import { x402Facilitator } from "@x402/core/facilitator";
import { x402HTTPResourceServer, x402ResourceServer } from "@x402/core/server";
import { toFacilitatorEvmSigner } from "@x402/evm";
import { ExactEvmScheme as Settling } from "@x402/evm/exact/facilitator";
import { ExactEvmScheme as Pricing } from "@x402/evm/exact/server";
import { createWalletClient, http, publicActions } from "viem";

/** `onPaid` runs when a payment arrives, before the server sees it. It gives `true` if it has answered itself. */
export async function startSeller(certificate) {
  const seller = { paid: [], onPaid: undefined };
  const stock = {};

  const { port, close } = await serveHttps(certificate, async ({ url, method, headers }, response) => {
    if (headers["payment-signature"]) {
      seller.paid.push(JSON.parse(atob(headers["payment-signature"])));
      if (await seller.onPaid?.(response)) return;
    }
    const path = url.split("?")[0];
    const adapter = {
      getHeader: (name) => headers[name.toLowerCase()],
      getMethod: () => method,
      getPath: () => path,
      getUrl: () => `https://${headers.host}${url}`,
      getAcceptHeader: () => headers.accept ?? "",
      getUserAgent: () => headers["user-agent"] ?? "",
    };
    const reply = ({ status, headers, body }) =>
      response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify(body ?? {}));

    const result = await stock.paywall.processHTTPRequest({ adapter, path, method });
    if (result.type === "payment-error") return reply(result.response);
    if (result.type === "no-payment-required") return reply({ status: 200, body: "Free." });
    const settled = await stock.paywall.processSettlement(result.paymentPayload, result.paymentRequirements);
    reply(
      settled.success
        ? { status: 200, headers: settled.headers, body: { forecast: "rain" } }
        : settled.response,
    );
  });

  /** `prices` has each path's `amount` and `payTo`. `account` pays the facilitator's gas. */
  async function open({ chain, rpcUrl, account, token, prices }) {
    const network = `eip155:${chain.id}`;
    const wallet = createWalletClient({ account, chain, transport: http(rpcUrl), pollingInterval: 50 });
    const signer = toFacilitatorEvmSigner({ ...wallet.extend(publicActions), address: account.address });
    const facilitator = new x402Facilitator().register(network, new Settling(signer));
    const server = new x402ResourceServer({
      verify: (...args) => facilitator.verify(...args),
      settle: (...args) => facilitator.settle(...args),
      getSupported: async () => facilitator.getSupported(),
    }).register(network, new Pricing());
    const routes = Object.entries(prices).map(([path, { amount, payTo }]) => {
      const price = { asset: token, amount: String(amount), extra: { name: "USD Coin", version: "2" } };
      return [`GET ${path}`, { accepts: { scheme: "exact", network, payTo, price } }];
    });
    stock.paywall = new x402HTTPResourceServer(server, Object.fromEntries(routes));
    await stock.paywall.initialize();
  }

  return Object.assign(seller, { host: `localhost:${port}`, open, close });
}
