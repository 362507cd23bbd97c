// A run's one session: how it begins, how it is sealed, and how a committer checks the seal.
import {
  type Attestation,
  BROWSER_TOOL,
  type BrowserSettings,
  type Check,
  type Definition,
  hashRecording,
  invalid,
  QuorateError,
  type QuotePolicy,
  randomHash,
  recordingIn,
  reportDataOf,
  type ToolCall,
  toJson,
  unverifiable,
  valid,
} from "@quorate/protocol";
import type { Hash, Hex } from "viem";
import type { ToolContext, ToolHost, ToolRun } from "../tool.ts";
import type { BrowserAccess, BrowserSession } from "./contract.ts";

type Begun = { session: BrowserSession; attest(recording: Hash): Promise<Attestation | "none"> };

const begun = new WeakMap<ToolRun, Begun>();

/** Why a node will never run a definition's browser. */
export function whyNoBrowser({ browser }: Definition, host: ToolHost = {}): string | undefined {
  if (!browser) return undefined;
  if (!host.browser?.canBrowse)
    return "This executor has no browser. Its operator must set chromium in browser.json.";
  if (browser.attestation === "none" || host.browser.canAttest) return undefined;
  return "This executor has no TEE to attest its browser. Use one that has, or write `attestation: none`.";
}

/** The run's session, which its first step begins. */
export async function sessionOf(context: ToolContext, settings: BrowserSettings): Promise<BrowserSession> {
  const { run, host, definition } = context;
  const reason = whyNoBrowser(definition, host);
  if (reason || !run || !host.browser)
    throw new QuorateError(
      "refused",
      reason ?? "Only an executor can run the browser tool. Send the request to one.",
    );
  const known = begun.get(run);
  if (known) return known.session;

  const access = await host.browser.load();
  const attest: Begun["attest"] =
    settings.attestation === "none" ? async () => "none" : await attesterFor(context, access, settings);
  // Committers would refuse the session of a node that cannot attest it, so that is found out before it acts.
  await attest(randomHash());
  const session = await access.open(context, settings.hosts);
  run.cleanUp.defer(session.close);
  await run.beginEffects();
  begun.set(run, { session, attest });
  return session;
}

async function attesterFor(context: ToolContext, access: BrowserAccess, policy: QuotePolicy) {
  const quote = await access.attester();
  return async (recording: Hash): Promise<Attestation> => {
    const expected = expectedOf(context, policy, recording);
    const attestation = await quote(expected.reportData);
    const check = await access.checkQuote(attestation, expected);
    if (check.status === "valid") return attestation;
    throw new QuorateError(
      "refused",
      `Committers would refuse this executor's quote: ${check.reason}. Check its TEE and the definition.`,
    );
  };
}

function expectedOf(
  { job, agent, executor, pin }: ToolContext,
  { measurements, statuses }: QuotePolicy,
  recording: Hash,
): QuotePolicy & { reportData: Hex; time: number } {
  const reportData = reportDataOf({ job, definition: agent.definitionHash, recording, executor });
  return { measurements, statuses, reportData, time: pin.timestamp };
}

/** Ends the session, and gives the run's calls with the seal on its last step. */
export async function sealSession(context: ToolContext): Promise<readonly ToolCall[]> {
  const { run, calls } = context;
  const steps = recordingIn(calls);
  const [state, last] = [run && begun.get(run), steps.at(-1)];
  if (!state || !last) return calls;

  await state.session.close();
  const recording = hashRecording(steps);
  const seal = { recording, attestation: await state.attest(recording) };
  const index = calls.findLastIndex(({ name, evidence }) => name === BROWSER_TOOL && evidence !== undefined);
  const { frame, ...call } = last;
  return calls.with(index, { ...call, evidence: toJson({ ...frame, seal }) });
}

/** Checks the seal over all of a run's calls, each of which has passed its own check. */
export async function verifySeal(context: ToolContext): Promise<Check> {
  const settings = context.definition.browser;
  const steps = recordingIn(context.calls);
  if (!settings || steps.length === 0) return valid;

  const seal = steps.at(-1)?.frame.seal;
  if (!seal || steps.slice(0, -1).some(({ frame }) => frame.seal)) {
    return invalid("its browser session is not sealed once, at its last step");
  }
  if (seal.recording !== hashRecording(steps)) return invalid("its recording does not match its hash");
  if (settings.attestation === "none" && seal.attestation === "none") return valid;
  if (settings.attestation === "none" || seal.attestation === "none") {
    return invalid(`its browser session is not sealed with the attestation "${settings.attestation}"`);
  }
  const access = await context.host.browser?.load();
  if (!access) return unverifiable("this node cannot check quotes");
  const check = await access.checkQuote(seal.attestation, expectedOf(context, settings, seal.recording));
  return check.status === "valid"
    ? check
    : { ...check, reason: `its browser's quote is refused: ${check.reason}` };
}
