import type { Home } from "@quorate/home/open";
import { parseAddress } from "@quorate/home/parse/address";
import { quote } from "@quorate/home/parse/typed";
import {
  type Challenge,
  challengeTypedData,
  createChallenge,
  encodeChallenge,
  SlackId,
} from "@quorate/orchestrator";
import { type Agent, invalidInput, QuorateError } from "@quorate/protocol";
import { type Address, getTypesForEIP712Domain } from "viem";
import type { Context } from "../commands/command.ts";

export type ChallengeOptions = { user?: string; orchestrator?: string };

export function parseSlackId(typed: string | undefined, what: "user" | "channel"): string {
  const fix = `Give it with --${what}, or type the same command in Slack to have it filled in.`;
  if (typed === undefined) throw invalidInput(`The Slack ${what}'s ID is missing. ${fix}`);
  if (SlackId.safeParse(typed.trim()).success) return typed.trim();
  throw invalidInput(`${quote(typed)} is not a Slack ${what}'s ID. ${fix}`);
}

/** Signs a challenge, and prints the line that its Slack account must paste. `effect` is what that does. */
export async function signChallenge(
  { output, unsigned }: Context,
  home: Home,
  options: ChallengeOptions,
  {
    effect,
    ...terms
  }: Pick<Challenge, "action"> & { signer: Address; agent?: Agent; channel?: string; effect: string },
): Promise<void> {
  const user = parseSlackId(options.user, "user");
  const orchestrator = options.orchestrator
    ? parseAddress(options.orchestrator)
    : home.config.orchestrators?.[0];
  if (!orchestrator)
    throw invalidInput("This home knows no orchestrator. Give its address with --orchestrator.");

  const challenge = createChallenge({ ...terms, user, orchestrator }, Date.now());
  const typedData = challengeTypedData(home.config.deployment, challenge);
  const account = unsigned ? undefined : home.signer(terms.signer);
  if (account && account.address !== terms.signer) {
    throw new QuorateError(
      "forbidden",
      `Only ${terms.signer} may sign this, and the key in use is ${account.address}. Pick its key with --as, or print what to sign with --unsigned.`,
    );
  }
  const signature = account ? await account.signTypedData(typedData) : "SIGNATURE";
  const command = `/quorate accept ${encodeChallenge(challenge)} ${signature}`;
  const toSign = {
    ...typedData,
    types: { EIP712Domain: getTypesForEIP712Domain(typedData), ...typedData.types },
  };
  output.result({ ...challenge, command, ...(unsigned && { typedData: toSign }) }, [
    effect,
    ...(unsigned
      ? [
          `Sign this typed data as ${terms.signer}, and put the result in place of SIGNATURE:`,
          JSON.stringify(toSign),
        ]
      : []),
    `It takes effect when the Slack account ${user} sends this line, once, within an hour:`,
    "",
    command,
  ]);
}
