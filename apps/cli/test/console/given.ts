import * as sdk from "@quorate/sdk";
import { parseEther } from "viem";
import { newAccount } from "../network/harness.ts";
import { createExtension } from "./browser.ts";

/** What several of the console's suites set up. */
export function given(net) {
  return {
    linkTo: ({ agentId, decisionId }, url = net.url) => `${url}/#/agents/${agentId}/decisions/${decisionId}`,

    /** An agent whose approver is `address`, who is not its owner, nor a reader unless `fields` say so. */
    async approvedBy({ address }, fields = {}, policy = {}) {
      const label = `person-${newAccount().address.slice(2, 10).toLowerCase()}`;
      await net.send(sdk.mintTransaction(net.connection, { owner: address, label, role: "human" }));
      const { agentId: approver } = await sdk.resolveAgent(net.connection, label);
      return net.createAgent(fields, { approver, ...policy });
    },

    /** Someone with a wallet extension and gas. */
    async newPerson() {
      const account = newAccount();
      await net.send({ to: account.address, data: "0x", value: parseEther("1"), description: "fund" });
      return { account, wallet: createExtension(account, net.about.chainId, net.send) };
    },
  };
}
