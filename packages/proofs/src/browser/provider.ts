/** What the wallet answers a page: a result, or an EIP-1193 error. */
export type WalletAnswer = { result: unknown } | { error: { code: number; message: string; data?: unknown } };

export const WALLET_BINDING = "__quorateWallet";

/**
 * Runs in every frame before the page's own scripts, and announces the wallet as EIP-6963 says. A page can
 * call the binding without it, so it is trusted with nothing. It is text, so that no bundler rewrites it.
 */
export const PROVIDER_SCRIPT = `(() => {
  const provider = {
    async request({ method, params = [] }) {
      const answer = await window.${WALLET_BINDING}(JSON.stringify({ method, params }));
      if (answer.error) throw Object.assign(new Error(answer.error.message), answer.error);
      return answer.result;
    },
    // The account and the chain never change, so there is no event to tell of.
    on: () => provider,
    removeListener: () => provider,
  };
  const info = Object.freeze({
    uuid: crypto.randomUUID?.() ?? "00000000-0000-4000-8000-000000000000",
    name: "Quorate",
    rdns: "eth.quorate",
    icon: "data:image/svg+xml," + encodeURIComponent(
      '<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96"><circle cx="48" cy="48" r="44"/></svg>'),
  });
  const announce = () =>
    dispatchEvent(new CustomEvent("eip6963:announceProvider", { detail: Object.freeze({ info, provider }) }));
  addEventListener("eip6963:requestProvider", announce);
  announce();
})()`;
