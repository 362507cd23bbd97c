// What the browser's tests share: the machine's Chromium, and a small dApp on loopback.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";

export type TestServer = { origin: string; port: number; server: Server; requests: string[]; close(): void };

export function findChromium(searchPath = ""): string | undefined {
  return searchPath
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find((path) => existsSync(path));
}

/** Serves a page, or a listener's answer, at each path. Any other path is a 404. */
export async function serveSite(routes: Record<string, string | RequestListener> = {}): Promise<TestServer> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const route = routes[request.url?.split("?")[0] ?? ""];
    if (typeof route === "function") return route(request, response);
    response.writeHead(route === undefined ? 404 : 200, { "content-type": "text/html" }).end(route ?? "None");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const close = (): void => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${port}`, port, server, requests, close };
}

/** A dApp that finds a wallet by EIP-6963, and asks it to pay 0.25 ETH or to sign. */
export function tipJar(payee: string): string {
  return `<title>Tip jar</title>
<h1>Tip jar</h1><p id="wallet"></p><p id="result"></p>
<button id="tip">Tip</button> <button id="sign">Sign in</button>
<script>
  addEventListener("eip6963:announceProvider", async ({ detail: { info, provider } }) => {
    const [from] = await provider.request({ method: "eth_requestAccounts" });
    const ask = (method, ...params) => () => provider.request({ method, params }).then(
      (answer) => { result.textContent = "Answered " + answer; },
      (error) => { result.textContent = "Answered with error " + error.code; });
    tip.onclick = ask("eth_sendTransaction", { from, to: "${payee}", value: "0x3782dace9d90000" });
    sign.onclick = ask("personal_sign", "0x00", from);
    const balance = await provider.request({ method: "eth_getBalance", params: [from, "latest"] });
    wallet.textContent = "Connected " + info.name + " " + from + " with " + Number(balance) / 1e18 + " ETH";
  });
  dispatchEvent(new Event("eip6963:requestProvider"));
</script>`;
}

/** The ref of the element with this name in a page's content. */
export function refOf(content: string, name: string): string | undefined {
  const line = content.split("\n").find((it) => it.includes(`"${name}"`));
  return /\[ref=(\w+)\]/.exec(line ?? "")?.[1];
}
