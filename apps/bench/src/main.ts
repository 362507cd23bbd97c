import { describeError } from "@quorate/protocol";
import { Command } from "commander";

const program = new Command("bench").description("Measures Quorate on a local chain");

program
  .command("gas")
  .description("gas used by each job, from receipts, beside its target")
  .option("--amsterdam", "measure under the later gas rules, EIP-8037 among them")
  .option("--json", "print one JSON value")
  .action(async ({ json, amsterdam }: { json?: boolean; amsterdam?: boolean }) => {
    const { measureGas } = await import("./gas/measure.ts");
    const { formatGas } = await import("./gas/format.ts");
    const report = await measureGas(amsterdam ? "amsterdam" : "prague");
    console.log(json ? JSON.stringify(report, null, 2) : formatGas(report));
    if (report.rows.some(({ gas, target = gas }) => gas > target)) process.exitCode = 1;
  });

program
  .command("memory")
  .description("how much retrieval finds, and how fast")
  .option("--locomo <file>", "measure Recall@10 on conversations in LoCoMo's format")
  .option("--scale [interactions]", "time searches over a made-up history (default: 100000)")
  .option("--model <name>", "an embedding model on Hugging Face, or a folder's full path")
  .option("--no-model", "measure without one")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runMemory } = await import("./memory/command.ts");
    console.log(await runMemory(options));
  });

program
  .command("history")
  .description("how much longer an ask takes on a long history than on one of 1,000")
  .option("--interactions <n>", "the long history's length", "100000")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runHistory } = await import("./history/command.ts");
    console.log(await runHistory(options));
  });

program
  .command("console")
  .description("how long each page of the console takes to open on a long history, and its RPC calls")
  .option("--interactions <n>", "the history's length", "10000")
  .option("--payments <n>", "how many of them paid, each in a decision of its own", "500")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runConsole } = await import("./console/command.ts");
    console.log(await runConsole(options));
  });

program
  .command("receipt")
  .description("a receipt's size, and the cost of checking it, on a long history and on one of 1,000")
  .option("--interactions <n>", "the long history's length", "100000")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runReceipt } = await import("./receipt/command.ts");
    console.log(await runReceipt(options));
  });

program
  .command("payables")
  .description(
    "model calls and tokens to pay ten invoices, and one new invoice among many paid ones against 50",
  )
  .option("--paid <n>", "how many paid messages the large folder holds", "5000")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runPayables } = await import("./payables/command.ts");
    const { output, passed } = await runPayables(options);
    console.log(output);
    if (!passed) process.exitCode = 1;
  });

program
  .command("erasure")
  .description("how much longer a revocation takes to erase from a large store than from one of 1,000")
  .option("--interactions <n>", "how many the large store holds", "100000")
  .option("--postgres <url>", "a throwaway server, on which it makes two databases, in place of SQLite")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runErasure } = await import("./erasure/command.ts");
    const { output, passed } = await runErasure(options);
    console.log(output);
    if (!passed) process.exitCode = 1;
  });

program
  .command("load")
  .description("latency, throughput, memory and idle CPU of 3 executors and 3 of 5 committers")
  .option("--interactions <n>", "how many to commit over 32 sessions", "1000")
  .option("--beside <folder>", "first run this benchmark in another checkout that is built, and compare")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runLoad } = await import("./load/command.ts");
    console.log(await runLoad(options));
  });

program
  .command("rpc")
  .description("how many calls a solo node and its commands make to an RPC that acts like a free plan")
  .option("--block-ms <n>", "the time between blocks", "2000")
  .option("--agents <n>", "how many the node serves", "20")
  .option("--confirmations <n>", "how deep a block must be to have landed (default: as `init` sets it)")
  .option("--triggers", "give one agent a schedule and an event trigger")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runRpc } = await import("./rpc/command.ts");
    console.log(await runRpc(options));
  });

program
  .command("chaos")
  .description("what is lost, paid twice or out of step when separate nodes meet faults and liars")
  .option("--seed <n>", "decides the requests and the faults", "1")
  .option("--requests <n>", "how many for each seed", "200")
  .option("--seeds <n>", "how many seeds to run, counting up from the first", "1")
  .option("--keep", "keep the nodes' stores and logs, as is done when a seed fails")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runChaos } = await import("./chaos/command.ts");
    const { output, passed } = await runChaos(options);
    console.log(output);
    if (!passed) process.exitCode = 1;
  });

program
  .command("simulate")
  .description("the same faults and liars in simulated time, with the same run for the same seed")
  .option("--seed <n>", "the first seed", "1")
  .option("--seeds <n>", "how many seeds to run, counting up from the first", "1000")
  .option("--trace", "print all that happens, to stderr")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runSimulate } = await import("./simulate/command.ts");
    const { output, passed } = await runSimulate(options);
    console.log(output);
    if (!passed) process.exitCode = 1;
  });

program
  .command("proof")
  .description("how long an answer takes when it reads the web with a ZK-TLS proof")
  .option("--bytes <sizes>", "the responses' sizes, with commas between", "1024,4096")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runProof } = await import("./proof/command.ts");
    console.log(await runProof(options));
  });

program
  .command("judgement")
  .description("how well a lobe decides honest and dishonest proposals, beside builtin:rules")
  .requiredOption("--lobe <uri>", "as in an agent file, such as ollama:qwen3")
  .option("--home <folder>", "whose models.json applies; QUORATE_HOME or .quorate by default")
  .option("--executors <n>", "how many run the lobe, up to 3", "1")
  .option("--seconds <n>", "how long one case may take", "900")
  .option("--cases <n>", "put only the first so many")
  .option("--json", "print one JSON value")
  .action(async (options) => {
    const { runJudgement } = await import("./judgement/command.ts");
    const { output, passed } = await runJudgement(options);
    console.log(output);
    if (!passed) process.exitCode = 1;
  });

await program.parseAsync().catch((error) => {
  console.error(describeError(error));
  process.exitCode = 1;
});
