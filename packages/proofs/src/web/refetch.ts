import {
  invalid,
  jobIdOf,
  type Observation,
  type Site,
  siteOf,
  unverifiable,
  valid,
} from "@quorate/protocol";
import { describeDifference, type WebAccess, type WebQuery } from "@quorate/tools";
import type { Dialer } from "./dial.ts";
import { observe, redirected, redirectOf } from "./extract.ts";
import { observationOfError, ReadError } from "./failures.ts";
import { get } from "./http.ts";
import type { WebSettings } from "./settings.ts";
import { agrees } from "./tolerance.ts";

const MAX_BYTES = 2 ** 20;
const MAX_REDIRECTS = 3;
/** How long a committer's own reading serves for a job's other candidates, and for checking one again. */
const KEEP_MS = 30_000;

/** Reads public data with no proof. Each committer reads it too, and compares. */
export function createRefetch(
  dialer: Dialer,
  { fetchSeconds = 15 }: WebSettings,
): Pick<WebAccess, "run" | "verify"> {
  const readings = new Map<string, Promise<Observation>>();

  async function follow(
    sites: Site[] | undefined,
    query: WebQuery,
    signal: AbortSignal,
  ): Promise<Observation> {
    for (let { url } = query, hops = 0; ; hops++) {
      const response = await get(await dialer.tls(url.host, signal), url, MAX_BYTES);
      // A body with no stated length looks whole when the time limit cuts it off.
      signal.throwIfAborted();
      const target = redirectOf(response, url);
      if (!target) return observe(query, response);
      const site = siteOf(sites, target);
      // A host that asks for proofs is never read without one.
      if (site?.verification !== "refetch" || hops === MAX_REDIRECTS) {
        return redirected(target, { isListed: site !== undefined });
      }
      url = target;
    }
  }

  function read(sites: Site[] | undefined, query: WebQuery, stop?: AbortSignal): Promise<Observation> {
    const timeLimit = AbortSignal.timeout(Math.ceil(fetchSeconds * 1_000));
    return follow(sites, query, AbortSignal.any(stop ? [timeLimit, stop] : [timeLimit])).catch((error) => {
      stop?.throwIfAborted();
      return observationOfError(timeLimit.aborted ? new ReadError("timeout") : error);
    });
  }

  return {
    run: async ({ definition, signal }, query) => ({
      observation: await read(definition.web, query, signal),
    }),

    async verify({ definition, job, signal }, query, { observation, evidence }) {
      if (evidence !== undefined) return invalid("it has evidence that the call does not give");
      const key = JSON.stringify([jobIdOf(job), query.url, query.path]);
      const reading = readings.get(key) ?? read(definition.web, query, signal);
      if (!readings.has(key)) setTimeout(() => readings.delete(key), KEEP_MS).unref();
      readings.set(key, reading);

      const own = await reading;
      if (agrees(observation, own, query.site.toleranceBps)) return valid;
      // The page may have changed, or may differ from place to place. So a difference accuses nobody.
      return unverifiable(`fetching again gives another result: ${describeDifference(observation, own)}`);
    },
  };
}
