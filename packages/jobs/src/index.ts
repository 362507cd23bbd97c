export { isAuthentic, type Refusal, refusalOf, whyUnavailable } from "./admission.ts";
export { type CheckJob, createJobCheck } from "./check.ts";
export { type Definitions, openDefinitions } from "./definitions.ts";
export { type Members, reachMembers } from "./members.ts";
export { createViews, type ReadyView, type View, type Views } from "./views.ts";
