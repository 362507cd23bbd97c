// A simulation needs more of an RPC than the proxy gives a visitor, so the server makes the one kind that the page needs.
import { tryRunRoute } from "@quorate/console/api";
import { createRateLimit, type Rate } from "@quorate/host";
import { QuorateError } from "@quorate/protocol";
import { type Connection, getAgent, getPin } from "@quorate/sdk";
import { whyRunFails } from "@quorate/sdk/internal";
import { answer, type Call } from "./calls.ts";

/** For all visitors together. A plan takes one for each token, and one more for each line that fails. */
const RATE: Rate = { burst: 60, perSecond: 1 };

export function tryRunCall(connection: Connection): Call {
  const fits = createRateLimit(RATE);
  return answer(tryRunRoute, async ({ agentId, blockNumber, funder, lines }) => {
    if (!fits("all"))
      throw new QuorateError(
        "unavailable",
        "The console is checking too many payments. Try again in a minute.",
      );
    try {
      const [agent, pin] = await Promise.all([
        getAgent(connection, agentId),
        getPin(connection, blockNumber),
      ]);
      return { revert: await whyRunFails({ connection, agent, pin, funder }, lines) };
    } catch {
      // A provider's own words can name the provider, the account or the key.
      throw new QuorateError(
        "unavailable",
        "The payments could not be simulated. Try again, or tell whoever runs the console.",
      );
    }
  });
}
