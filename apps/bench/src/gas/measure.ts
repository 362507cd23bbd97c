import { safeVersion } from "@quorate/deploy/testing";
import { MAX_ENTRIES } from "@quorate/protocol";
import { MAX_RUN_LINES } from "@quorate/sdk";
import type { TransactionReceipt } from "viem";
import { commit, mint } from "./agent.ts";
import { type BenchChain, type Rules, withChain } from "./chain.ts";
import { type Quorum, registerCommittee } from "./committee.ts";
import { createAgentPayer, deployToken, paySteadily } from "./payments.ts";
import { LINES, payRuns } from "./runs.ts";
import { createSafe } from "./safe.ts";

/** A peer's row has no target. */
export type GasRow = { id: string; job: string; gas: number; target?: number };
export type GasReport = { version: 1; node: string; rows: GasRow[] };

const usual: Quorum = { threshold: 3, members: 5 };
const quorums: Quorum[] = [
  { threshold: 2, members: 3 },
  usual,
  { threshold: 7, members: 10 },
  { threshold: 14, members: 20 },
];

/** Runs each job on a fresh chain, and reports a time when it found its storage already written. */
export function measureGas(rules: Rules = "prague"): Promise<GasReport> {
  return withChain(rules, async (chain) => {
    const rows: GasRow[] = [];
    for (const quorum of quorums) rows.push(await measureCommit(chain, quorum));

    const committee = await registerCommittee(chain, usual);
    const token = await deployToken(chain);
    const payment = await paySteadily(chain, token, await createAgentPayer(chain, committee, token));
    const safe = await createSafe(chain);
    const safePayment = await paySteadily(chain, token, { address: safe.address, pay: safe.execute });
    const minted = await mint(chain, committee, "reviewer");
    await commit(chain, committee, { label: "reviewer", entries: 1 });
    const batch = await commit(chain, committee, { label: "reviewer", entries: MAX_ENTRIES });

    rows.push(
      {
        id: "batch",
        job: `Each of a commit of ${MAX_ENTRIES}`,
        gas: Math.ceil(gasOf(batch) / MAX_ENTRIES),
        target: 5_000,
      },
      { id: "payment", job: "Commit and pay an ERC-20", gas: gasOf(payment), target: 160_000 },
      {
        id: "safe-payment",
        job: `Pay an ERC-20 from a 3-of-5 Safe ${safeVersion()}`,
        gas: gasOf(safePayment),
      },
      { id: "mint", job: "Mint a named agent", gas: gasOf(minted), target: 190_000 },
    );
    if (rules === "prague") rows.push(...rowsOf(await payRuns(chain, committee, safe)));
    const node = await chain.connection.client.request({ method: "web3_clientVersion" });
    // The targets were set under Prague's rules.
    return { version: 1, node, rows: rules === "prague" ? rows : rows.map(({ target: _, ...row }) => row) };
  });
}

async function measureCommit(chain: BenchChain, quorum: Quorum): Promise<GasRow> {
  const size = `${quorum.threshold}-of-${quorum.members}`;
  const label = `agent-${size}`;
  const committee = await registerCommittee(chain, quorum);
  await mint(chain, committee, label);
  await commit(chain, committee, { label, entries: 1 });
  const gas = gasOf(await commit(chain, committee, { label, entries: 1 }));
  return { id: `commit-${size}`, job: `Commit one interaction, ${size} committee`, gas, target: 62_000 };
}

function rowsOf({ own, mandate, multiSend, largest }: Awaited<ReturnType<typeof payRuns>>): GasRow[] {
  const each = (receipt: TransactionReceipt): number => Math.ceil(gasOf(receipt) / LINES);
  return [
    { id: "run-line", job: `Each line of a run of ${LINES}`, gas: each(own), target: 45_000 },
    { id: "mandate-line", job: `Each line of ${LINES} under a mandate`, gas: each(mandate), target: 50_000 },
    { id: "multisend-line", job: `Each of ${LINES} in the Safe's MultiSend`, gas: each(multiSend) },
    // EIP-7825 caps a transaction at 2^24.
    {
      id: "largest-run",
      job: `A run of ${MAX_RUN_LINES} to new holders`,
      gas: gasOf(largest),
      target: 2 ** 24,
    },
  ];
}

function gasOf({ gasUsed }: TransactionReceipt): number {
  return Number(gasUsed);
}
