import { listKeys, loadKey, ORCHESTRATOR_KEY } from "@quorate/home/keys";
import type { Home } from "@quorate/home/open";
import { parseDuration } from "@quorate/home/parse/duration";
import { quote } from "@quorate/home/parse/typed";
import { TeamSettings } from "@quorate/orchestrator";
import { invalidInput, QuorateError } from "@quorate/protocol";
import type { PrivateKeyAccount } from "viem";

/** The options of each command that runs an orchestrator. */
export type TeamOptions = { concludeAfter?: string; closeAfter?: string; turns?: string; console?: string };

export function parseSettings({ concludeAfter, closeAfter, turns }: TeamOptions): TeamSettings {
  if (turns !== undefined && !/^[1-9]\d{0,3}$/.test(turns)) {
    throw invalidInput(`${quote(turns)} is not a number of turns. Give one from 1 to 9999.`);
  }
  const settings = TeamSettings.parse({
    concludeSeconds: concludeAfter === undefined ? undefined : parseDuration(concludeAfter),
    closeSeconds: closeAfter === undefined ? undefined : parseDuration(closeAfter),
    turns: turns && Number(turns),
  });
  if (concludeAfter === undefined || settings.concludeSeconds < settings.closeSeconds) return settings;
  throw invalidInput(
    "A conversation would close before it could conclude. Make --close-after the longer time.",
  );
}

export function consoleUrlOf({ config }: Home, { console: typed }: TeamOptions): string | undefined {
  if (typed === undefined) return config.local?.url;
  const url = URL.parse(typed);
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname;
  throw invalidInput(`${quote(typed)} is not the console's URL. Give one that starts with https://.`);
}

/** The key that signs turns. Anyone who holds it can say who spoke, so it is never a person's. */
export function orchestratorKey({ folder, config }: Home): PrivateKeyAccount {
  if (listKeys(folder).includes(ORCHESTRATOR_KEY))
    return loadKey(folder, ORCHESTRATOR_KEY, config.deployment);
  throw new QuorateError(
    "not_found",
    `${folder} has no key named ${ORCHESTRATOR_KEY}. Run quorate keys --add ${ORCHESTRATOR_KEY}, and list it in each agent's "orchestrators".`,
  );
}
