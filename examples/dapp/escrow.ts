// node escrow.ts EVIDENCE
// Deploys contracts/src/examples/Escrow.sol, where `owner` buys from `alice` and the agent `arbiter` rules.
import { escrow as artifact } from "@quorate/contracts/testing";
import { awaitChainRequest, getPin, requestIdIn, resolveAgent } from "@quorate/sdk";
import { formatEther, getContract, parseEther, parseEventLogs } from "viem";
import { connection, deployed, mined, walletOf } from "./local.ts";

const [evidence = ""] = process.argv.slice(2);
const [buyer, seller] = [walletOf("owner"), walletOf("alice")];
const { abi } = artifact;
const { agentId } = await resolveAgent(connection, "arbiter");
const address = await deployed(
  buyer.deployContract({ ...artifact, args: [connection.deployment.contracts.Decisions, BigInt(agentId)] }),
);
const asBuyer = getContract({ address, abi, client: buyer }).write;
const asSeller = getContract({ address, abi, client: seller }).write;

const dealId = 1n;
const terms = "A logo, delivered as an SVG file.";
const claimBy = (await getPin(connection)).timestamp + 86_400;
await mined(asBuyer.open([seller.account.address, terms, claimBy], { value: parseEther("1") }));

const claim = await mined(asSeller.claim([dealId, evidence], { value: parseEther("0.001") }));
const { id, outcome } = await awaitChainRequest(connection, requestIdIn(connection, claim));
console.log(`The claim is request ${id}, and was ${outcome}.`);

if (outcome === "approved" || outcome === "rejected") {
  const { logs } = await mined(
    outcome === "approved" ? asSeller.release([dealId]) : asBuyer.refund([dealId]),
  );
  for (const { args } of parseEventLogs({ abi, eventName: "Paid", logs })) {
    console.log(`The escrow paid ${formatEther(args.amount)} ETH to ${args.to}.`);
  }
} else {
  await mined(asSeller.reclaimTip([BigInt(id)]));
  console.log(`The seller has the tip back, and may claim again. For the cause: quorate request show ${id}`);
}
