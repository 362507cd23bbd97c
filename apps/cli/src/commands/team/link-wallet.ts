import { openHome } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { OPENS_TO_CHANNEL } from "@quorate/orchestrator";
import { type ChallengeOptions, signChallenge } from "../../teams/challenge.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { options }: Input<[], ChallengeOptions & { wallet?: string }>,
): Promise<void> {
  const home = await openHome(context);
  const signer =
    options.wallet === undefined ? home.signer().address : await resolveSigner(home, options.wallet);
  const effect = `This lets a Slack account add, remove and unpair every agent that ${signer} holds. Adding one opens it. ${OPENS_TO_CHANNEL}`;
  await signChallenge(context, home, options, { action: "link-wallet", signer, effect });
}
