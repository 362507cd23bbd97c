import { listen } from "@quorate/host";
import { x402Facilitator } from "@x402/core/facilitator";
import { toFacilitatorEvmSigner } from "@x402/evm";
import { ExactEvmScheme } from "@x402/evm/exact/facilitator";
import { createWalletClient, http, publicActions } from "viem";
import { foundry } from "viem/chains";

/** The stock facilitator on loopback. `account` pays for gas. A test may replace what `routes` do. */
export async function startFacilitator(rpcUrl, account) {
  const wallet = createWalletClient({
    account,
    chain: foundry,
    transport: http(rpcUrl),
    pollingInterval: 50,
  });
  const signer = toFacilitatorEvmSigner({ ...wallet.extend(publicActions), address: account.address });
  const stock = new x402Facilitator().register(`eip155:${foundry.id}`, new ExactEvmScheme(signer));
  const routes = { verify: (...args) => stock.verify(...args), settle: (...args) => stock.settle(...args) };
  const server = await listen({ port: 0 });
  server.serve(async (request) => {
    const route = new URL(request.url).pathname.slice(1);
    if (route === "supported") return Response.json(stock.getSupported());
    const { paymentPayload, paymentRequirements } = await request.json();
    return Response.json(await routes[route](paymentPayload, paymentRequirements));
  });
  return { ...server, routes };
}
