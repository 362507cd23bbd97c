import "./no-eval.ts";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { WagmiProvider } from "wagmi";
import { App } from "./app.tsx";
import { createQueryClient, followChain } from "./data/live.ts";
import { NetworkContext, openNetwork } from "./data/network.ts";
import { keepFocus } from "./parts/focus.ts";
import { Failure } from "./parts/states.tsx";
import { createWallets } from "./wallet/config.ts";
import { SessionProvider } from "./wallet/session.tsx";

const element = document.getElementById("root") as HTMLElement;
const root = createRoot(element);
keepFocus(element);

try {
  const network = await openNetwork();
  const queries = createQueryClient();
  await followChain(network.connection, queries);
  root.render(
    <NetworkContext value={network}>
      <WagmiProvider config={createWallets(network)}>
        <QueryClientProvider client={queries}>
          <SessionProvider>
            <App />
          </SessionProvider>
        </QueryClientProvider>
      </WagmiProvider>
    </NetworkContext>,
  );
} catch (error) {
  root.render(
    <main>
      <h1>The console cannot start</h1>
      <Failure error={error} retry={() => location.reload()} />
    </main>,
  );
}
