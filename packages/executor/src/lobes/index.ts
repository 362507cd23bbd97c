import type { Lobes } from "./lobe.ts";
import { rulesLobe } from "./rules/index.ts";

/** The lobes that need no model and no settings. */
export const builtinLobes: Lobes = (uri) => (uri === "builtin:rules" ? rulesLobe : undefined);
